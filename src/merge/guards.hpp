// merge/guards.hpp: the conditions under which a merged state is reached, as a tree of conjunctions.
//
// The tree shows what two guards share, so the two sides of an `if` join to the guard that it had before.
#pragma once

#include <cstdint>
#include <vector>

#include "merge/query.hpp"
#include "support/ids.hpp"

namespace wp::merge {

enum class GuardId : std::uint32_t {};  // The default is `true`.

class Guards {
 public:
  explicit Guards(Query& query) : query_(query) {}

  const Text& text(GuardId guard) const { return at(guard).whole; }
  std::size_t depth(GuardId guard) const { return at(guard).depth; }

  GuardId narrowed(GuardId guard, const Text& condition) {
    if (condition == Query::kTrue) return guard;
    nodes_.push_back({guard, depth(guard) + 1, condition, query_.all({text(guard), condition})});
    return id_at<GuardId>(nodes_.size() - 1);
  }

  GuardId common(GuardId left, GuardId right) const {
    while (left != right) {
      GuardId& deeper = depth(left) > depth(right) ? left : right;
      deeper = at(deeper).parent;
    }
    return left;
  }

  // What the guard adds to one of its ancestors.
  Text beyond(GuardId guard, GuardId ancestor) const {
    std::vector<Text> parts;
    for (; guard != ancestor; guard = at(guard).parent) parts.push_back(at(guard).condition);
    return query_.all(parts);
  }

 private:
  struct Node {
    GuardId parent{};
    std::size_t depth = 0;
    Text condition = Query::kTrue, whole = Query::kTrue;
  };
  const Node& at(GuardId guard) const { return nodes_[index(guard)]; }

  Query& query_;
  std::vector<Node> nodes_ = std::vector<Node>(1);
};

}  // namespace wp::merge
