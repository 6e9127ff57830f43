#include "invariant/cases.hpp"

#include <algorithm>

#include "entail/entailer.hpp"
#include "entail/match.hpp"
#include "entail/simplify.hpp"
#include "render/formula/definition_shape.hpp"
#include "render/loops/proof_states.hpp"
#include "support/tuning.hpp"

namespace wp::invariant {
namespace {

constexpr int kMostEmptyAtoms = 16;

// Drops each bound on a value that nothing else mentions, since some value meets it.
void drop_idle_facts(Heap& heap) {
  const auto is_idle = [&](const Fact& fact) {
    const auto is_alone = [&](Var var) {
      const auto holds_it = [&](const Fact& other) {
        return std::ranges::count(Heap{.facts = {other}}.variables(), var) > 0;
      };
      return entail::is_logical(var) && mentions(heap, var) == 0 &&
             std::ranges::count_if(heap.facts, holds_it) == 1;
    };
    return fact.relation != Relation::equal &&
           std::ranges::any_of(Heap{.facts = {fact}}.variables(), is_alone);
  };
  for (auto idle = std::ranges::find_if(heap.facts, is_idle); idle != heap.facts.end();
       idle = std::ranges::find_if(heap.facts, is_idle))
    heap.facts.erase(idle);
}

// Whether the fold hides a value that links its atoms to the others.
bool cuts_a_link(const Heap& heap, const entail::Match& match) {
  Heap taken;
  for (std::size_t atom = 0; atom < heap.atoms.size(); ++atom) {
    if (match.used[atom]) taken.atoms.push_back(heap.atoms[atom]);
  }
  return std::ranges::any_of(taken.variables(), [&](Var var) {
    return entail::is_logical(var) && !var.is_integer() && mentions(heap, var) > mentions(taken, var) &&
           mentions(match.instance, var) == 0;
  });
}

}  // namespace

Cases::Cases(const Task& task, const Loop& loop, Budget& budget)
    : liveness_(task, budget),
      live_(liveness_.at(loop.head)),
      namer_(task.program),
      setting_{task.program, task.definitions, namer_, render::cursors_of(loop, task.program), {}},
      solver_(budget),
      theory_(task.definitions, budget),
      derivation_(task, budget),
      lemmas_(theory_, derivation_, solver_) {}

bool Cases::is_cursor(Var var) const { return std::ranges::count(setting_.cursors, var) > 0; }

Heap Cases::normal_form(const Heap& heap) const {
  Heap tidy = render::HeadState(heap, live_, setting_).heap();
  drop_idle_facts(tidy);
  return tidy;
}

bool Cases::entails(const Heap& heap, const Formula& formula) {
  const kernel::NodeId goal = derivation_.add_premise(heap, derivation_.add_conclusion(closed(formula)));
  std::size_t goals_left = tuning::invariant::kMostGoals;
  return !derivation_.is_open(goal) || prove_entailment(goal, lemmas_, goals_left);
}

Formula Cases::merged(const Formula& formula) {
  Formula cases;
  for (const Heap& heap : formula) render::add_once(cases, normal_form(heap));
  for (std::size_t at = cases.size(); at-- > 0 && cases.size() > 1;) {
    Formula others = cases;
    others.erase(others.begin() + static_cast<std::ptrdiff_t>(at));
    if (entails(cases[at], others)) cases = std::move(others);
  }
  return cases;
}

std::optional<Heap> Cases::folded(const Heap& heap, std::size_t start, PredId predicate) {
  Heap bare = heap;
  bare.equalities.clear();  // The normal form has used them.
  bare = entail::simplified(std::move(bare), live_);
  std::vector<bool> blocked;
  for (const Atom& atom : bare.atoms)
    blocked.push_back(render::root_of(atom, definitions()).kind() == VarKind::program);
  const Var root = render::root_of(bare.atoms[start], definitions());
  const auto score = [&](const entail::Match& match) {
    const Atom& result = match.instance.atoms.front();
    if (render::root_of(result, definitions()) != root || result == bare.atoms[start] ||
        cuts_a_link(bare, match))
      return 0;
    return static_cast<int>(match.used_count) * kMostEmptyAtoms - static_cast<int>(match.empty_atoms);
  };
  const entail::Clause pattern =
      entail::pattern_of({.atoms = {theory_.vocabulary().generic_atom(predicate)}}, [](Var) { return true; });
  const std::optional<entail::Match> match = find_match(pattern, bare,
                                                        {.allow_leftover = true,
                                                         .start = static_cast<kernel::AtomIndex>(start),
                                                         .blocked = &blocked,
                                                         .score = score},
                                                        lemmas_);
  if (!match) return std::nullopt;
  Heap result = entail::folded(bare, *match);
  result.equalities = heap.equalities;
  if (bare.atoms[start].is_cell()) result.disequalities.emplace_back(kNil, root);
  return result;
}

Formula closed(const Formula& formula) {
  Formula result;
  for (const Heap& heap : formula) {
    Substitution binding;
    std::uint32_t count = 0;
    for (const Var var : heap.variables()) {
      if (entail::is_logical(var)) binding.set(var, Var(VarKind::bound, count++, var.sort()));
    }
    result.push_back(heap.renamed(std::cref(binding)));
  }
  return result;
}

std::size_t mentions(const Heap& heap, Var var) {
  std::ptrdiff_t count = 0;
  for (const Atom& atom : heap.atoms) count += std::ranges::count(atom.args, var);
  return static_cast<std::size_t>(count);
}

Size size_of(const Formula& formula) {
  std::size_t atoms = 0;
  std::size_t facts = 0;
  std::ptrdiff_t arguments = 0;
  for (const Heap& heap : formula) {
    atoms += heap.atoms.size();
    facts += heap.equalities.size() + heap.disequalities.size() + heap.facts.size();
    const auto says_something = [&](Var var) { return !entail::is_logical(var) || mentions(heap, var) > 1; };
    for (const Atom& atom : heap.atoms) arguments += std::ranges::count_if(atom.args, says_something);
  }
  return {formula.size(), atoms, facts, arguments};
}

}  // namespace wp::invariant
