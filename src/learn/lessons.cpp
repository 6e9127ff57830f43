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

class Sampler {
 public:
  Sampler(const Task& task, const FlowGraph& graph, const Tests& tests, smt::Solver& solver, Budget& budget)
      : graph_(graph), tests_(tests), budget_(budget), executor_(task, solver, budget) {
    executor_.checks_postcondition = false;
    starts_ = executor_.start();
  }

  std::map<PointId, std::vector<Sample>> samples(Effort effort) && {
    if (starts_.empty()) return {};
    effort == Effort::thorough ? run_keenly() : run_as_usual();
    return std::move(samples_);
  }

 private:
  void run_keenly() {
    const std::uint64_t last_step = budget_.steps() + tuning::learn::kStepsForThoroughRuns;
    for (std::uint64_t seed = 0; seed < tuning::learn::kThoroughRuns && budget_.steps() < last_step; ++seed)
      run(seed, seed);
  }

  // Where few runs build much, further ones take after those that built most.
  void run_as_usual() {
    std::vector<std::pair<std::size_t, std::uint64_t>> built;  // Cells and seed.
    std::uint64_t last_step = budget_.steps() + tuning::learn::kStepsForRuns;
    for (std::uint64_t seed = 0; seed < tuning::learn::kRuns; ++seed) {
      if (seed >= tuning::learn::kFewestRuns && budget_.steps() > last_step) break;
      built.emplace_back(run(seed), seed);
    }
    std::ranges::sort(built, std::greater{});
    const std::size_t common = built[std::min(tuning::learn::kFewRuns, built.size() - 1)].first;
    if (common >= tuning::learn::kEnoughCells) return;
    const std::size_t least = built.back().first;
    std::erase_if(built, [&](const auto& each) {
      return !Walker::has_favourites(tuning::learn::kRuns + each.second) || each.first < common ||
             each.first == least;
    });
    last_step = budget_.steps() + tuning::learn::kStepsForRuns;
    for (std::size_t at = 0; at < tuning::learn::kImitations && !built.empty() && budget_.steps() < last_step;
         ++at)
      run(tuning::learn::kRuns + at, built[at % std::min(built.size(), tuning::learn::kModels)].second);
  }

  // Gives the most cells that it had at once.
  std::size_t run(std::uint64_t seed, std::optional<std::uint64_t> model = std::nullopt) {
    Run run{starts_[seed % starts_.size()]};
    run.path.integers.uses_solver = false;
    if (!walker_.unfold(run.path, seed)) return 0;
    std::map<PointId, std::size_t> visits;
    std::size_t most = 0;
    const auto watch = [&](PointId /*from*/, const Path& path, bool is_taken) {
      if (!is_taken || !is_watched(path.point, executor_.task.program, graph_)) return;
      // Later rounds of one run repeat much of what the earlier ones showed.
      const std::size_t visit = visits[path.point]++;
      if ((visit + seed) % tuning::learn::kVisitsPerSample != 0 || visit > tuning::learn::kMostVisits) return;
      Sample& sample =
          samples_[path.point].emplace_back(present_heap(path, executor_.liveness.at(path.point), tests_));
      sample.run = seed;
      most = std::max(most, sample.cells.size());
      budget_.spend(tuning::learn::kStepsPerSampledCell * (1 + sample.cells.size()));
    };
    if (model) *model += tuning::learn::kRuns;
    walker_.walk(run, seed + tuning::learn::kRuns, Walker::Aim::finish, watch, model);
    return most;
  }

  const FlowGraph& graph_;
  const Tests& tests_;
  Budget& budget_;
  symbolic::Executor executor_;
  Walker walker_{executor_, graph_};
  std::vector<Path> starts_;
  std::map<PointId, std::vector<Sample>> samples_;
};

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
                        std::vector<PredId> earlier, Effort effort, smt::Solver& solver, Budget& budget) {
  const Tests tests(task, budget);
  std::ranges::copy(all_of(task.definitions), std::inserter(earlier, earlier.begin()));
  Learner learner(defined, std::move(earlier), task.program, tests, budget);
  Lessons lessons;
  const std::map<PointId, std::vector<Sample>> all =
      Sampler(task, graph, tests, solver, budget).samples(effort);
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
