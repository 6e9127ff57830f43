#include "testgen/enumerate.hpp"

#include <algorithm>
#include <map>
#include <tuple>

#include "support/tuning.hpp"
#include "testgen/agenda.hpp"

namespace wp::testgen {

using symbolic::Executor;
using symbolic::Fate;
using symbolic::Layout;
using symbolic::Path;

class PathWalk {
 public:
  using Use = Enumeration::Use;

  // Without `use`, paths are only counted, and some that are impossible count too.
  PathWalk(const Task& task, const Bounds& bounds, const Plan& plan, smt::Solver& solver, Budget& budget,
           Use use, Exploration& result)
      : executor_(task, solver, budget),
        program_(task.program),
        layout_(program_),
        bounds_(bounds),
        plan_(plan),
        use_(std::move(use)),
        result_(result),
        tested_(program_.points.size()) {
    executor_.follows_lucky_runs = true;
    result_ = {};
    result_.points.resize(program_.points.size());
    start();
  }

  bool is_done() const { return !current_ && agenda_->empty(); }

  // Runs one command for all the cases of a bundle.
  void step() {
    Bundle bundle = current_ ? *std::exchange(current_, std::nullopt)
                             : agenda_->pop([&](Turn turn) { return !is_tested(turn); });
    if (bundle.cases.empty() || bundle.is_cut) return end_early(bundle);
    const PointId from = bundle.cases.front().point;
    if (layout_.breaks_assumption(from)) return;
    if (ends_run(program_.at(from).command)) return end(bundle.route, bundle.cases, bundle.is_unsure);

    const Route route = bundle.route;
    BundleRunner::Results results = runner_->step(std::move(bundle));
    result_.omits_heaps = result_.omits_heaps || (results.omits_heaps && !is_beyond_);
    if (!results.faulted.empty()) end(route, results.faulted, results.is_unsure);
    if (results.is_unsure) count_undecided();
    for (const bool outcome : {true, false}) {
      Bundle& next = results.next.at(outcome ? 0 : 1);
      if (next.cases.empty() && !next.is_unsure) continue;
      const bool branches = std::holds_alternative<command::Branch>(program_.at(from).command);
      if (use_ && branches && !is_tested({from, outcome})) next.route.aim = {from, outcome};
      if (!current_) {
        current_ = std::move(next);
        continue;
      }
      if (outlook(next, from) < outlook(*current_, from)) std::swap(next, *current_);
      agenda_->push(std::move(next));
    }
  }

  void go_beyond() {
    if (!plan_.goes_beyond || result_.cut == 0 ||
        bounds_.iterations >= tuning::testgen::kIterationsBeyondTheBound || is_covered())
      return;
    is_beyond_ = true;
    bounds_.iterations = tuning::testgen::kIterationsBeyondTheBound;
    start();
    const Budget& budget = executor_.budget;
    for (std::uint64_t last_find = budget.steps();
         !is_done() && budget.steps() < last_find + tuning::testgen::kStepsForAnotherBranch;) {
      const std::uint64_t found = result_.beyond;
      step();
      if (result_.beyond == found) continue;
      if (is_covered()) return;
      last_find = budget.steps();
    }
  }

 private:
  void start() {
    runner_.emplace(executor_, layout_, bounds_);
    agenda_.emplace(program_, layout_, *runner_, plan_.most_weight_held);
    current_ = runner_->start();
  }

  // Less is better: leave the loop, use few cells, end soon.
  std::tuple<bool, std::size_t, std::uint64_t> outlook(const Bundle& bundle, PointId from) const {
    if (bundle.cases.empty()) return {};
    const Path& smallest = bundle.cases.front();
    const std::optional<std::size_t> loop = layout_.loop_tested_at(from);
    return {loop && symbolic::contains(program_.loops[*loop], smallest.point), smallest.input_cells,
            agenda_->steps_to_end(bundle)};
  }

  bool is_tested(Turn turn) const {
    return turn.outcome ? tested_[index(turn.point)].held : tested_[index(turn.point)].failed;
  }

  bool is_covered() const {
    using enum command::Branch::Origin;
    for (std::size_t at = 0; at < tested_.size(); ++at) {
      const auto* branch = std::get_if<command::Branch>(&program_.points[at].command);
      const bool steers = branch != nullptr && (branch->origin == conditional || branch->origin == loop);
      if (steers && !(tested_[at].held && tested_[at].failed)) return false;
    }
    return result_.completed != 0;
  }

  void count_undecided() { result_.undecided += is_beyond_ ? 0 : 1; }

  void end_early(Bundle& bundle) {
    if (is_beyond_) return;
    for (Path& path : bundle.cases) {
      if (use_) executor_.unfolder.complete(path, tuning::symbolic::kCompletionEffort);
      bundle.is_unsure = bundle.is_unsure || path.fate == Fate::undecided;
      if (!path.is_feasible()) continue;
      ++result_.cut;
      if (use_) cover(bundle.route, path.steps, result_.points);
      return;
    }
    if (bundle.is_unsure) ++result_.undecided;
  }

