#include "search/join.hpp"

#include <algorithm>

#include "entail/simplify.hpp"
#include "search/overlay.hpp"

namespace wp::search {
namespace {

// Those that either heap states, and those that show an atom not to be empty.
void add_common_disequalities(Heap& general, const Instance& older, const Instance& newer,
                              std::span<const Var> named, entail::Derivation& derivation) {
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
      derivation.budget().spend(1 + vars.size() / 32);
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
    std::ranges::copy(signs_of_life(atom, derivation.vocabulary()), std::back_inserter(candidates));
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

}  // namespace

std::optional<Heap> join(const Heap& older, const Heap& newer, PointId point, Folder* folder,
                         const Strategy& strategy, Workspace& workspace) {
  entail::Derivation& derivation = workspace.derivation;
  const std::span<const Var> named = derivation.pinned(kernel::ProgramGoal{point});
  std::optional<Heap> general = overlay(older, newer, named, folder, strategy, derivation);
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
    std::ranges::copy(equations_in(model, *general, named, derivation.budget()),
                      std::back_inserter(wanted.facts));
    if (folder == nullptr || wanted.facts.size() == filled.facts.size()) return false;
    std::optional<entail::Match> alike =
        find_match(entail::pattern_of(wanted, entail::is_logical), heap, {}, workspace.lemmas);
    if (alike) match = std::move(*alike);
    return alike.has_value();
  };
  if (!imitate(older, *in_older, {newer, *in_newer})) imitate(newer, *in_newer, {older, *in_older});
  add_common_disequalities(*general, {older, *in_older}, {newer, *in_newer}, named, derivation);
  add_common_facts(*general, {older, *in_older}, {newer, *in_newer}, named,
                   workspace.suggestions.near(point, named), derivation);
  return entail::simplified(std::move(*general), named);
}

}  // namespace wp::search
