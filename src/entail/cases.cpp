#include "entail/cases.hpp"

#include <algorithm>

#include "kernel/knowledge.hpp"
#include "linear/system.hpp"
#include "support/tuning.hpp"

namespace wp::entail {
namespace {

using kernel::Knowledge;
using shape::Profile;

bool is_taken(Var address, const Knowledge& known) {
  return known.outside(address) || known.cell_at(address);
}

// Looks at the parameters only, and unfolds nothing further.
bool is_refuted(const Heap& rule, const Args& args, const Knowledge& known) {
  const auto image = [&](Var var) { return var.kind() == VarKind::parameter ? args[var.index()] : var; };
  const auto holds = [&](const std::vector<VarPair>& pairs, auto test) {
    return std::ranges::any_of(pairs, [&](const VarPair& pair) {
      return !is_bound(pair.first) && !is_bound(pair.second) && test(image(pair.first), image(pair.second));
    });
  };
  return holds(rule.disequalities, std::equal_to<>()) ||
         holds(rule.equalities, [&](Var left, Var right) { return known.distinct(left, right); }) ||
         std::ranges::any_of(rule.atoms, [&](const Atom& atom) {
           return atom.is_cell() && !is_bound(atom.address()) && is_taken(image(atom.address()), known);
         });
}

// Whether each rule that the heap allows has a cell at this argument, or makes it nil, or does not recurse.
bool is_exposed(const Atom& atom, std::size_t position, const Heap& heap, const Profile& profile) {
  const Knowledge known(heap);
  const Var parameter(VarKind::parameter, static_cast<std::uint32_t>(position));
  return std::ranges::all_of(profile.rules, [&](const Heap& rule) {
    const Knowledge in_rule(rule);
    return !profile.recurses(rule) || in_rule.cell_at(parameter) || in_rule.equal(parameter, kNil) ||
           is_refuted(rule, atom.args, known);
  });
}

// An address that an atom allocates unless it is empty.
struct Stake {
  Var address;
  bool is_far = false;
  AtomIndex atom = 0;
  auto operator<=>(const Stake&) const = default;

