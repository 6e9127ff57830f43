#include "testgen/bundle.hpp"

#include <algorithm>

#include "support/tuning.hpp"

namespace wp::testgen {
namespace {

using symbolic::Fate;

void drop_infeasible(Bundle& bundle) {
  const auto is_infeasible = [](const Path& path) { return !path.is_feasible(); };
  bundle.is_unsure = std::erase_if(bundle.cases, is_infeasible) != 0;
}

}  // namespace

Bundle BundleRunner::start() const {
  Bundle bundle{{}, executor_.start(), std::vector<std::uint64_t>(executor_.task.program.loops.size())};
  drop_infeasible(bundle);
  return bundle;
}

BundleRunner::Results BundleRunner::step(Bundle bundle) const {
  const PointId from = bundle.cases.front().point;
  const Point& point = executor_.task.program.at(from);
  const bool branches = std::holds_alternative<command::Branch>(point.command);
  Results results{.is_unsure = bundle.is_unsure};
  for (Path& path : run_command(std::move(bundle.cases), results)) {
    const std::size_t side = branches && !path.last_outcome ? 1 : 0;
    (path.fate == Fate::faulted ? results.faulted : results.next.at(side).cases).push_back(std::move(path));
  }
  for (const bool outcome : {true, false}) {
    Bundle& next = results.next.at(outcome ? 0 : 1);
    if (next.cases.empty()) continue;
    next.route = bundle.route;
    ++next.route.steps;
    if (branches) next.route.turns.add({from, outcome});
    next.laps = bundle.laps;
    next.callers_laps = bundle.callers_laps;
    count_laps(next, from, next.cases.front().point);
    drop_infeasible(next);
  }
  return results;
}

Bundle BundleRunner::retrace(const Route& route) const {
  const std::vector<const Turn*> turns = route.turns.events();
  auto turn = turns.begin();
  Bundle bundle = start();
  while (bundle.route.steps < route.steps) {
    // The solver has given up on a question that it once answered.
    if (bundle.cases.empty()) return {.is_unsure = true};
    const bool turns_here = turn != turns.end() && (*turn)->point == bundle.cases.front().point;
    const bool outcome = !turns_here || (*turn++)->outcome;
    bundle = std::move(step(std::move(bundle)).next.at(outcome ? 0 : 1));
  }
  bundle.route = route;
  return bundle;
}

std::vector<Path> BundleRunner::run_command(std::vector<Path> cases, Results& results) const {
  // A command may expose this many cells while it looks for the one that it needs.
  const std::uint64_t most_exposed = std::min<std::uint64_t>(bounds_.iterations, UINT32_MAX) +
                                     std::min<std::uint64_t>(bounds_.cells, UINT32_MAX);
  std::vector<Path> done;
  for (Path& start : cases) {
    const std::uint64_t steps = start.steps;
    const std::size_t most_cells = start.input_cells + most_exposed;
    const std::size_t most_unfoldings =
        start.unfoldings + start.folded.size() + (most_exposed + 1) * (executor_.task.definitions.size() + 1);
    const std::uint64_t last_step = executor_.budget.steps() + tuning::symbolic::kCompletionEffort;
    const std::size_t unfoldings = start.unfoldings;
    std::vector<Path> open;
    open.push_back(std::move(start));
    for (std::size_t at = 0; at < open.size(); ++at) {
      Path path = std::move(open[at]);
      if (path.fate == Fate::impossible) continue;
      if (path.steps != steps || path.fate == Fate::faulted) {
        done.push_back(std::move(path));
      } else if (path.fate == Fate::undecided) {
        results.is_unsure = true;
      } else if (path.unfoldings > unfoldings + 1 &&
                 (path.input_cells > most_cells || path.unfoldings > most_unfoldings ||
                  executor_.budget.steps() > last_step)) {
        results.omits_heaps = true;
      } else {
        executor_.step(path, open);
        open.push_back(std::move(path));
      }
    }
  }
  std::ranges::stable_sort(done, {}, &Path::input_cells);
  return done;
}

void BundleRunner::count_laps(Bundle& bundle, PointId from, PointId to) const {
  const Program& program = executor_.task.program;
  if (std::holds_alternative<command::Call>(program.at(from).command)) {
    bundle.callers_laps.add({from, bundle.laps});
    bundle.is_cut = bundle.cases.front().recursions() > bounds_.iterations;
    return;
  }
  if (std::holds_alternative<command::Return>(program.at(from).command)) {
    std::tie(from, bundle.laps) = *bundle.callers_laps.latest();
    bundle.callers_laps.drop_latest();
  }
  if (const auto loop = layout_.iteration_begun(from, to))
    bundle.is_cut = bundle.laps[*loop]++ >= bounds_.iterations;
  if (const auto loop = layout_.loop_headed_by(to); loop && to > from) bundle.laps[*loop] = 0;
}

}  // namespace wp::testgen
