#include "search/abstraction.hpp"

#include <algorithm>

#include "entail/cases.hpp"
#include "search/threads.hpp"
#include "search/windows.hpp"
#include "support/tuning.hpp"

namespace wp::search {
namespace {

// Atoms with a variable to hide. Those that nothing links to come first, so that a fold takes a whole run.
std::vector<AtomIndex> starts_in(const Survey& survey, const shape::Vocabulary& vocabulary) {
  const std::vector<Atom>& atoms = survey.heap().atoms;
  std::vector<AtomIndex> starts;
  for (AtomIndex i = 0; i < atoms.size(); ++i) {
    if (std::ranges::any_of(atoms[i].args, [&](Var var) { return survey.is_link(var); })) starts.push_back(i);
  }
  std::ranges::stable_partition(starts, [&](AtomIndex i) {
    return std::ranges::none_of(atoms[i].args, [&](Var var) {
      return survey.is_link(var) && vocabulary.may_allocate(atoms[i], var);
    });
  });
  return starts;
}

}  // namespace

Abstraction::Abstraction(Workspace& workspace, PointId site, const Precision& precision, const Family& family,
                         const std::vector<PredId>& derived, Details& forgotten)
    : workspace_(workspace),
      derivation_(workspace.derivation),
      vocabulary_(workspace.theory.vocabulary()),
      site_(site),
      precision_(precision),
      forgotten_(forgotten),
      family_(family),
      folder_(workspace.lemmas, precision, family, derived,
              [&workspace, site](Var var) { return workspace.cursors.has(var, site); }),
      may_drop_cells_(derivation_.tolerates_garbage() && !precision.keeps(Detail::guards)) {
  if (precision.skeleton == Skeleton::open_ends) stale_slots_ = stale_slots(workspace.task.program);
  if (precision.has_patterns())
    folder_.prefer(
        workspace.lessons(family, precision.effort)
            .near(site, precision.skeleton == Skeleton::runs ? learn::Sight::runs : learn::Sight::patterns));
  has_learned_ = precision.skeleton == Skeleton::runs;
  if (has_learned_) return;
  if (precision.learns() || (family.predicates.empty() && workspace.has_lessons(family))) learn();
  if (precision.skeleton == Skeleton::threads) {
    folder_.offer(workspace.lists_through(precision.followed_field));
    has_learned_ = true;
  }
}

void Abstraction::learn() {
  has_learned_ = true;
  // With nothing given, what was seen nearby has been tried first.
  const bool looks_everywhere = precision_.skeleton == Skeleton::learned && family_.predicates.empty();
  folder_.offer(
      workspace_.lessons(family_, precision_.effort)
          .near(looks_everywhere ? exit_of(workspace_.task.program) : site_, learn::Sight::pointers));
}

void Abstraction::note_fold() {
  forgotten_.add({Detail::cells, Detail::guards, Detail::subtrees, Detail::lengths});
  if (folder_.has_aims()) forgotten_.add({Detail::aims});
}

NodeId Abstraction::without_garbage(NodeId node) {
  const Heap& heap = derivation_.heap(node);
  if (!may_drop_cells_ || (heap.atoms.empty() && !heap.partial)) return node;
  const std::vector<bool> reached = Survey(heap, derivation_.pinned(node), vocabulary_).reachable();
  std::vector<AtomIndex> garbage;
  for (AtomIndex i = 0; i < reached.size(); ++i) {
    if (!reached[i]) garbage.push_back(i);
  }
  return without(garbage, node);
}

NodeId Abstraction::without(const std::vector<AtomIndex>& atoms, NodeId node) {
  const Heap& heap = derivation_.heap(node);
  if (!may_drop_cells_ || (atoms.empty() && !heap.partial)) return node;
  forgotten_.add({Detail::guards});
  Heap rest{heap.equalities, heap.disequalities, heap.facts};
  for (AtomIndex i = 0; i < heap.atoms.size(); ++i) {
    if (!std::ranges::binary_search(atoms, i)) rest.atoms.push_back(heap.atoms[i]);
  }
  return derivation_.advance(node, kernel::rule::Frame{}, std::move(rest));
}

NodeId Abstraction::without_stale_slots(NodeId node) {
  Heap heap = derivation_.heap(node);
  const kernel::Knowledge known(heap);
  const std::span<const Var> named = derivation_.pinned(node);
  std::uint32_t fresh = heap.next_index(VarKind::logical);
  Substitution undo;
  for (const auto& [base, field] : stale_slots_) {
    const std::optional<AtomIndex> cell =
        std::ranges::binary_search(named, base) ? known.cell_at(base) : std::nullopt;
    const std::optional<std::size_t> slot =
        cell ? slot_of(workspace_.task.program, heap.atoms[*cell].record(), field) : std::nullopt;
    if (!cell || !slot || *slot + 1 >= heap.atoms[*cell].args.size()) continue;
    Var& value = heap.atoms[*cell].args[*slot + 1];
    if (undo.find(value) != nullptr) continue;
    const Var name(VarKind::logical, fresh++, value.sort());
    undo.set(name, std::exchange(value, name));
  }
  return undo.entries().empty()
             ? node
             : derivation_.advance(node, kernel::rule::Subst{std::move(undo)}, std::move(heap));
}

NodeId Abstraction::shortened(NodeId node) {
  node = without_garbage(node);
  const NodeId summary = precision_.keeps(Detail::paths) ? node : summarised(node);
  if (summary != node) forgotten_.add({Detail::paths});
  return summary;
}

NodeId Abstraction::summarised(NodeId node) {
  if (precision_.skeleton == Skeleton::none) return node;
  if (!stale_slots_.empty()) node = without_stale_slots(node);
  const FoldFinder find = [this](const Heap& heap, std::span<const Var> named) {
    return next_folding(heap, named);
  };
  for (;;) {
    const Heap& heap = derivation_.heap(node);
    const std::span<const Var> named = derivation_.pinned(node);
    std::optional<Folding> folding;
    if (heap.atoms.size() > tuning::search::kLongHeap)
      folding = fold_in_windows(Survey(heap, named, vocabulary_), find);
    if (!folding) folding = find(heap, named);
    if (!folding) return node;
    node = take(std::move(*folding), node);
  }
}

// What is known of whether the new atoms are empty stays known.
NodeId Abstraction::take(Folding folding, NodeId node) {
  note_fold();
  const Heap& heap = derivation_.heap(node);
  const kernel::Knowledge known(heap);
  const std::vector<Atom>& made = folding.match.instance.atoms;
  const bool takes_cases =
      precision_.keeps(Detail::cells) && precision_.skeleton != Skeleton::threads && made.size() == 1;
  Heap next = folded(heap, folding.match);
  for (const Atom& atom : made) {
    for (const VarPair& pair : emptiness_tests(atom, vocabulary_)) {
      std::optional<NodeId> knower =
          known.distinct(pair.first, pair.second) ? std::optional(node) : std::nullopt;
      if (!knower && takes_cases && !pair.first.is_nil()) knower = separate(pair, node, workspace_.lemmas);
      if (knower) next.disequalities.push_back(pair);
      node = knower.value_or(node);
    }
  }
  node = derivation_.advance(node, std::move(folding.match.fold), std::move(next));
  return folding.loss == Loss::pointer ? without_garbage(node) : node;
}

std::optional<Folding> Abstraction::next_folding(const Heap& heap, std::span<const Var> named) {
  std::vector<Var> kept(named.begin(), named.end());
  if (precision_.skeleton == Skeleton::threads) {
    if (const std::optional<Var> thread =
            nearest_thread(Survey(heap, named, vocabulary_), precision_.followed_field,
                           workspace_.task.program, vocabulary_))
      kept.insert(std::ranges::upper_bound(kept, *thread), *thread);
  }
  const Survey survey(heap, kept, vocabulary_);
  const std::vector<AtomIndex> starts = starts_in(survey, vocabulary_);
  std::optional<Folding> best;
  for (const AtomIndex start : starts) {
    std::optional<Folding> folding = folder_.best_fold(survey, start);
    if (folding && folding->loss == Loss::nothing && !precision_.has_patterns()) return folding;
    if (folding && (!best || folding->score > best->score)) best = std::move(folding);
  }
  const auto is_nameless_cell = [&](AtomIndex i) {
    return heap.atoms[i].is_cell() && !survey.is_named(heap.atoms[i].address());
  };
  // Where cells are kept, a few stay unfolded though a predicate fits them.
  const int few = tuning::search::kCellsBeforeLearning * (precision_.keeps(Detail::cells) ? 2 : 1);
  const int enough = workspace_.has_lessons(family_) ? 1 : few;
  if (best || has_learned_ || std::ranges::count_if(starts, is_nameless_cell) < enough) return best;
  learn();
  return next_folding(heap, named);
}

}  // namespace wp::search
