#include "search/join.hpp"

#include <algorithm>
#include <array>

#include "entail/simplify.hpp"
#include "search/footprint.hpp"
#include "search/overlay.hpp"
#include "search/sequences.hpp"

namespace wp::search {
namespace {

// Those that either heap states, and those that show an atom not to be empty.
void add_common_disequalities(Heap& general, const Instance& older, const Instance& newer,
                              std::span<const Var> named, const entail::Theory& theory) {
  std::vector<Var> vars = general.variables();
  vars.insert(vars.end(), named.begin(), named.end());
  vars.push_back(kNil);
  std::vector<VarPair> candidates;
  for (const Instance* instance : {&older, &newer}) {
    const kernel::Knowledge known(instance->heap);
    const auto names_of = [&](Var value) {
      Args names;
      std::ranges::copy_if(vars, std::back_inserter(names),
                           [&](Var var) { return known.equal(instance->match.substitution(var), value); });
      theory.budget().spend(1 + vars.size() / 32);
      return names;
    };
    for (const auto& [left, right] : instance->heap.disequalities) {
      const Args right_names = names_of(right);
      for (const Var one : names_of(left)) {
        for (const Var other : right_names) candidates.emplace_back(one, other);
      }
    }
  }
  for (const Atom& atom : general.atoms)
    std::ranges::copy(emptiness_tests(atom, theory.vocabulary()), std::back_inserter(candidates));
  for (const Instance* instance : {&older, &newer}) {
    const kernel::Knowledge known(instance->heap);
    const Substitution& image = instance->match.substitution;
    std::erase_if(candidates, [&](const VarPair& pair) {
      return !known.distinct(image(pair.first), image(pair.second));
    });
  }
  general.disequalities = std::move(candidates);
}

// A segment's cells often leave its integers open, so it takes those with which the rest fills its hole.
Heap with_holes_filled(Heap general, entail::Lemmas& lemmas) {
  for (std::size_t i = 0; i < general.atoms.size(); ++i) {
    std::vector<bool> itself(general.atoms.size());
    itself[i] = true;
    std::ranges::copy(
        values_at_hole(general.atoms[i], general, itself, entail::Request::Mode::hopeful, lemmas),
        std::back_inserter(general.facts));
  }
  return general;
}

// Of a variable, or of the field in which it stands.
std::vector<Fact> tests_of(Var var, const Heap& heap, PointId point, Workspace& workspace) {
  const learn::Flows& flows = workspace.flows();
  std::optional<learn::Flows::Web> web = flows.of(point, var);
  for (const Atom& atom : heap.atoms) {
    const auto slot = static_cast<std::size_t>(std::ranges::find(atom.args, var) - atom.args.begin());
    if (!atom.is_cell() || slot == atom.args.size()) continue;
    if (const std::optional<std::uint32_t> field = field_at(workspace.task.program, atom.record(), slot - 1))
      web = learn::Flows::of(*field);
  }
  if (!web || flows.is_payload(*web) || !var.is_number()) return {};
  std::vector<Fact> tests;
  for (const std::span<const Fact> facts : {flows.tests(*web), flows.assigned(*web)}) {
    for (const Fact& fact : facts) tests.push_back(fact.renamed([&](Var) { return var; }));
  }
  return tests;
}

std::optional<Heap> join_whole(const Heap& older, const Heap& newer, const kernel::ProgramGoal& goal,
                               Folder* folder, Bounds bounds, std::span<const Var> named,
                               Workspace& workspace) {
  const entail::Theory& theory = workspace.theory;
  std::optional<Heap> general = overlay(older, newer, named, folder, theory);
  if (!general) return std::nullopt;
  std::optional<entail::Match> in_older;
  std::optional<entail::Match> in_newer;
  const auto fits_both = [&](const Heap& heap) {
    const entail::Clause pattern = entail::pattern_of(heap, entail::is_logical);
    const entail::Request request{.allow_folding = folder != nullptr};
    in_older = find_match(pattern, older, request, workspace.lemmas);
    in_newer = in_older ? find_match(pattern, newer, request, workspace.lemmas) : std::nullopt;
    return in_newer.has_value();
  };
  const Heap filled = folder != nullptr ? with_holes_filled(*general, workspace.lemmas) : *general;
  if (!fits_both(filled) && !filled.facts.empty()) fits_both(*general);
  if (!in_older || !in_newer) return std::nullopt;
  // An empty predicate often leaves its integers open. They then take the values that the other heap has.
  const auto imitate = [&](const Heap& heap, entail::Match& match, const Instance& model) {
    Heap wanted = filled;
    std::ranges::copy(equations_in(model, *general, named, theory.budget()),
                      std::back_inserter(wanted.facts));
    if (folder == nullptr || wanted.facts.size() == filled.facts.size()) return false;
    std::optional<entail::Match> alike =
        find_match(entail::pattern_of(wanted, entail::is_logical), heap, {}, workspace.lemmas);
    if (alike) match = std::move(*alike);
    return alike.has_value();
  };
  if (!imitate(older, *in_older, {newer, *in_newer})) imitate(newer, *in_newer, {older, *in_older});
  std::optional<std::vector<Fact>> outcomes = std::vector<Fact>();
  if (bounds == Bounds::by_outcomes) {
    const auto tests = [&](Var var) { return tests_of(var, *general, goal.point, workspace); };
    outcomes =
        common_outcomes(*general, {older, *in_older}, {newer, *in_newer}, named, tests, theory.budget());
    if (!outcomes) return std::nullopt;
  }
  add_common_disequalities(*general, {older, *in_older}, {newer, *in_newer}, named, theory);
  add_common_facts(*general, {older, *in_older}, {newer, *in_newer}, named,
                   workspace.suggestions.near(goal.point, named), bounds, workspace.solver, workspace.budget);
  for (const Fact& fact : *outcomes) {
    if (!linear::System(workspace.budget, general->facts).implies(fact)) general->facts.push_back(fact);
  }
  add_common_contents(*general, {older, *in_older}, {newer, *in_newer}, named, workspace);
  return entail::simplified(std::move(*general), named);
}

}  // namespace

bool has_tested_integer(const Heap& heap, PointId point, Workspace& workspace) {
  return std::ranges::any_of(heap.variables(), [&](Var var) {
    return var.is_number() && !tests_of(var, heap, point, workspace).empty();
  });
}

// What both heaps have in common is its own hull, so only the rest is joined. Widening must see the whole,
// since a bound that never moves may be what limits a counter.
std::optional<Heap> join(const Heap& older, const Heap& newer, const kernel::ProgramGoal& goal,
                         Folder* folder, Bounds bounds, Workspace& workspace) {
  const std::span<const Var> named = workspace.derivation.pinned(goal);
  if (bounds != Bounds::hull) return join_whole(older, newer, goal, folder, bounds, named, workspace);
  std::vector<Split> splits = split_off_frame(std::array{&older, &newer}, {}, named);
  for (Split& split : splits) split.inside.partial = split.frame.partial;
  Heap& common = splits.front().frame;
  std::vector<Var> others;
  std::ranges::set_difference(named, common.variables(), std::back_inserter(others));
  const std::optional<Heap> rest =
      join_whole(splits[0].inside, splits[1].inside, goal, folder, bounds, others, workspace);
  if (!rest) return std::nullopt;
  const std::uint32_t fresh = common.next_index(VarKind::logical);
  common.conjoin(rest->renamed([&](Var var) {
    return entail::is_logical(var) ? Var(VarKind::logical, fresh + var.index(), var.sort()) : var;
  }));
  return std::move(common);
}

}  // namespace wp::search