  Step step() const { return is_far ? Step(UnfoldBackwards{atom}) : Step(kernel::rule::Unfold{atom}); }
};

boost::container::small_vector<Stake, 16> stakes_of(const Heap& heap, const Theory& theory) {
  boost::container::small_vector<Stake, 16> stakes;
  for (AtomIndex i = 0; i < heap.atoms.size(); ++i) {
    const Atom& atom = heap.atoms[i];
    if (atom.is_cell()) continue;
    const Profile& profile = theory.profile(atom.predicate());
    for (std::size_t k = 0; k < atom.args.size(); ++k) {
      if (profile.must_allocate.has(k) && (profile.near.has(k) || profile.far.has(k))) {
        stakes.push_back({atom.args[k], profile.far.has(k), i});
      }
    }
  }
  std::sort(stakes.begin(), stakes.end());
  return stakes;
}

}  // namespace

std::optional<Step> forced_step(const Heap& heap, const Theory& theory) {
  if (std::ranges::all_of(heap.atoms, &Atom::is_cell)) return std::nullopt;
  theory.budget().spend(1 + heap.atoms.size() / 8);
  const Knowledge known(heap);
  for (AtomIndex i = 0; i < heap.atoms.size(); ++i) {
    const Atom& atom = heap.atoms[i];
    const auto is_ruled_out = [&](const Heap& rule) {
      return rule.atoms.empty() || is_refuted(rule, atom.args, known);
    };
    if (!atom.is_cell() && std::ranges::all_of(theory.profile(atom.predicate()).rules, is_ruled_out)) {
      return kernel::rule::Unfold{i};
    }
  }
  const auto stakes = stakes_of(heap, theory);
  for (const Stake& stake : stakes) {
    if (is_taken(stake.address, known)) return stake.step();
  }
  const auto rival = std::ranges::adjacent_find(stakes, [](const Stake& one, const Stake& other) {
    return one.address == other.address && one.atom != other.atom;
  });
  return rival == stakes.end() ? std::nullopt : std::optional(rival->step());
}

std::optional<Step> step_into_nonempty(const Heap& heap, const Theory& theory) {
  const Knowledge known(heap);
  for (AtomIndex i = 0; i < heap.atoms.size(); ++i) {
    const Atom& atom = heap.atoms[i];
    if (atom.is_cell() || std::ranges::none_of(atom.args, &Var::is_integer)) continue;
    const Profile& profile = theory.profile(atom.predicate());
    const auto has_cell = [&](const Heap& rule) {
      return !rule.atoms.empty() || is_refuted(rule, atom.args, known);
    };
    if (profile.may_be_empty && std::ranges::all_of(profile.rules, has_cell)) return kernel::rule::Unfold{i};
  }
  return std::nullopt;
}

std::optional<Step> step_towards(Var address, const Heap& heap, const Theory& theory) {
  std::optional<Step> fallback;
  for (AtomIndex i = 0; i < heap.atoms.size() && !address.is_nil(); ++i) {
    const Atom& atom = heap.atoms[i];
    for (std::size_t k = 0; k < atom.args.size() && !atom.is_cell(); ++k) {
      if (atom.args[k] != address) continue;
      const Profile& profile = theory.profile(atom.predicate());
      if (profile.near.has(k) || (profile.may_allocate.has(k) && is_exposed(atom, k, heap, profile)))
        return kernel::rule::Unfold{i};
      if (profile.far.has(k)) fallback = UnfoldBackwards{i};
      // A wrapper may equate the address with another argument, or hand it to a callee.
      if (!fallback && !profile.is_recursive()) fallback = kernel::rule::Unfold{i};
    }
  }
  return fallback;
}

std::optional<Step> step_against(const Doubt& doubt, const Heap& heap, const Theory& theory) {
  if (const auto* fact = std::get_if<Fact>(&doubt)) {
    // That two sequences differ somewhere is no case that a proof can go on from.
    if (fact->equates_sequences() || fact->relation == Relation::permutation) return std::nullopt;
    return kernel::rule::SplitIntegers{*fact};
  }
  if (const auto* outside = std::get_if<doubt::Outside>(&doubt))
    return step_towards(outside->var, heap, theory);
  const auto [left, right] = std::get<doubt::Distinct>(doubt);
  // Where they are equal, an atom that starts there is forced to be empty, so the split unfolds as needed.
  return kernel::rule::SplitPointers{left, right};
}

std::optional<Step> step_to_bounds(const Heap& heap, Lemmas& lemmas, const std::optional<Fact>& goal) {
  std::optional<linear::System> known;
  std::optional<AtomIndex> first;
  for (AtomIndex i = 0; i < heap.atoms.size(); ++i) {
    for (const Fact& fact : lemmas.bounds().of(heap.atoms[i])) {
      if (!known) known.emplace(lemmas.theory().budget(), heap.facts);
      if (known->implies(fact)) continue;
      known->assume(fact);
      first = first.value_or(i);
    }
  }
  if (!known || !first || (goal && !known->implies(*goal))) return std::nullopt;
  const std::optional<NodeId> lemma = lemmas.bounds().lemma(heap.atoms[*first].predicate());
  return lemma ? std::optional<Step>(Restate{*first, *lemma}) : std::nullopt;
}

Subgoals cut_atom(NodeId node, AtomIndex atom, NodeId lemma, Derivation& derivation, Var value) {
  kernel::rule::Cut cut{lemma, {}, {atom}};
  const Args& args = derivation.heap(node).atoms[atom].args;
  for (std::uint32_t i = 0; i < args.size(); ++i)
    cut.substitution.set(Var(VarKind::parameter, i, args[i].sort()), args[i]);
  if (!value.is_nil())
    cut.substitution.set(Var(VarKind::parameter, static_cast<std::uint32_t>(args.size()), value.sort()),
                         value);
  return derivation.cut(node, std::move(cut));
}

std::optional<Subgoals> take(const Step& step, NodeId node, Lemmas& lemmas) {
  Derivation& derivation = lemmas.derivation();
  const Heap& heap = derivation.heap(node);
  return std::visit(
      Overloaded{
          [&](const kernel::rule::Unfold& rule) -> std::optional<Subgoals> {
            return derivation.apply(node, rule,
                                    kernel::unfold(heap, rule, lemmas.theory().vocabulary().definitions()));
          },
          [&](const UnfoldBackwards& backwards) -> std::optional<Subgoals> {
            const std::optional<NodeId> lemma = lemmas.last_step(heap.atoms[backwards.atom].predicate());
            return lemma ? std::optional(cut_atom(node, backwards.atom, *lemma, derivation)) : std::nullopt;
          },
          [&](const Restate& restate) -> std::optional<Subgoals> {
            return cut_atom(node, restate.atom, restate.lemma, derivation, restate.value);
          },
          [&](const ApplyLemma& use) -> std::optional<Subgoals> { return lemmas.stated().apply(use, node); },
          [&](const auto& rule) -> std::optional<Subgoals> {
            return derivation.apply(node, rule, kernel::split(heap, rule));
          },
      },
      step);
}

std::optional<NodeId> separate(VarPair pointers, NodeId node, Lemmas& lemmas) {
  Derivation& derivation = lemmas.derivation();
  const kernel::rule::SplitPointers split{pointers.first, pointers.second};
  derivation.apply(node, split, kernel::split(derivation.heap(node), split));
  const std::vector<NodeId>& cases = derivation.node(node).premises;
  std::vector<NodeId> open{cases[0]};
  for (int steps = 0; !open.empty() && steps < tuning::entail::kMostStepsToSeparate; ++steps) {
    const NodeId next = open.back();
    const std::optional<Step> step =
        derivation.is_open(next) ? forced_step(derivation.heap(next), lemmas.theory()) : std::nullopt;
    const std::optional<Subgoals> subgoals = step ? take(*step, next, lemmas) : std::nullopt;
    if (derivation.is_open(next)) break;
    open.pop_back();
    for (const Subgoal& subgoal : subgoals.value_or(Subgoals())) open.push_back(subgoal.node);
  }
  if (open.empty() && derivation.is_open(cases[1])) return cases[1];
  derivation.justify(node, kernel::rule::Open{}, {});
  return std::nullopt;
}

}  // namespace wp::entail
