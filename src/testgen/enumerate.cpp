#include "testgen/enumerate.hpp"

#include <algorithm>
#include <array>
#include <map>

#include "symbolic/layout.hpp"

namespace wp::testgen {

using symbolic::Executor;
using symbolic::Fate;
using symbolic::kCompletionEffort;
using symbolic::Layout;
using symbolic::Path;

namespace {

// For the postcondition, each path tries ever larger heaps for this long; the n-th also gets 1/n of the pool.
constexpr std::uint64_t kStepsPerEnding = 1'000;
constexpr std::uint64_t kPoolForEndings = 200'000;

// The cases that have made the same turns so far. They run together, so that each path is settled once.
struct Bundle {
  struct Turn {
    PointId point{};
    bool outcome = true;
  };
  std::vector<Path> cases;
  std::vector<std::uint64_t> laps;  // By loop: the iterations begun since it was entered.
  std::size_t turns = 0;            // How many were made before `last`.
  std::optional<Turn> last;
  bool is_cut = false;
  bool is_unsure = false;  // A case was dropped as undecided.
};

class Enumeration {
 public:
  using Use = std::function<void(const interpret::Replayed&)>;

  // Without `use`, paths are only counted, and some that are impossible count too.
  Enumeration(const Task& task, const Bounds& bounds, smt::Solver& solver, Budget& budget, const Use& use,
              Exploration& result)
      : executor_(task, solver, budget),
        program_(task.program),
        layout_(program_),
        bounds_(bounds),
        use_(use),
        result_(result) {
    executor_.follows_lucky_runs = true;
    result_ = {};
    result_.points.resize(program_.points.size());
    open_.push_back({executor_.start(), std::vector<std::uint64_t>(program_.loops.size())});
  }

  bool is_done() const { return open_.empty(); }

  // Runs one command for all the cases of a bundle.
  void step() {
    Bundle bundle = std::move(open_.back());
    open_.pop_back();
    turns_.resize(bundle.turns);
    if (bundle.last) turns_.push_back(*std::exchange(bundle.last, std::nullopt));
    bundle.turns = turns_.size();
    bundle.is_unsure =
        std::erase_if(bundle.cases, [](const Path& path) { return !path.is_feasible(); }) != 0 ||
        bundle.is_unsure;
    if (bundle.cases.empty() || bundle.is_cut) return end_early(bundle);
    const PointId from = bundle.cases.front().point;
    const Point& point = program_.at(from);
    if (layout_.breaks_assumption(from)) return;
    if (successors(point).empty()) return end(bundle, bundle.cases, from);

    std::array<std::vector<Path>, 2> moved;  // By whether they go to Point::otherwise.
    std::vector<Path> faulted;
    const bool branches = std::holds_alternative<command::Branch>(point.command);
    for (Path& path : run_command(std::move(bundle.cases), bundle.is_unsure)) {
      (path.fate == Fate::faulted ? faulted : moved.at(branches && !path.last_outcome ? 1 : 0))
          .push_back(std::move(path));
    }
    bundle.cases.clear();
    if (!faulted.empty()) end(bundle, faulted, from);
    if (bundle.is_unsure) ++result_.undecided;
    bundle.is_unsure = false;
    const auto go = [&](bool outcome) {
      Bundle next{std::move(moved.at(outcome ? 0 : 1)), bundle.laps, bundle.turns};
      if (next.cases.empty()) return;
      if (branches) next.last = {from, outcome};
      count_laps(next, from, outcome ? point.next : point.otherwise);
      open_.push_back(std::move(next));
    };
    // Short paths first: a loop is left before it is entered again.
    const bool first = !layout_.loop_tested_at(from);
    go(!first);
    go(first);
  }

 private:
  // A command may expose this many cells while it looks for the one that it needs.
  std::uint64_t most_exposed() const {
    return std::min<std::uint64_t>(bounds_.iterations, UINT32_MAX) +
           std::min<std::uint64_t>(bounds_.cells, UINT32_MAX);
  }

  std::vector<Path> run_command(std::vector<Path> cases, bool& is_unsure) {
    std::vector<Path> results;
    for (Path& start : cases) {
      const std::uint64_t steps = start.steps;
      const std::size_t most_cells = start.input_cells + most_exposed();
      const std::size_t most_unfoldings = start.unfoldings + start.folded.size() +
                                          (most_exposed() + 1) * (executor_.task.definitions.size() + 1);
      const std::uint64_t last_step = executor_.budget.steps() + kCompletionEffort;
      const std::size_t unfoldings = start.unfoldings;
      std::vector<Path> open;
      open.push_back(std::move(start));
      for (std::size_t at = 0; at < open.size(); ++at) {
        Path path = std::move(open[at]);
        if (path.fate == Fate::impossible) continue;
        if (path.steps != steps || path.fate == Fate::faulted) {
          results.push_back(std::move(path));
        } else if (path.fate == Fate::undecided) {
          is_unsure = true;
        } else if (path.unfoldings > unfoldings + 1 &&
                   (path.input_cells > most_cells || path.unfoldings > most_unfoldings ||
                    executor_.budget.steps() > last_step)) {
          result_.omits_heaps = true;
        } else {
          executor_.step(path, open);
          open.push_back(std::move(path));
        }
      }
    }
    std::ranges::stable_sort(results, {}, &Path::input_cells);
    return results;
  }

