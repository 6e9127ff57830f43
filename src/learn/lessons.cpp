#include "learn/lessons.hpp"

#include <algorithm>
#include <set>

#include "learn/learner.hpp"
#include "support/tuning.hpp"

namespace wp::learn {
namespace {

bool is_watched(PointId point, const Program& program, const FlowGraph& graph) {
  const Procedure* procedure = procedure_at(program, point);
  return graph.cycle_at(point) != nullptr || (procedure != nullptr && procedure->is_recursive &&
                                              (point == procedure->entry || point == procedure->exit));
}

std::map<PointId, std::vector<Sample>> samples_of(const Task& task, const FlowGraph& graph,
                                                  const Tests& tests, smt::Solver& solver, Budget& budget) {
  symbolic::Executor executor(task, solver, budget);
  executor.checks_postcondition = false;
  const Walker walker(executor, graph);
  const std::vector<Path> starts = executor.start();
  std::map<PointId, std::vector<Sample>> samples;
  const std::uint64_t last_step = budget.steps() + tuning::learn::kStepsForRuns;
  for (std::size_t seed = 0; seed < tuning::learn::kRuns && !starts.empty(); ++seed) {
    if (seed >= tuning::learn::kFewestRuns && budget.steps() > last_step) break;
    Run run{starts[seed % starts.size()]};
    run.path.integers.uses_solver = false;
    if (!walker.unfold(run.path, seed)) continue;
    std::map<PointId, std::size_t> visits;
    walker.walk(
        run, seed + tuning::learn::kRuns, Walker::Aim::finish,
        [&](PointId /*from*/, const Path& path, bool is_taken) {
          if (!is_taken || !is_watched(path.point, task.program, graph)) return;
          // Later rounds of one run repeat much of what the earlier ones showed.
          const std::size_t visit = visits[path.point]++;
          if ((visit + seed) % tuning::learn::kVisitsPerSample != 0 || visit > tuning::learn::kMostVisits)
            return;
          Sample& sample =
              samples[path.point].emplace_back(present_heap(path, executor.liveness.at(path.point), tests));
          sample.run = seed;
          budget.spend(tuning::learn::kStepsPerSampledCell * (1 + sample.cells.size()));
        });
  }
  return samples;
}

}  // namespace

std::vector<PredId> Lessons::near(PointId point, Sight sight) const {
  if (const auto own = seen_at.find({sight, point});
      own != seen_at.end() && !own->second.empty() && sight != Sight::runs)
    return own->second;
  std::set<PredId> all;
  for (const auto& [place, found] : seen_at) {
    if (place.first == sight) all.insert(found.begin(), found.end());
  }
  return {all.begin(), all.end()};
}

Lessons learn_from_runs(const Task& task, const FlowGraph& graph, const Definitions& defined,
                        std::vector<PredId> earlier, smt::Solver& solver, Budget& budget) {
  const Tests tests(task, budget);
  std::ranges::copy(all_of(task.definitions), std::inserter(earlier, earlier.begin()));
  Learner learner(defined, std::move(earlier), task.program, tests, budget);
  Lessons lessons;
  const std::map<PointId, std::vector<Sample>> all = samples_of(task, graph, tests, solver, budget);
  std::map<PointId, std::vector<Forest>> woods;
  for (const auto& [point, samples] : all) {
    const std::vector<Forest>& forests = woods[point] = forests_of(samples, task.program, budget);
    for (const Sight sight : {Sight::pointers, Sight::patterns})
      lessons.seen_at[{sight, point}] = learner.learn(forests, sight);
  }
  for (const auto& [point, forests] : woods)
    lessons.seen_at[{Sight::runs, point}] = learner.learn(forests, Sight::runs);
  const std::vector<PredId> plain = lessons.near(exit_of(task.program), Sight::pointers);
  for (auto& [place, predicates] : lessons.seen_at) {
    if (place.first != Sight::pointers)
      std::erase_if(predicates, [&](PredId id) { return std::ranges::count(plain, id) > 0; });
  }
  lessons.predicates = learner.predicates();
  return lessons;
}

}  // namespace wp::learn