  // The cases have faulted, or stand at a command that ends the run.
  void end(const Route& route, std::vector<Path>& cases, bool is_unsure) {
    if (!use_) {
      ++result_.completed;
      return;
    }
    if (is_beyond_ && result_.completed != 0) {
      executor_.budget.spend(route.steps / 64);
      if (std::ranges::all_of(route.turns.events(), [&](const Turn* turn) { return is_tested(*turn); }))
        return;
    }
    const bool is_checked = executor_.task.specification.postcondition &&
                            index(cases.front().point) + 1 == program_.points.size();
    std::optional<interpret::Replayed> run = is_checked ? violation(cases, is_unsure) : std::nullopt;
    const bool may_violate = is_checked && is_unsure;
    for (Path& path : cases) {
      if (run) break;
      if (path.fate == Fate::running) executor_.unfolder.complete(path, tuning::symbolic::kCompletionEffort);
      std::vector<Path> unused;
      if (path.fate == Fate::running) executor_.step(path, unused);
      run = executor_.replayed(std::move(path));
      is_unsure =
          is_unsure || path.fate == Fate::undecided;  // NOLINT(bugprone-use-after-move): it sets the fate.
    }
    if (run ? may_violate && !run->fault() : is_unsure) count_undecided();
    if (run) record(route, *run);
  }

  std::optional<interpret::Replayed> violation(const std::vector<Path>& cases, bool& is_unsure) {
    const std::uint64_t last_step = executor_.budget.steps() + tuning::testgen::kStepsPerEnding +
                                    tuning::testgen::kPoolForEndings / ++endings_;
    std::multimap<std::size_t, Path> open;  // By cells beyond the least.
    for (const Path& path : cases) open.emplace(path.input_cells - cases.front().input_cells, path);
    std::vector<Path> forks;
    while (!open.empty() && executor_.budget.steps() < last_step) {
      auto smallest = open.extract(open.begin());
      Path& path = smallest.mapped();
      while (path.fate == Fate::running && executor_.budget.steps() < last_step) {
        executor_.step(path, forks);
        for (Path& fork : forks) {
          const std::size_t extra =
              smallest.key() + fork.input_cells - std::min(fork.input_cells, path.input_cells);
          result_.omits_heaps = result_.omits_heaps || extra > bounds_.cells;
          if (extra <= bounds_.cells) open.emplace(extra, std::move(fork));
        }
        forks.clear();
      }
      result_.omits_heaps = result_.omits_heaps || path.fate == Fate::running;
      is_unsure = is_unsure || path.fate == Fate::undecided;
      if (path.fate != Fate::faulted) continue;
      if (auto run = executor_.replayed(std::move(path))) return run;
      is_unsure = true;
    }
    for (const auto& entry : open)
      (entry.second.folded.empty() && entry.first == 0 ? is_unsure : result_.omits_heaps) = true;
    return std::nullopt;
  }

  void record(const Route& route, const interpret::Replayed& run) {
    use_(run);
    ++result_.completed;
    if (run.fault()) ++result_.faults;
    if (is_beyond_) ++result_.beyond;
    cover(route, run.witness().steps + 1, result_.points);
    cover(route, run.witness().steps + 1, tested_);
  }

  // Marks so many points of the route.
  void cover(const Route& route, std::uint64_t points, std::vector<Exploration::Reach>& marks) {
    executor_.budget.spend(points / 64);
    const std::vector<const Turn*> made = route.turns.events();
    auto turn = made.begin();
    std::vector<PointId> returns;
    for (PointId at{}; points-- > 0;) {
      Exploration::Reach& reach = marks[index(at)];
      reach.reached = true;
      const bool turns = turn != made.end() && (*turn)->point == at;
      const bool outcome = !turns || (*turn++)->outcome;
      if (turns) (outcome ? reach.held : reach.failed) = true;
      const Point& point = program_.at(at);
      at = outcome ? point.next : point.otherwise;
      if (const auto* call = std::get_if<command::Call>(&point.command)) {
        returns.push_back(std::exchange(at, program_.at(call->callee).entry));
      } else if (std::holds_alternative<command::Return>(point.command)) {
        at = returns.back();
        returns.pop_back();
      }
    }
  }

  Executor executor_;
  const Program& program_;
  Layout layout_;
  Bounds bounds_;
  Plan plan_;
  Use use_;
  Exploration& result_;
  std::vector<Exploration::Reach> tested_;  // By the completed paths alone.
  std::optional<BundleRunner> runner_;
  std::optional<Agenda> agenda_;
  std::optional<Bundle> current_;
  bool is_beyond_ = false;
  std::uint64_t endings_ = 0;
};

Enumeration::Enumeration(const Task& task, const Bounds& bounds, smt::Solver& solver, Budget& budget, Use use,
                         Exploration& result, const Plan& plan)
    : walk_(std::make_unique<PathWalk>(task, bounds, plan, solver, budget, std::move(use), result)) {}

Enumeration::~Enumeration() = default;

void Enumeration::run() {
  while (!walk_->is_done()) walk_->step();
  walk_->go_beyond();
}

std::optional<Exploration> count_paths(const Task& task, const Bounds& bounds, std::uint64_t most_paths,
                                       std::uint64_t effort, smt::Solver& solver, Budget& budget) {
  const std::uint64_t last_step = budget.steps() + effort;
  Exploration counts;
  for (PathWalk paths(task, bounds, {}, solver, budget, nullptr, counts); !paths.is_done();) {
    paths.step();
    if (counts.completed + counts.cut > most_paths || budget.steps() > last_step) return std::nullopt;
  }
  return counts;
}

}  // namespace wp::testgen