  void count_laps(Bundle& bundle, PointId from, PointId to) const {
    if (const auto loop = layout_.iteration_begun(from, to))
      bundle.is_cut = bundle.laps[*loop]++ >= bounds_.iterations;
    if (const auto loop = layout_.loop_headed_by(to); loop && to > from) bundle.laps[*loop] = 0;
  }

  void end_early(Bundle& bundle) {
    for (Path& path : bundle.cases) {
      if (use_) executor_.unfolder.complete(path, kCompletionEffort);
      bundle.is_unsure = bundle.is_unsure || path.fate == Fate::undecided;
      if (!path.is_feasible()) continue;
      ++result_.cut;
      if (use_) cover(path.steps);
      return;
    }
    if (bundle.is_unsure) ++result_.undecided;
  }

  // The cases have faulted, or stand at a command that ends the run.
  void end(const Bundle& bundle, std::vector<Path>& cases, PointId point) {
    if (!use_) {
      ++result_.completed;
      return;
    }
    bool is_unsure = bundle.is_unsure;
    const bool is_checked =
        executor_.task.specification.postcondition && index(point) + 1 == program_.points.size();
    std::optional<interpret::Replayed> run = is_checked ? violation(cases, is_unsure) : std::nullopt;
    const bool may_violate = is_checked && is_unsure;
    for (Path& path : cases) {
      if (run) break;
      if (path.fate == Fate::running) executor_.unfolder.complete(path, kCompletionEffort);
      std::vector<Path> unused;
      if (path.fate == Fate::running) executor_.step(path, unused);
      run = executor_.replayed(std::move(path));
      is_unsure =
          is_unsure || path.fate == Fate::undecided;  // NOLINT(bugprone-use-after-move): it sets the fate.
    }
    if (run ? may_violate && !run->fault() : is_unsure) ++result_.undecided;
    if (run) record(*run);
  }

  std::optional<interpret::Replayed> violation(const std::vector<Path>& cases, bool& is_unsure) {
    const std::uint64_t last_step = executor_.budget.steps() + kStepsPerEnding + kPoolForEndings / ++endings_;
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

  void record(const interpret::Replayed& run) {
    use_(run);
    ++result_.completed;
    if (run.fault()) ++result_.faults;
    cover(run.witness().steps + 1);
  }

  // Marks so many points of the path at hand.
  void cover(std::uint64_t points) {
    executor_.budget.spend(points / 64);
    auto turn = turns_.begin();
    for (PointId at{}; points-- > 0;) {
      Exploration::Reach& reach = result_.points[index(at)];
      reach.reached = true;
      const bool turns = turn != turns_.end() && turn->point == at;
      const bool outcome = !turns || turn++->outcome;
      if (turns) (outcome ? reach.held : reach.failed) = true;
      at = outcome ? program_.at(at).next : program_.at(at).otherwise;
    }
  }

  Executor executor_;
  const Program& program_;
  Layout layout_;
  Bounds bounds_;
  const Use& use_;
  Exploration& result_;
  std::vector<Bundle> open_;
  std::vector<Bundle::Turn> turns_;  // Of the bundle at hand.
  std::uint64_t endings_ = 0;
};

}  // namespace

void enumerate_paths(const Task& task, const Bounds& bounds, smt::Solver& solver, Budget& budget,
                     const std::function<void(const interpret::Replayed&)>& use, Exploration& result) {
  for (Enumeration paths(task, bounds, solver, budget, use, result); !paths.is_done();) paths.step();
}

std::optional<Exploration> count_paths(const Task& task, const Bounds& bounds, std::uint64_t most_paths,
                                       std::uint64_t effort, smt::Solver& solver, Budget& budget) {
  const Enumeration::Use nobody;
  const std::uint64_t last_step = budget.steps() + effort;
  Exploration counts;
  for (Enumeration paths(task, bounds, solver, budget, nobody, counts); !paths.is_done();) {
    paths.step();
    if (counts.completed + counts.cut > most_paths || budget.steps() > last_step) return std::nullopt;
  }
  return counts;
}

}  // namespace wp::testgen
