#include "kernel/knowledge.hpp"

#include <algorithm>

namespace wp::kernel {
namespace {

std::uint64_t packed(std::uint32_t high, std::uint32_t low) { return std::uint64_t{high} << 32U | low; }

std::uint64_t unordered_pair(Var left, Var right) {
  return packed(std::min(left, right).bits(), std::max(left, right).bits());
}

}  // namespace

Knowledge::Knowledge(const Heap& heap, std::span<const Var> apart) {
  merge_classes(heap.equalities);
  for (const auto& [left, right] : heap.disequalities) {
    disequalities_.push_back(unordered_pair(representative(left), representative(right)));
    contradictory_ = contradictory_ || equal(left, right);
  }
  for (const Var var : apart) apart_.push_back(representative(var));
  for (const Var var : heap.outside) outside_.push_back(representative(var));
  std::sort(disequalities_.begin(), disequalities_.end());
  std::sort(apart_.begin(), apart_.end());
  std::sort(outside_.begin(), outside_.end());
  for (AtomIndex i = 0; i < heap.atoms.size(); ++i) {
    if (!heap.atoms[i].is_cell()) continue;
    cells_.push_back(packed(representative(heap.atoms[i].address()).bits(), i));
    contradictory_ = contradictory_ || outside(heap.atoms[i].address());
  }
  std::sort(cells_.begin(), cells_.end());
  const auto same_address = [](std::uint64_t one, std::uint64_t other) { return one >> 32U == other >> 32U; };
  contradictory_ =
      contradictory_ || std::adjacent_find(cells_.begin(), cells_.end(), same_address) != cells_.end();
}

// Union-find in which a parent is always less than its child, so one ascending pass flattens it.
void Knowledge::merge_classes(const std::vector<VarPair>& equalities) {
  const auto root = [&](Var var) {
    while (const Var* parent = representatives_.find(var)) var = *parent;
    return var;
  };
  for (const auto& [left, right] : equalities) {
    const Var one = root(left);
    const Var other = root(right);
    if (one != other) representatives_.set(std::max(one, other), std::min(one, other));
  }
  for (const auto& [child, parent] : representatives_.entries()) representatives_.set(child, root(parent));
}

bool Knowledge::outside(Var var) const {
  var = representative(var);
  return var.is_nil() || std::binary_search(outside_.begin(), outside_.end(), var);
}

std::optional<AtomIndex> Knowledge::cell_at(Var address) const {
  const std::uint32_t bits = representative(address).bits();
  const auto place = std::lower_bound(cells_.begin(), cells_.end(), packed(bits, 0));
  if (place == cells_.end() || *place >> 32U != bits) return std::nullopt;
  return static_cast<AtomIndex>(*place);
}

bool Knowledge::distinct(Var left, Var right) const {
  left = representative(left);
  right = representative(right);
  if (left == right) return false;
  if (std::binary_search(disequalities_.begin(), disequalities_.end(), unordered_pair(left, right)))
    return true;
  const auto is_apart = [&](Var var) {
    return var.is_nil() || std::binary_search(apart_.begin(), apart_.end(), var);
  };
  if (is_apart(left) && is_apart(right)) return true;
  if (cell_at(left)) return cell_at(right) || outside(right);
  return cell_at(right) && outside(left);
}

}  // namespace wp::kernel
