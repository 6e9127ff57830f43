#include "divergence/hunt.hpp"

#include <algorithm>
#include <bit>
#include <unordered_set>

#include "divergence/orbit.hpp"
#include "support/tuning.hpp"
#include "symbolic/concrete.hpp"

namespace wp::divergence {

using linear::Comparison;
using linear::magnitude;
using linear::TooLarge;
using symbolic::Event;
using symbolic::Fate;
using symbolic::kNilPointer;
using symbolic::Pointer;

namespace {

// All of the first sixteen, and then eight for each doubling.
bool is_sampled_lap(std::uint64_t count) {
  return count % std::max<std::uint64_t>(std::bit_floor(count) / 8, 1) == 0;
}

void assume_if_possible(const Executor& executor, Path& path,
                        std::initializer_list<std::vector<Comparison>> options) {
  for (const std::vector<Comparison>& option : options) {
    executor.budget.spend(path.weight());
    Path trial = path;
    if (std::ranges::all_of(option, [&](const Comparison& part) {
          return trial.assume(part, executor.solver, executor.budget);
        })) {
      path = std::move(trial);
      return;
    }
  }
}

// Picks a model in which the tests of the last two laps draw no nearer to coming out the other way.
void steer_away(const Executor& executor, Path& path, std::uint64_t first_lap, std::uint64_t second_lap) {
  using enum Relation;
  std::vector<const Event*> first;
  std::vector<const Event*> second;
  for (const Event* event : path.trail.events()) {
    if (event->kind != Event::Kind::comparison || event->step < first_lap) continue;
    (event->step < second_lap ? first : second).push_back(event);
  }
  if (first.empty() || !std::ranges::equal(first, second, {}, &Event::relation, &Event::relation)) return;
  for (std::size_t at = 0; at < first.size(); ++at) {
    const WideForm& term = *second[at]->terms.front().number;
    const WideForm change = term - *first[at]->terms.front().number;
    const Relation relation = first[at]->relation;
    if (relation == unequal) {
      const WideForm rest =
          change.is_constant() && change.constant != 0
              ? path.integers.apply(Expr::Op::modulo, term, WideForm::number(magnitude(change.constant)))
              : WideForm{};
      assume_if_possible(executor, path,
                         {{{term, greater}, {change, greater_equal}},
                          {{term, less}, {change, less_equal}},
                          {{rest, unequal}}});
    } else if (relation != equal) {
      const bool is_low = relation == less || relation == less_equal;
      assume_if_possible(executor, path, {{{change, is_low ? less_equal : greater_equal}}});
    }
  }
}

}  // namespace

DivergenceHunt::DivergenceHunt(const Executor& executor, const symbolic::Relevance& relevance,
                               const symbolic::Layout& layout)
    : executor_(executor),
      relevance_(relevance),
      layout_(layout),
      laps_(layout.heads()),
      cycles_(laps_.size()),
      examined_(laps_.size()) {}

VisitId DivergenceHunt::note(const Path& path, std::size_t loop, Fingerprint print, VisitId previous,
                             bool eager) {
  // What happened in a call that has returned is part of one lap of its caller.
  const std::uint64_t shallowest_gone = path.depth() + (loop < executor_.task.program.loops.size() ? 1 : 0);
  while (previous != kNoVisit && visits_[index(previous)].depth >= shallowest_gone)
    previous = visits_[index(previous)].previous;
  if (previous != kNoVisit && visits_[index(previous)].unfoldings != path.unfoldings) previous = kNoVisit;
  const auto [entry, is_new] = nodes_.emplace(print.state, static_cast<std::uint32_t>(graph_.size()));
  if (is_new) graph_.emplace_back();
  const std::uint32_t node = entry->second;
  const Visit& visit = visits_.emplace_back(Visit{previous, path.point, node, path.steps, path.unfoldings,
                                                  print.shape, path.depth(), std::move(print.numbers)});
  const auto id = id_at<VisitId>(visits_.size() - 1);
  executor_.budget.spend(2);
  if (previous == kNoVisit) return id;

  const std::uint32_t source = visits_[index(previous)].node;
  graph_[source].has_successor = true;
  graph_[node].predecessors.push_back(source);
  if (graph_[node].has_successor &&
      leads_to(node, source, tuning::divergence::kLeastCycleEffort + path.steps)) {
    close_cycle(path, loop, visit, print.state);
  }
  const std::vector<const Visit*> earlier = earlier_visits(visit, tuning::divergence::kLapsCompared);
  for (const Visit* before : earlier) {
    if (eager && !found_ && before->shape == visit.shape && before->node != node)
      equate_integers(path, loop, visit, *before);
  }
  if (!found_ && !earlier.empty() && is_sampled_lap(++laps_[loop])) {
    executor_.budget.spend(path.weight());
    suspects_.push_back({path, loop, earlier[0]->steps,
                         earlier.size() > 1 ? std::optional(earlier[1]->steps) : std::nullopt});
  }
  return id;
}

std::uint64_t DivergenceHunt::origin(const Path& path, VisitId previous) const {
  if (previous == kNoVisit || visits_[index(previous)].unfoldings != path.unfoldings) return 0;
  return std::uint64_t{visits_[index(previous)].node} + 1;
}

// Those at the same loop head, the latest first.
std::vector<const DivergenceHunt::Visit*> DivergenceHunt::earlier_visits(const Visit& visit,
                                                                         std::size_t most) const {
  std::vector<const Visit*> found;
  const Visit* at = &visit;
  for (std::size_t looked = 0;
       looked < tuning::divergence::kVisitsLookedBack && found.size() < most && at->previous != kNoVisit;
       ++looked) {
    at = &visits_[index(at->previous)];
    if (at->point == visit.point) found.push_back(at);
  }
  return found;
}

// Searches backwards, along the oldest edges first, since those are the path's own.
bool DivergenceHunt::leads_to(std::uint32_t from, std::uint32_t to, std::uint64_t effort) {
  ++marks_;
  std::vector<std::uint32_t> open{to};
  for (std::uint64_t looked = 1; !open.empty() && looked <= effort; ++looked) {
    if (open.back() == from) return true;
    Node& node = graph_[open.back()];
    open.pop_back();
    if (looked % 32 == 0) executor_.budget.spend();
    if (std::exchange(node.mark, marks_) != marks_) {
      open.insert(open.end(), node.predecessors.rbegin(), node.predecessors.rend());
    }
  }
  return false;
}

// The state lies on a cycle. Unless the path has just gone round it, a search of its own does.
void DivergenceHunt::close_cycle(const Path& path, std::size_t loop, const Visit& visit,
                                 std::uint64_t state) {
  for (const Visit* at = &visit; at->previous != kNoVisit;) {
    at = &visits_[index(at->previous)];
    if (at->node != visit.node) continue;
    if (try_repetition(path, loop, at->steps)) return;
    break;
  }
  Budget& budget = executor_.budget;
  const std::uint64_t last_step = budget.steps() + tuning::divergence::kChaseEffort;
  const Program& program = executor_.task.program;
  std::unordered_set<std::uint64_t> seen;
  std::vector<Path> forks;
  for (std::deque<Path> open{path}; !open.empty() && budget.steps() < last_step; open.pop_front()) {
    Path& next = open.front();
    if (next.fate != Fate::running || next.unfoldings != path.unfoldings || next.depth() < path.depth())
      continue;
    if (next.steps != path.steps && layout_.head_at(next.point)) {
      const Fingerprint reached =
          fingerprint(next, relevance_.at(next.point, symbolic::Concern::course), false, budget);
      if (reached.state == state && try_repetition(next, loop, path.steps)) return;
      if (!seen.insert(reached.whole).second) continue;
    }
    if (ends_run(program.at(next.point).command)) continue;
    executor_.step(next, forks);
    open.push_back(std::move(next));
    std::ranges::move(forks, std::back_inserter(open));
    forks.clear();
  }
}

void DivergenceHunt::equate_integers(const Path& path, std::size_t loop, const Visit& now,
                                     const Visit& before) {
  std::vector<Comparison> needed;
  for (std::size_t at = 0; at < std::min(now.numbers.size(), before.numbers.size()); ++at) {
    if (now.numbers[at] == before.numbers[at]) continue;
    needed.push_back({*now.numbers[at] - *before.numbers[at], Relation::equal});
    if (path.integers.known(needed.back()) == false) return;
  }
  Budget& budget = executor_.budget;
  const std::uint64_t start = budget.steps();
  budget.spend(path.weight());
  Path same = path;
  if (std::ranges::all_of(
          needed, [&](const Comparison& part) { return same.assume(part, executor_.solver, budget); })) {
    try_repetition(std::move(same), loop, before.steps);
  }
  steps_guessing_ += budget.steps() - start;
}

// Says whether the lap is an endless run, or may well be one.
bool DivergenceHunt::try_repetition(Path path, std::size_t loop, std::uint64_t stem) {
  executor_.unfolder.complete(path, tuning::symbolic::kCompletionEffort);
  met_impossible_run_ = met_impossible_run_ || !path.is_feasible();
  if (!path.is_feasible()) return false;
  interpret::Witness witness = witness_of(path);
  witness.ending = interpret::ending::Repeats{stem};
  // The concrete run may repeat before the symbolic one does.
  if (witness.steps <= tuning::divergence::kLongestRunShortened)
    found_ = earliest_repetition(executor_, witness);
  if (!found_) found_ = executor_.replayed(std::move(witness));
  if (found_) return true;
  const symbolic::Focus focus = relevance_.at(path.point, symbolic::Concern::course);
  const bool ignores_something = focus.variables.size() < executor_.liveness.at(path.point).size() ||
                                 std::ranges::any_of(focus.ignored_slots, [](const auto& ignored) {
                                   return std::ranges::count(ignored, true) != 0;
                                 });
  if (ignores_something && is_sampled_lap(++cycles_[loop]))
    suspects_.push_back({std::move(path), loop, stem, std::nullopt, true});
  return ignores_something;
}

void DivergenceHunt::guess_from_start(const Path& start, PointId end) {
  const std::uint64_t first_step = executor_.budget.steps();
  found_ = confined_from_start(executor_, start, end, guesses_from_start_++);
  steps_guessing_ += executor_.budget.steps() - first_step;
}

void DivergenceHunt::examine_a_suspect(const std::vector<bool>& favoured) {
  const auto chosen = std::ranges::min_element(suspects_, {}, [&](const Suspect& one) {
    return std::pair(
        (1 + examined_[one.loop]) * (favoured[index(one.path.point)] ? 1 : tuning::divergence::kFavour),
        !one.repeats_course);
  });
  ++examined_[chosen->loop];
  const Suspect suspect = std::move(*chosen);
  suspects_.erase(chosen);
  const std::uint64_t start = executor_.budget.steps();
  executor_.budget.spend(2 * suspect.path.weight());
  try {
    Path path = suspect.path;
    if (suspect.earlier_lap_start) steer_away(executor_, path, *suspect.earlier_lap_start, suspect.lap_start);
    try_orbit(std::move(path), suspect);
  } catch (const TooLarge&) {
    found_.reset();  // There are other suspects.
  }
  steps_guessing_ += executor_.budget.steps() - start;
}

void DivergenceHunt::try_orbit(Path path, const Suspect& suspect) {
  const std::optional<interpret::Witness> witness = witness_without_dangling(executor_, std::move(path));
  if (!witness) return;
  std::optional<Orbit> orbit = orbit_of(executor_, relevance_, *witness, suspect.lap_start);
  if (!orbit) {
    const Picks picks = picks_in(executor_.task.program, *witness, suspect.lap_start, executor_.budget);
    if (!picks.empty()) orbit = orbit_of(executor_, relevance_, *witness, suspect.lap_start, picks);
  }
  if (!orbit) return;
  found_ = earliest_repetition(executor_, orbit->run);
  if (!found_ && suspect.repeats_course) found_ = find_exact_recurrence(executor_, *orbit);
  if (!found_) found_ = find_recurrence(executor_, *orbit);
  const std::vector<Loop>& loops = executor_.task.program.loops;
  if (!found_ && suspect.loop < loops.size())
    found_ = find_confinement(executor_, *orbit, loops[suspect.loop]);
}

}  // namespace wp::divergence
