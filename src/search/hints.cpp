#include "search/hints.hpp"

#include <algorithm>

#include "entail/simplify.hpp"
#include "search/survey.hpp"

namespace wp::search {
namespace {

using kernel::NodeId;

int atoms_taken(const entail::Match& match) { return 1 + static_cast<int>(match.used_count); }

Heap carried_part(const Heap& heap, const entail::Match& match, const std::vector<Var>& assigned,
                  std::span<const Var> named) {
  Heap rest{heap.equalities, heap.disequalities, heap.facts, {}, {}, heap.partial};
  for (std::size_t i = 0; i < heap.atoms.size(); ++i) {
    if (!match.used[i]) rest.atoms.push_back(heap.atoms[i]);
  }
  const std::uint32_t fresh = heap.next_index(VarKind::logical);
  return rest.renamed([&](Var var) {
    const bool is_kept = var.kind() != VarKind::program || (std::ranges::binary_search(named, var) &&
                                                            !std::ranges::binary_search(assigned, var));
    return is_kept ? var : Var(VarKind::logical, fresh + var.index(), var.sort());
  });
}

// Such as ls(x, nil), where the hint has length(x, nil, n') and no ls at x.
std::optional<entail::Step> step_to_count(const Heap& heap, const Formula& hint, entail::Lemmas& lemmas) {
  const std::vector<PredId> hinted = lemmas.derivation().vocabulary().reached_from(hint);
  for (AtomIndex i = 0; i < heap.atoms.size(); ++i) {
    const Atom& atom = heap.atoms[i];
    const auto is_alike = [&](const Atom& other) {
      return other.symbol == atom.symbol &&
             std::ranges::equal(other.args, atom.args, [](Var wanted, Var given) {
               return wanted == given || entail::is_bound(wanted);
             });
    };
    if (atom.is_cell() || std::ranges::any_of(hint, [&](const Heap& disjunct) {
          return std::ranges::any_of(disjunct.atoms, is_alike);
        }))
      continue;
    for (const PredId counted : hinted) {
      if (const std::optional<NodeId> lemma = lemmas.counting(atom, counted))
        return entail::Restate{i, *lemma};
    }
  }
  return std::nullopt;
}

}  // namespace

std::optional<Hinted> state_from_hint(const Heap& heap, const Loop& loop, Workspace& workspace) {
  const Heap* best = nullptr;
  std::optional<entail::Match> best_match;
  const Formula hint = loop.invariant.value_or(Formula());
  for (const Heap& disjunct : hint) {
    const entail::Request request{
        .allow_leftover = true, .score = atoms_taken, .floor = best_match ? atoms_taken(*best_match) : 0};
    if (auto match =
            find_match(entail::pattern_of(disjunct, entail::is_bound), heap, request, workspace.lemmas)) {
      best = &disjunct;
      best_match = std::move(match);
    }
  }
  if (!best_match) return std::nullopt;
  const std::span<const Var> named = workspace.derivation.pinned(kernel::ProgramGoal{loop.head});
  Heap state = entail::simplified(
      carried_part(heap, *best_match, workspace.landmarks.assigned_in(loop), named), named);
  forget_stale_integers(state, named, workspace.derivation.budget());
  if (best->partial) state.atoms.clear();
  Heap hinted = opened(*best, state.next_index(VarKind::logical));
  hinted.conjoin(state);
  Hinted result{entail::simplified(std::move(hinted), named)};
  const std::vector<bool> reached =
      Survey(result.state, named, workspace.derivation.vocabulary()).reachable();
  std::size_t place = best->atoms.size();
  for (AtomIndex i = 0; place < reached.size(); ++i) {
    if (!best_match->used[i] && !reached[place++]) result.stranded.push_back(i);
  }
  return result;
}

std::optional<entail::Step> step_towards_hint(const Heap& heap, const Loop& loop, Workspace& workspace) {
  if (std::optional<entail::Step> step =
          step_to_count(heap, loop.invariant.value_or(Formula()), workspace.lemmas))
    return step;
  std::vector<Var> missed;
  for (const Heap& disjunct : loop.invariant.value_or(Formula())) {
    const entail::Request request{
        .mode = entail::Request::Mode::hopeful, .allow_leftover = true, .missed_cells = &missed};
    const auto match =
        find_match(entail::pattern_of(disjunct, entail::is_bound), heap, request, workspace.lemmas);
    if (match && !match->doubts.empty())
      return step_against(match->doubts.front(), heap, workspace.derivation);
  }
  // A cursor that has moved backwards is out of reach of any number of unfoldings from the front.
  for (const Var cursor : workspace.landmarks.assigned_in(loop)) {
    std::optional<entail::Step> step = step_towards(cursor, heap, workspace.derivation);
    if (step && std::holds_alternative<entail::UnfoldBackwards>(*step)) return step;
  }
  for (const Var address : missed) {
    if (auto step = step_towards(address, heap, workspace.derivation)) return step;
  }
  return std::nullopt;
}

}  // namespace wp::search
