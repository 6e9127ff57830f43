#include "search/abstraction.hpp"

#include <algorithm>

#include "entail/cases.hpp"
#include "kernel/checker.hpp"
#include "search/layouts.hpp"

namespace wp::search {
namespace {

// Chains may own chains, so there is no end to them otherwise.
constexpr std::size_t kMostChains = 8;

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

bool tolerates_garbage(const Task& task) { return kernel::tolerates_frame(kernel::own_postcondition(task)); }

Abstraction::Abstraction(entail::Lemmas& lemmas, shape::Chains& chains, const Strategy& strategy)
    : lemmas_(lemmas),
      derivation_(lemmas.derivation()),
      chains_(chains),
      strategy_(strategy),
      folder_(lemmas, strategy),
      may_frame_(!strategy.keeps_garbage && tolerates_garbage(derivation_.task())) {
  if (const auto layout = strategy.grows_trees ? tree_layout(derivation_.task().program) : std::nullopt) {
    const PredId tree = chains.tree_of(*layout);
    folder_.add_target(tree);
    folder_.add_target(derivation_.segments().from(tree, strategy.fit).front()->predicate);
  }
}

NodeId Abstraction::without_garbage(NodeId node) {
  const Heap& heap = derivation_.heap(node);
  if (!may_frame_ || (heap.atoms.empty() && !heap.partial)) return node;
  const std::vector<bool> reached =
      Survey(heap, derivation_.pinned(derivation_.node(node).goal), derivation_.vocabulary()).reachable();
  std::vector<AtomIndex> garbage;
  for (AtomIndex i = 0; i < reached.size(); ++i) {
    if (!reached[i]) garbage.push_back(i);
  }
  return without(garbage, node);
}

NodeId Abstraction::without(const std::vector<AtomIndex>& atoms, NodeId node) {
  const Heap& heap = derivation_.heap(node);
  if (!may_frame_ || (atoms.empty() && !heap.partial)) return node;
  Heap rest{heap.equalities, heap.disequalities, heap.facts};
  for (AtomIndex i = 0; i < heap.atoms.size(); ++i) {
    if (!std::ranges::binary_search(atoms, i)) rest.atoms.push_back(heap.atoms[i]);
  }
  return derivation_.advance(node, kernel::rule::Frame{}, std::move(rest));
}

// Goes outwards from the named variables. A slot off the spine that leads where the walk has been already
// gets a value of its own.
NodeId Abstraction::without_sharing(NodeId node) {
  Heap heap = derivation_.heap(node);
  const std::span<const Var> named = derivation_.pinned(derivation_.node(node).goal);
  const Survey survey(derivation_.heap(node), named, derivation_.vocabulary());
  std::vector<Var> reached(named.begin(), named.end());
  std::vector<bool> visited(heap.atoms.size());
  std::uint32_t fresh = heap.next_index(VarKind::logical);
  Substitution undo;
  for (std::size_t i = 0; i < reached.size(); ++i) {
    const std::optional<AtomIndex> owner = survey.owner(reached[i]);
    if (!owner || visited[*owner]) continue;
    visited[*owner] = true;
    Atom& atom = heap.atoms[*owner];
    for (std::size_t k = 0; k < atom.args.size(); ++k) {
      const Var value = atom.args[k];
      if (value.is_nil() || value.is_integer()) continue;
      if (std::ranges::count(reached, value) == 0) {
        reached.push_back(value);
      } else if (atom.is_cell() && k > 0 && k - 1 != strategy_.spine && !survey.is_named(atom.address())) {
        atom.args[k] = Var(VarKind::logical, fresh++);
        undo.set(atom.args[k], value);
      }
    }
  }
  return undo.entries().empty()
             ? node
             : derivation_.advance(node, kernel::rule::Subst{std::move(undo)}, std::move(heap));
}

NodeId Abstraction::summarised(NodeId node) {
  if (strategy_.cuts_sharing) node = without_sharing(node);
  for (;;) {
    const Heap& heap = derivation_.heap(node);
    const std::span<const Var> named = derivation_.pinned(derivation_.node(node).goal);
    std::optional<Folding> folding = strategy_.spine
                                         ? fold_along(*strategy_.spine, heap, named)
                                         : next_folding(Survey(heap, named, derivation_.vocabulary()));
    if (!folding) return node;
    const kernel::Knowledge known(heap);
    Heap next = folded(heap, folding->match);
    for (const VarPair& pair : signs_of_life(folding->result(), derivation_.vocabulary())) {
      std::optional<NodeId> knower =
          known.distinct(pair.first, pair.second) ? std::optional(node) : std::nullopt;
      if (!knower && strategy_.proves_segments_full && !pair.first.is_nil())
        knower = separate(pair, node, lemmas_);
      if (knower) next.disequalities.push_back(pair);
      node = knower.value_or(node);
    }
    node = derivation_.advance(node, std::move(folding->match.fold), std::move(next));
    if (folding->loss == Loss::pointer) node = without_garbage(node);
  }
}

std::optional<Folding> Abstraction::next_folding(const Survey& survey) {
  const std::vector<AtomIndex> starts = starts_in(survey, derivation_.vocabulary());
  if (starts.empty()) return std::nullopt;
  std::optional<Folding> best;
  for (const AtomIndex start : starts) {
    std::optional<Folding> folding = folder_.best_fold(survey, start, Folder::Purpose::summary);
    if (folding && folding->loss == Loss::nothing) return folding;
    if (folding && (!best || folding->score > best->score)) best = std::move(folding);
  }
  std::optional<Folding> chain = fold_into_chain(survey, best ? best->loss : Loss::pointer);
  return chain ? chain : best;
}

std::optional<Folding> Abstraction::fold_into_chain(const Survey& survey, Loss to_beat) {
  if (chains_used_ == kMostChains) return std::nullopt;
  std::vector<Run> runs = runs_in(survey, chains_, folder_);
  std::ranges::stable_partition(runs, &Run::is_exact);
  for (const Run& run : runs) {
    if (!run.is_exact && to_beat < Loss::pointer) break;
    const PredId chain = chains_.of(run.layout, strategy_.counts_cells);
    if (std::ranges::count(folder_.targets(), chain) > 0) continue;
    derivation_.segments().from(chain, strategy_.fit);
    std::optional<Folding> folding = folder_.fold(survey, run.start, chain, Folder::Purpose::summary);
    if (!folding) continue;
    folder_.add_target(chain);
    ++chains_used_;
    return folding;
  }
  return std::nullopt;
}

std::optional<Folding> Abstraction::fold_along(std::size_t spine, const Heap& heap,
                                               std::span<const Var> named) {
  std::vector<Var> kept(named.begin(), named.end());
  if (const std::optional<Var> thread =
          nearest_thread(Survey(heap, named, derivation_.vocabulary()), named, spine, chains_, folder_))
    kept.insert(std::ranges::upper_bound(kept, *thread), *thread);
  const Survey survey(heap, kept, derivation_.vocabulary());
  std::vector<Run> runs = runs_in(survey, chains_, folder_);
  std::ranges::stable_partition(runs, &Run::is_exact);
  for (const Run& run : runs) {
    if (run.layout[spine].kind != shape::Slot::Kind::link) continue;
    const PredId chain = chains_.of(run.layout, strategy_.counts_cells);
    derivation_.segments().from(chain, strategy_.fit);
    if (std::optional<Folding> folding = folder_.fold(survey, run.start, chain, Folder::Purpose::summary))
      return folding;
  }
  return std::nullopt;
}

}  // namespace wp::search
