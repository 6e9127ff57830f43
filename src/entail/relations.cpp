#include "entail/relations.hpp"

#include <algorithm>
#include <deque>

#include "entail/match.hpp"
#include "entail/simplify.hpp"
#include "kernel/knowledge.hpp"
#include "linear/widening.hpp"
#include "support/tuning.hpp"

namespace wp::entail {
namespace {

using linear::Constraint;
using linear::Constraints;

// The smallest unfoldings of the atom that have only cells.
std::vector<Heap> instances_of(const Atom& atom, Theory& theory) {
  std::vector<Heap> instances;
  std::deque<Heap> open{Heap{.atoms = {atom}}};
  const std::size_t rules = theory.profile(atom.predicate()).rules.size();
  const auto is_call = [](const Atom& part) { return !part.is_cell(); };
  const bool branches = std::ranges::any_of(theory.profile(atom.predicate()).rules, [&](const Heap& rule) {
    return std::ranges::count_if(rule.atoms, is_call) > 1;
  });
  const std::size_t most =
      branches || rules > 2 ? tuning::entail::kSamplesOfTree : tuning::entail::kSamplesOfList;
  for (int steps = 0;
       !open.empty() && instances.size() < most && steps < tuning::entail::kMostSampleUnfoldings;
       ++steps, open.pop_front()) {
    Heap& heap = open.front();
    theory.budget().spend(1);
    const auto call = std::ranges::find_if(heap.atoms, is_call);
    if (call == heap.atoms.end()) {
      if (!linear::System(theory.budget(), heap.facts).contradictory()) instances.push_back(heap);
      continue;
    }
    const std::uint32_t fresh = heap.next_index(VarKind::logical);
    const Atom unfolded = std::move(*call);
    heap.atoms.erase(call);
    for (const Heap& rule : theory.profile(unfolded.predicate()).rules)
      open.emplace_back(heap).conjoin(instantiate(rule, unfolded.args, fresh));
  }
  return instances;
}

std::vector<Heap> samples_of(const Heap& premise, std::span<const Var> parameters, Theory& theory) {
  std::vector<Heap> samples{Heap{.outside = premise.outside}};
  for (const Atom& atom : premise.atoms) {
    const std::vector<Heap> instances = instances_of(atom, theory);
    for (const Heap& sample : std::exchange(samples, {})) {
      const std::uint32_t fresh = sample.next_index(VarKind::logical);
      for (const Heap& instance : instances) {
        samples.emplace_back(sample).conjoin(instance.renamed([&](Var var) {
          return is_logical(var) ? Var(VarKind::logical, fresh + var.index(), var.sort()) : var;
        }));
      }
    }
  }
  std::erase_if(samples, [](const Heap& sample) { return kernel::Knowledge(sample).contradictory(); });
  for (Heap& sample : samples) sample = simplified(std::move(sample), parameters);
  return samples;
}

// Both are about the claim's parameters alone.
struct Observation {
  Constraints given;
  std::vector<Constraints> sufficient;  // One for each way to match. Each includes what is given.
};

Observation observe(const Heap& sample, const Clause& pattern, Lemmas& lemmas) {
  const auto is_parameter = [](Var var) { return var.kind() == VarKind::parameter; };
  const linear::System given(lemmas.theory().budget(), sample.facts);
  Observation observation{given.projected(is_parameter), {}};
  const auto record = [&](const Match& match) {
    linear::System both = given;
    for (const Doubt& doubt : match.doubts) {
      if (const auto* fact = std::get_if<Fact>(&doubt)) both.assume(*fact);
    }
    if (!both.contradictory()) observation.sufficient.push_back(both.projected(is_parameter));
    return 0;
  };
  find_match(pattern, sample, {.mode = Request::Mode::shape, .score = record}, lemmas);
  return observation;
}

linear::System system_of(const Constraints& one, const Constraints& other, Budget& budget) {
  linear::System system(budget);
  for (const Constraint& constraint : one) system.assume(constraint);
  for (const Constraint& constraint : other) system.assume(constraint);
  return system;
}

// Where a sample can match in several ways, only the proof can tell.
bool fits(const Constraints& condition, const Observation& observation, Budget& budget) {
  const linear::System known = system_of(observation.given, condition, budget);
  if (observation.sufficient.empty()) return known.contradictory();
  return observation.sufficient.size() > 1 ||
         std::ranges::all_of(observation.sufficient.front(),
                             [&](const Constraint& wanted) { return known.implies(wanted); });
}

// Drops each inequality that the premise and the rest imply, so that a user of the lemma need not show it.
Constraints beyond(const Constraints& always, Constraints condition, Budget& budget) {
  std::ranges::stable_partition(condition,
                                [](const Constraint& one) { return one.kind == Constraint::Kind::zero; });
  for (std::size_t i = condition.size(); i-- > 0;) {
    Constraints rest = condition;
    rest.erase(rest.begin() + static_cast<std::ptrdiff_t>(i));
    if (system_of(always, rest, budget).implies(condition[i])) condition = std::move(rest);
  }
  return condition;
}

}  // namespace

std::optional<shape::Claim> with_relations(shape::Claim claim, Lemmas& lemmas) try {
  Budget& budget = lemmas.theory().budget();
  const std::vector<Var> parameters = free_variables({claim.premise, claim.conclusion.front()});
  std::vector<Var> integers;
  std::ranges::copy_if(parameters, std::back_inserter(integers), &Var::is_number);
  const Clause pattern = pattern_of(claim.conclusion.front(), is_bound);
  std::vector<Observation> observations;
  for (const Heap& sample : samples_of(claim.premise, parameters, lemmas.theory()))
    observations.push_back(observe(sample, pattern, lemmas));
  std::optional<Constraints> common;
  for (const Observation& observation : observations) {
    for (const Constraints& sufficient : observation.sufficient)
      common = common ? linear::widened(*common, sufficient, integers, {}, budget) : sufficient;
  }
  if (!common ||
      !std::ranges::all_of(observations, [&](const auto& one) { return fits(*common, one, budget); }))
    return std::nullopt;
  Constraints always;
  for (const Atom& atom : claim.premise.atoms) {
    for (const Fact& fact : lemmas.bounds().of(atom)) {
      if (const std::optional<Constraint> bound = linear::constraint_of(fact)) always.push_back(*bound);
    }
  }
  for (const Constraint& constraint : beyond(always, std::move(*common), budget))
    claim.premise.facts.push_back(linear::fact_of(constraint));
  return claim;
} catch (const linear::Overflow&) {
  return std::nullopt;
}

}  // namespace wp::entail
