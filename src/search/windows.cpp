#include "search/windows.hpp"

#include <algorithm>

#include "support/tuning.hpp"

namespace wp::search {
namespace {

// Those of the window's variables that the program names, or that an atom outside it mentions.
std::vector<Var> seen_from_outside(const Survey& survey, std::span<const AtomIndex> window,
                                   const Heap& part) {
  std::vector<Var> vars = Heap{.atoms = part.atoms}.variables();
  std::erase_if(vars, [&](Var var) {
    return !survey.is_named(var) &&
           std::ranges::all_of(survey.mentions(var), [&](const Survey::Mention& mention) {
             return std::ranges::count(window, mention.atom) > 0;
           });
  });
  return vars;
}

// Adds a fold of the window, with its positions turned into those of the whole heap.
void merge(Folding part, std::span<const AtomIndex> window, Folding& whole) {
  entail::Match& match = whole.match;
  const auto made_before = static_cast<AtomIndex>(match.used.size() + match.fold.steps.size());
  const auto size = static_cast<AtomIndex>(window.size());
  for (kernel::FoldStep& step : part.match.fold.steps) {
    for (AtomIndex& atom : step.consumed) atom = atom < size ? window[atom] : made_before + atom - size;
    match.fold.steps.push_back(std::move(step));
  }
  std::ranges::move(part.match.fold.namings, std::back_inserter(match.fold.namings));
  for (AtomIndex i = 0; i < size; ++i) match.used[window[i]] = part.match.used[i];
  match.instance.conjoin(part.match.instance);
  whole.loss = std::max(whole.loss, part.loss);
}

}  // namespace

std::optional<Folding> fold_in_windows(const Survey& survey, const FoldFinder& find) {
  const Heap& heap = survey.heap();
  const std::vector<AtomIndex> order = survey.walk(Survey::Order::deepest_first);
  Folding whole;
  whole.match.used.resize(heap.atoms.size());
  Var newest(VarKind::logical, heap.next_index(VarKind::logical));
  for (std::span<const AtomIndex> rest = order; !rest.empty();) {
    const std::span<const AtomIndex> window =
        rest.first(std::min(rest.size(), tuning::search::kFoldingWindow));
    rest = rest.subspan(window.size());
    Heap part{heap.equalities, heap.disequalities, heap.facts};
    part.equalities.emplace_back(newest,
                                 newest);  // So that the names which the fold makes are new to the whole.
    for (const AtomIndex i : window) part.atoms.push_back(heap.atoms[i]);
    std::optional<Folding> folding = find(part, seen_from_outside(survey, window, part));
    if (!folding) continue;
    for (const kernel::Naming& naming : folding->match.fold.namings)
      newest = Var(VarKind::logical, naming.name.index());
    merge(std::move(*folding), window, whole);
  }
  return whole.match.fold.steps.empty() ? std::nullopt : std::optional(std::move(whole));
}

}  // namespace wp::search
