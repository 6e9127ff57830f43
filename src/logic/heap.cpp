#include "logic/heap.hpp"

#include <algorithm>

namespace wp {
namespace {

template <typename T>
void append(std::vector<T>& list, const std::vector<T>& more) {
  list.insert(list.end(), more.begin(), more.end());
}

template <typename Visit>
void for_each_variable(const Heap& heap, Visit visit) {
  for (const auto* pairs : {&heap.equalities, &heap.disequalities}) {
    for (const auto& [left, right] : *pairs) {
      visit(left);
      visit(right);
    }
  }
  for (const Atom& atom : heap.atoms) std::ranges::for_each(atom.args, visit);
  std::ranges::for_each(heap.outside, visit);
  std::vector<Var> integers;
  for (const Fact& fact : heap.facts) fact.collect_variables(integers);
  std::ranges::for_each(integers, visit);
}

}  // namespace

void Heap::conjoin(const Heap& other) {
  append(equalities, other.equalities);
  append(disequalities, other.disequalities);
  append(facts, other.facts);
  append(atoms, other.atoms);
  append(outside, other.outside);
  partial = partial || other.partial;
}

Heap Heap::renamed(const std::function<Var(Var)>& image) const {
  const auto rename = [&](Var var) { return var.is_nil() ? var : image(var); };
  Heap result = *this;
  for (auto* pairs : {&result.equalities, &result.disequalities}) {
    for (VarPair& pair : *pairs) pair = {rename(pair.first), rename(pair.second)};
  }
  for (Atom& atom : result.atoms) {
    for (Var& arg : atom.args) arg = rename(arg);
  }
  for (Var& var : result.outside) var = rename(var);
  for (Fact& fact : result.facts) fact = fact.renamed(image);
  return result;
}

std::vector<Var> Heap::variables() const {
  std::vector<Var> vars;
  vars.reserve(3 * atoms.size() + 2 * (equalities.size() + disequalities.size()));
  for_each_variable(*this, [&](Var var) {
    if (!var.is_nil()) vars.push_back(var);
  });
  sort_unique(vars);
  return vars;
}

std::uint32_t Heap::next_index(VarKind kind) const {
  std::uint32_t next = 0;
  for_each_variable(*this, [&](Var var) {
    if (var.kind() == kind) next = std::max(next, var.index() + 1);
  });
  return next;
}

std::vector<Var> free_variables(const Formula& formula) {
  std::vector<Var> vars;
  for (const Heap& heap : formula) {
    for_each_variable(heap, [&](Var var) {
      if (!var.is_nil() && var.kind() != VarKind::bound) vars.push_back(var);
    });
  }
  sort_unique(vars);
  return vars;
}

Heap opened(const Heap& heap, std::uint32_t first_fresh, const Substitution& images) {
  return heap.renamed([&](Var var) {
    return var.kind() == VarKind::bound ? Var(VarKind::logical, first_fresh + var.index(), var.sort())
                                        : images(var);
  });
}

}  // namespace wp
