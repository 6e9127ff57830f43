// A best-first search that follows each state once. Cells cost the most, so small heaps come first; laps and
// departures from the first case of a split cost a little, so that no part of the tree can starve the rest.
// Dives, merged queries and guesses at endless runs each get a share of the steps.
#include "refute/refuter.hpp"

#include <algorithm>
#include <map>
#include <unordered_map>

#include "divergence/hunt.hpp"
#include "merge/merged_query.hpp"
#include "refute/dive.hpp"
#include "support/hash.hpp"

namespace wp::refute {

using divergence::DivergenceHunt;
using divergence::kNoVisit;
using divergence::VisitId;
using linear::TooLarge;
using merge::MergedQuery;
using symbolic::Bounds;
using symbolic::Fate;
using symbolic::Fingerprint;

namespace {

constexpr std::uint64_t kCellCost = 4;
constexpr std::uint64_t kLapCost = 2;
constexpr std::uint64_t kStepsPerTurn = 512;  // A path that runs this long without a split pays 1.

constexpr std::uint64_t kStepsBeforeGuessing = 2'000;
constexpr std::uint64_t kStepsBeforeDiving = 4'000;
constexpr std::uint64_t kStepsBeforeMerging = 40'000;
constexpr std::size_t kPathsBeforeMerging = 200;
constexpr std::uint64_t kLeastShrinkingSteps = 3'000;
constexpr std::uint64_t kMostShrinkingSteps = 60'000;

struct Lead {
  Path path;
  std::uint64_t cost = 0;
  VisitId visit = kNoVisit;
  std::uint64_t noted_at = UINT64_MAX;  // Its steps when it was last compared with other paths.
  bool split_since_join = true;
  bool split_since_head = false;
};

}  // namespace

class Refuter::Search {
 public:
  Search(const Task& task, smt::Solver& solver, Budget& budget, const Log& log, Manner manner)
      : manner_(manner),
        executor_(task, solver, budget),
        budget_(budget),
        log_(log),
        layout_(task.program),
        starts_(executor_.start()),
        on_lasso_(task.program.points.size()),
        hunt(executor_) {
    for (Path& start : starts_) start.integers.uses_solver = manner == Manner::thorough;
    start_over();
  }

  void run(std::uint64_t steps) {
    mark_ = budget_.steps();
    const bool had_endless = hunt.found().has_value();
    for (const std::uint64_t last = spent + steps; !is_done() && spent < last;) {
      work();
      if (!fault && !had_endless && hunt.found()) return;
    }
    const std::uint64_t last = spent + std::clamp(spent, kLeastShrinkingSteps, kMostShrinkingSteps);
    while (fault && !open_.empty() && spent < last) work();
  }

  bool is_done() const {
    return fault || (is_safe_ && hunt.found()) || (open_.empty() && !(hunts() && hunt.has_suspects()));
  }

  void assume_safe() {
    is_safe_ = true;
    executor_.checks_postcondition = false;
  }

  void suspect(std::span<const PointId> points) {
    on_lasso_.assign(on_lasso_.size(), false);
    for (const PointId point : points) on_lasso_[index(point)] = true;
  }

 private:
  bool hunts() const {
    return manner_ == Manner::thorough && executor_.task.property == Property::termination && !hunt.found() &&
           !fault;
  }
  bool may_guess() const { return hunt.steps_guessing() <= kStepsBeforeGuessing + spent / 2; }
  std::size_t most_cells() const { return fault ? fault->witness().initial.heap.size() - 1 : SIZE_MAX; }

  void start_over() {
    seen_.clear();
    for (auto start = starts_.rbegin(); start != starts_.rend(); ++start) {
      budget_.spend(start->weight());
      push({*start, kCellCost * (start->input_cells - starts_.front().input_cells)});
      ++heaps;
    }
  }

  void push(Lead lead) {
    ++waiting_;
    open_[lead.cost].push_back(std::move(lead));
  }

  Lead pop() {
    --waiting_;
    std::vector<Lead>& cheapest = open_.begin()->second;
    Lead lead = std::move(cheapest.back());
    cheapest.pop_back();
    if (cheapest.empty()) open_.erase(open_.begin());
    return lead;
  }

  void work() {
    if (hunts() && hunt.has_suspects() && (open_.empty() || (spent >= kStepsBeforeGuessing && may_guess()))) {
      hunt.examine_a_suspect(on_lasso_);
    } else if (!is_safe_ && !fault && spent >= next_merge_ && waiting_ >= kPathsBeforeMerging) {
      merge();
    } else if (!is_safe_ && spent >= kStepsBeforeDiving + 4 * steps_diving_) {
      const std::uint64_t start = budget_.steps();
      if (auto path = dive(executor_, layout_, starts_, {++dives_, spent / 8, most_cells()}))
        report(std::move(*path));
      steps_diving_ += 1 + budget_.steps() - start;
    } else {
      follow(pop());
    }
    if (fault && fault->witness().initial.heap.size() <= starts_.front().input_cells) open_.clear();
    // Garbage can make a path impossible, and so hide a path that differed from it only in its garbage.
    const bool may_hide = met_impossible_fault_ || (hunts() && hunt.met_impossible_run());
    if (open_.empty() && !fault && may_hide && !std::exchange(compares_garbage_, true)) start_over();
    budget_.spend();
    spent += budget_.steps() - mark_;
    mark_ = budget_.steps();
  }

