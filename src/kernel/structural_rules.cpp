// The rules that look only at the heap: unfolding, case splits, contradiction and weakening.
#include <algorithm>

#include "kernel/knowledge.hpp"
#include "kernel/matching.hpp"
#include "kernel/rules.hpp"

namespace wp::kernel {
namespace {

template <typename Item>
void erase_at(std::vector<Item>& items, std::span<const AtomIndex> places) {
  if (places.empty()) return;
  std::size_t kept = places.front();
  for (std::size_t i = kept, next = 0; i < items.size(); ++i) {
    if (next < places.size() && places[next] == i) {
      ++next;
    } else {
      items[kept++] = std::move(items[i]);
    }
  }
  items.resize(kept);
}

}  // namespace

void Arithmetic::require_implied(const std::vector<Fact>& assumptions, const std::vector<Fact>& goals,
                                 Reason otherwise) const {
  require(solver_ == nullptr || solver_->implies(assumptions, goals), otherwise);
}

Premise unchanged(const Heap& heap) {
  Premise premise{heap};
  premise.flow.first_fresh = heap.next_index(VarKind::logical);
  premise.flow.origins.reserve(heap.atoms.size() + 2);
  for (AtomIndex i = 0; i < heap.atoms.size(); ++i) premise.flow.origins.push_back({Origin::Kind::same, i});
  return premise;
}

void remove_atoms(Premise& premise, std::span<const AtomIndex> atoms) {
  std::vector<Atom>& all = premise.heap.atoms;
  if (std::ranges::any_of(atoms, [&](AtomIndex i) { return all[i].is_cell(); })) {
    for (const Atom& atom : all) {
      if (atom.is_cell()) premise.apart.push_back(atom.address());
    }
  }
  erase_at(all, atoms);
  erase_at(premise.flow.origins, atoms);
}

void extend(Premise& premise, const Heap& more, Origin origin) {
  premise.heap.conjoin(more);
  premise.flow.origins.insert(premise.flow.origins.end(), more.atoms.size(), origin);
  premise.flow.facts.insert(premise.flow.facts.end(), more.facts.begin(), more.facts.end());
}

//   H * body |- G, for each rule `body => P(t)`, its existentials fresh
//   -------------------------------------------------------------------  L.Unf.
//                           H * P(t) |- G
Inference unfold(const Heap& heap, const rule::Unfold& rule, const Definitions& definitions) {
  require(rule.atom < heap.atoms.size(), Reason::missing_atom);
  const Atom& atom = heap.atoms[rule.atom];
  require(!atom.is_cell(), Reason::wrong_rule, "a cell does not unfold");
  Inference inference;
  for (const Heap& body : definitions[index(atom.predicate())].rules) {
    Premise& premise = inference.premises.emplace_back(unchanged(heap));
    remove_atoms(premise, {&rule.atom, 1});
    extend(premise, instantiate(body, atom.args, premise.flow.first_fresh),
           {Origin::Kind::unfolded, rule.atom});
  }
  return inference;
}

//   H * a=b |- G    H * a!=b |- G
//   -----------------------------  Split
//              H |- G
Inference split(const Heap& heap, const rule::SplitPointers& rule) {
  Inference inference;
  inference.premises.emplace_back(unchanged(heap)).heap.equalities.emplace_back(rule.left, rule.right);
  inference.premises.emplace_back(unchanged(heap)).heap.disequalities.emplace_back(rule.left, rule.right);
  return inference;
}

Inference split(const Heap& heap, const rule::SplitIntegers& rule) {
  Inference inference;
  for (const Fact& fact : {rule.fact, rule.fact.negated()}) {
    extend(inference.premises.emplace_back(unchanged(heap)), {.facts = {fact}}, {});
  }
  return inference;
}

//   ------  Ex Falso, if the pointers or the integers of H contradict one another
//   H |- G
Inference ex_falso(const Heap& heap, const Arithmetic& arithmetic) {
  if (Knowledge(heap).contradictory()) return {};
  require(!heap.facts.empty(), Reason::not_contradictory);
  arithmetic.require_implied(heap.facts, {{Expr(), Relation::unequal, Expr()}}, Reason::not_contradictory);
  return {};
}

namespace {

// Searches from `start` round, since atoms mostly keep their order. An atom with the very same integer
// arguments is preferred to one that needs arithmetic.
AtomIndex find_partner(const Atom& wanted, const std::vector<Atom>& atoms, const std::vector<bool>& taken,
                       std::size_t start, const Knowledge& known) {
  std::optional<AtomIndex> similar;
  for (std::size_t step = 0; step < atoms.size(); ++step) {
    const auto i = static_cast<AtomIndex>((start + step) % atoms.size());
    if (taken[i] || !same_shape(atoms[i], wanted, known)) continue;
    std::vector<Fact> needed;
    equate_integers(atoms[i], wanted, needed);
    if (needed.empty()) return i;
    if (!similar) similar = i;
  }
  if (!similar) throw Refusal(Reason::missing_atom);
  return *similar;
}

}  // namespace

Flow weaken(Premise premise, const Heap& stated, Loss allowed, const Arithmetic& arithmetic) {
  const Heap& heap = premise.heap;
  if (heap == stated) return std::move(premise.flow);
  const Knowledge known(heap, premise.apart);
  require_pointer_facts(stated, known);
  for (const Var var : stated.outside)
    require(known.outside(var), Reason::unproved_fact, "it may be allocated");

  std::vector<Fact> goals = stated.facts;
  std::vector<Origin> origins;
  origins.reserve(stated.atoms.size());
  std::vector<bool> taken(heap.atoms.size());
  std::size_t start = 0;
  for (const Atom& wanted : stated.atoms) {
    const AtomIndex partner = find_partner(wanted, heap.atoms, taken, start, known);
    equate_integers(heap.atoms[partner], wanted, goals);
    origins.push_back(premise.flow.origins[partner]);
    taken[partner] = true;
    start = partner + 1;
  }
  const Loss lost = stated.atoms.size() < heap.atoms.size() ? Loss::atoms
                    : heap.partial                          ? Loss::unlisted_cells
                                                            : Loss::nothing;
  require(stated.partial || lost <= allowed, Reason::leftover_atom);
  arithmetic.require_implied(heap.facts, goals, Reason::unproved_arithmetic);
  premise.flow.origins = std::move(origins);
  return std::move(premise.flow);
}

}  // namespace wp::kernel
