#include "entail/simplify.hpp"

#include <algorithm>

namespace wp::entail {
namespace {

template <typename T>
void sort_and_deduplicate(std::vector<T>& items) {
  std::ranges::sort(items);
  items.erase(std::unique(items.begin(), items.end()), items.end());
}

}  // namespace

Heap simplified(Heap heap, std::span<const Var> pinned) {
  const auto is_pinned = [&](Var var) { return var.is_nil() || std::ranges::binary_search(pinned, var); };
  Substitution parents;
  const auto root = [&](Var var) {
    while (const Var* parent = parents.find(var)) var = *parent;
    return var;
  };
  for (const auto& [left, right] : heap.equalities) {
    auto [kept, merged] = ordered(root(left), root(right));
    if (!is_pinned(kept) && is_pinned(merged)) std::swap(kept, merged);
    if (kept != merged) parents.set(merged, kept);
  }
  heap.equalities.clear();
  for (const VarPair& entry : parents.entries()) {
    if (is_pinned(entry.first)) heap.equalities.emplace_back(root(entry.first), entry.first);
  }
  if (!parents.entries().empty()) {
    for (Atom& atom : heap.atoms) std::ranges::transform(atom.args, atom.args.begin(), root);
  }
  const auto matters = [&](Var var) {
    return is_pinned(var) || std::ranges::any_of(heap.atoms, [&](const Atom& atom) {
             return std::ranges::find(atom.args, var) != atom.args.end();
           });
  };
  for (VarPair& pair : heap.disequalities) pair = ordered(root(pair.first), root(pair.second));
  std::erase_if(heap.disequalities, [&](const VarPair& pair) {
    return pair.first != pair.second && (!matters(pair.first) || !matters(pair.second));
  });
  sort_and_deduplicate(heap.disequalities);
  std::ranges::transform(heap.outside, heap.outside.begin(), root);
  std::erase(heap.outside, kNil);
  sort_and_deduplicate(heap.outside);
  return heap;
}

}  // namespace wp::entail