  void follow(Lead lead) {
    Path& path = lead.path;
    std::vector<Path> forks;
    for (const std::uint64_t last = budget_.steps() + kStepsPerTurn; path.fate == Fate::running;) {
      if (path.input_cells > most_cells()) return;
      if (lead.noted_at != path.steps && !arrive(lead)) return;
      const bool is_spent = budget_.steps() > last;
      if (is_spent) ++lead.cost;
      if (is_spent || (!open_.empty() && open_.begin()->first < lead.cost)) return push(std::move(lead));
      const std::size_t unfoldings = path.unfoldings;
      executor_.step(path, forks);
      if (!forks.empty()) lead.split_since_join = lead.split_since_head = true;
      for (Path& fork : forks) {
        if (fork.unfoldings != unfoldings) ++heaps;
        const std::uint64_t cells = fork.input_cells - std::min(fork.input_cells, path.input_cells);
        const bool joins_lasso = on_lasso_[index(fork.point)] && !on_lasso_[index(path.point)];
        const std::uint64_t cost = lead.cost + kCellCost * cells + (joins_lasso ? 0 : 1);
        if (fork.is_feasible()) push({std::move(fork), cost, lead.visit, lead.noted_at, true, true});
      }
      forks.clear();
    }
    if (path.fate == Fate::faulted) report(std::move(path));
  }

  // The path has just come to its point. Says whether it is worth following.
  bool arrive(Lead& lead) {
    const Path& path = lead.path;
    lead.noted_at = path.steps;
    const std::optional<std::size_t> loop = layout_.loop_headed_by(path.point);
    if (!loop && !(layout_.is_join(path.point) && lead.split_since_join)) return true;
    lead.split_since_join = false;
    const bool with_garbage =
        compares_garbage_ || (executor_.checks_postcondition && executor_.task.specification.postcondition);
    Fingerprint print = fingerprint(path, executor_.liveness.at(path.point), with_garbage, budget_);
    // Laps from different states must each get back to a head, or the hunt would miss a cycle.
    const bool is_mid_lap = !loop && hunts() && layout_.is_in_a_loop(path.point);
    const std::uint64_t key = is_mid_lap ? mixed(print.whole, hunt.origin(path, lead.visit)) : print.whole;
    const auto [entry, is_new] = seen_.emplace(key, path.input_cells);
    if (loop && hunts()) {
      try {
        lead.visit = hunt.note(path, *loop, std::move(print), lead.visit, may_guess());
      } catch (const TooLarge&) {
        return false;
      }
    }
    if (loop && std::exchange(lead.split_since_head, false))
      lead.cost += on_lasso_[index(path.point)] ? 1 : kLapCost;
    if (!is_new && entry->second <= path.input_cells) return false;
    entry->second = path.input_cells;
    return true;
  }

  void report(Path path) {
    if (path.input_cells > most_cells()) return;
    std::optional<interpret::Replayed> run = executor_.replayed(std::move(path));
    met_impossible_fault_ = met_impossible_fault_ || !run;
    if (!run || run->witness().initial.heap.size() > most_cells()) return;
    fault = std::move(run);
    if (log_)
      log_("refuter: a fault on " + std::to_string(fault->witness().initial.heap.size()) + " initial cells");
  }

  // Pointer programs do without it, so that they never wait for the solver to start.
  void merge() {
    next_merge_ = UINT64_MAX;
    if (std::ranges::find(executor_.task.program.sorts, Sort::integer) == executor_.task.program.sorts.end())
      return;
    if (log_)
      log_("refuter: merging paths, up to " + std::to_string(merge_bounds_.iterations) + " iterations");
    try {
      const MergedQuery query(executor_, merge_bounds_, spent);
      const MergedQuery::Answer answer = query.find_fault(4 * spent);
      fault = answer.fault;
      if (answer.is_decided && !query.covers_everything()) next_merge_ = 2 * spent;
      merge_bounds_ = {2 * merge_bounds_.iterations, merge_bounds_.cells + 1};
    } catch (const TooLarge&) {
      next_merge_ = 4 * spent;
    }
  }

  Manner manner_;
  Executor executor_;
  Budget& budget_;
  const Log& log_;
  Layout layout_;
  std::vector<Path> starts_;
  std::vector<bool> on_lasso_;  // By point.

  std::map<std::uint64_t, std::vector<Lead>> open_;  // By cost.
  std::size_t waiting_ = 0;
  std::unordered_map<std::uint64_t, std::size_t> seen_;  // The fewest initial cells that led to a state.
  bool is_safe_ = false;
  bool met_impossible_fault_ = false;
  bool compares_garbage_ = false;

  std::uint64_t mark_ = 0;
  std::uint64_t dives_ = 0;
  std::uint64_t steps_diving_ = 0;
  std::uint64_t next_merge_ = kStepsBeforeMerging;
  Bounds merge_bounds_{2, 2};

 public:
  DivergenceHunt hunt;
  std::optional<interpret::Replayed> fault;
  std::uint64_t spent = 0;
  std::uint64_t heaps = 0;
};

Refuter::Refuter(const Task& task, smt::Solver& solver, Budget& budget, const Log& log, Manner manner)
    : search_(std::make_unique<Search>(task, solver, budget, log, manner)) {}

Refuter::~Refuter() = default;

void Refuter::run(std::uint64_t steps) { search_->run(steps); }
bool Refuter::is_done() const { return search_->is_done(); }
void Refuter::assume_safe() { search_->assume_safe(); }
void Refuter::suspect(std::span<const PointId> points) { search_->suspect(points); }
const std::optional<interpret::Replayed>& Refuter::fault() const { return search_->fault; }
const std::optional<interpret::Replayed>& Refuter::endless() const { return search_->hunt.found(); }
std::uint64_t Refuter::steps() const { return search_->spent; }
std::uint64_t Refuter::heaps_tried() const { return search_->heaps; }

}  // namespace wp::refute
