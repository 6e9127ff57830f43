// shape/aliases.hpp: which pointers are equal, apart and allocated. It is the searches' one solver of such
// facts; the kernel has its own.
//
// Invariant: giving each class of equal pointers its own address is a model. A search may branch by copying
// it, which copies two flat arrays, or by undoing changes.
#pragma once

#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "support/ids.hpp"

namespace wp::shape {

enum class Pointer : std::uint32_t {};
inline constexpr Pointer kNilPointer{0};

class Aliases {
 public:
  using Owner = std::uint32_t;  // The user's number for what is allocated at an address.

  Pointer fresh();
  std::size_t pointers() const { return nodes_.size(); }
  Pointer oldest_alias(Pointer pointer) const { return class_of(pointer).oldest; }

  std::optional<bool> are_equal(Pointer left, Pointer right) const;  // Empty if they may be, or not.
  std::size_t cost_of_comparing(Pointer left, Pointer right) const;  // In disequalities looked at, at most.
  // These two say whether that is consistent with what is known.
  bool equate(Pointer left, Pointer right);
  bool separate(Pointer left, Pointer right);
  std::size_t disequality_count() const { return edges_.size() / 2; }
  std::vector<std::pair<Pointer, Pointer>> disequalities() const;  // Those that were not implied.

  // An address with an owner differs from all others that have one, and from then on from nil.
  void set_owner(Pointer address, std::optional<Owner> owner);
  std::optional<Owner> owner(Pointer address) const {
    return class_of(address).owner == kNone ? std::nullopt : std::optional(class_of(address).owner);
  }
  bool is_taken(Pointer address) const { return class_of(address).taken; }  // Nil, or it has had an owner.

  struct Mark {
    std::size_t changes = 0, edges = 0;
  };
  Mark mark();  // From the first mark on, changes are recorded.
  void undo(Mark mark);

 private:
  static constexpr std::uint32_t kNone = UINT32_MAX;
  struct Node {  // Only a root has more than its parent.
    std::uint32_t parent = 0;
    Pointer oldest{};
    std::uint32_t weight = 1;  // Members and edges.
    std::uint32_t first_edge = kNone, last_edge = kNone;
    Owner owner = kNone;
    bool taken = false;
  };
  struct Edge {  // A disequality is two, one in the list of each class.
    Pointer other{};
    std::uint32_t next = kNone;  // Means nothing in a list's last edge.
  };

  std::uint32_t root(Pointer pointer) const {
    auto at = static_cast<std::uint32_t>(pointer);
    while (nodes_[at].parent != at) at = nodes_[at].parent;
    return at;
  }
  const Node& class_of(Pointer pointer) const { return nodes_[root(pointer)]; }
  std::pair<std::uint32_t, std::uint32_t> lighter_first(Pointer left, Pointer right) const;
  Node& change(std::uint32_t root);
  void append_edges(Node& to, std::uint32_t first, std::uint32_t last);

  std::vector<Node> nodes_{Node{.taken = true}};
  std::vector<Edge> edges_;
  std::optional<std::vector<Node>> earlier_;  // Roots as they were before each change.
};

}  // namespace wp::shape
