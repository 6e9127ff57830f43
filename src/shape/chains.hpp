// shape/chains.hpp: predicates for a run of like cells that none of the user's predicates describes.
#pragma once

#include <map>
#include <optional>

#include "shape/vocabulary.hpp"

namespace wp::shape {

// What one slot holds in every cell of a chain.
struct Slot {
  enum class Kind : std::uint8_t {
    any,
    nil,
    link,          // The next cell.
    back,          // The previous cell.
    shared,        // One value throughout.
    owner,         // The root of a structure that belongs to this cell.
    owner_or_any,  // In some cells the one, and in some the other.
  };
  static constexpr Var kValue{VarKind::parameter, 0};
  static constexpr Var kCellAddress{VarKind::parameter, 1};

  Kind kind = Kind::any;
  Sort sort = Sort::pointer;
  Heap owned;  // Over kValue, kCellAddress and bound variables.
  bool operator==(const Slot&) const = default;
};
struct Layout {
  RecordId record = kUnnamedRecord;
  std::vector<Slot> slots;  // A chain has one link, and at most one back pointer.
  bool operator==(const Layout&) const = default;
};

// A chain's arguments are its first cell and what its last cell links to; then, with a back pointer, what
// the first cell points back to and the last cell; then the shared values; then its count, if it has one.
class Chains {
 public:
  explicit Chains(Vocabulary& vocabulary) : vocabulary_(vocabulary) {}

  // A count adds up the integer arguments of what the cells own, or else the cells themselves.
  PredId of(const Layout& layout, bool is_counted);
  const Layout* layout(const Atom& atom) const;  // Null if it is no chain.

 private:
  struct Chain {
    Layout layout;
    bool is_counted = false;
  };
  Vocabulary& vocabulary_;
  std::map<PredId, Chain> chains_;
};

}  // namespace wp::shape
