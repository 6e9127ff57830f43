#include "synth/synthesize.hpp"

#include <algorithm>
#include <new>
#include <utility>

#include "program/call_graph.hpp"
#include "support/tuning.hpp"
#include "syntax/checked.hpp"
#include "synth/search.hpp"

namespace wp::synth {
namespace {

class Synthesis {
 public:
  Synthesis(const Problem& problem, Budget& budget, const std::function<void(const Statistics&)>& progress,
            const Log& log)
      : problem_(&problem), budget_(&budget), progress_(&progress), log_(&log), solver_(budget) {}

  Result run() {
    try {
      read_sketches();
      solve();
    } catch (const Exhausted& exhausted) {
      stop(exhausted.resource());
    } catch (const std::bad_alloc&) {
      stop(Resource::memory);
    }
    return std::move(result_);
  }

 private:
  void stop(Resource resource) {
    if (result_.kind == Result::Kind::solved) return;
    result_.kind = resource == Resource::time ? Result::Kind::out_of_time : Result::Kind::out_of_memory;
  }

  // A filling may decide a sort that the sketch leaves open, so there is one sketch for each way to do so.
  void read_sketches() {
    const syntax::Module plain(problem_->sketch, problem_->definitions);
    result_.forms = forms_of(plain);
    const std::size_t undecided = plain.checked().undecided_sorts;
    all_sorts_tried_ = undecided <= tuning::synth::kMostUndecidedSorts;
    const std::uint64_t count = std::uint64_t{1} << std::min(undecided, tuning::synth::kMostUndecidedSorts);
    const std::uint64_t likeliest = plain.checked().fields.empty() ? UINT64_MAX : 0;
    for (std::uint64_t turn = 0; turn < count; ++turn) {
      const std::uint64_t integers = likeliest ^ (turn % 2 == 0 ? turn / 2 : ~(turn / 2));
      const syntax::Module module(problem_->sketch, problem_->definitions, integers);
      sketches_.push_back(make_sketch(module, module.claims(problem_->only, problem_->procedure),
                                      problem_->property, *budget_));
    }
    result_.unreached = sketches_.front().unreached;
    if (!result_.unreached.empty() && !problem_->only && !problem_->procedure) {
      throw InputError(
          {result_.unreached.front(), "no claim reaches this hole, so nothing says how to fill it",
           "call its procedure, or give that a contract"},
          *plain.sources());
    }
  }

  void solve() {
    Judge judge(*problem_, false, result_.statistics, *budget_, *log_);
    Finding finding;
    try {
      finding = widen(judge, UINT64_MAX);
    } catch (const Exhausted&) {
      result_.program = judge.undecided();
      throw;
    }
    if (!finding.solution) {
      result_.program = judge.undecided();
      if (!result_.program && !finding.gave_up && all_sorts_tried_) result_.kind = Result::Kind::no_solution;
      return;
    }
    result_.kind = Result::Kind::solved;
    result_.program = std::move(finding.solution);
    for (const std::size_t position : judge.vacuous()) {
      result_.vacuous.push_back(sketches_.front().tasks[position].specification.precondition_span);
    }
    result_.terminates = std::ranges::all_of(sketches_.front().tasks, [&](const Task& task) {
      return judge.demands_termination(task) || (task.program.loops.empty() && !recurses(task.program));
    });
    if (!result_.terminates) prefer_terminating();
  }

  // A loop that spins for ever is safe and meets any postcondition, but it is rarely what the user is after.
  void prefer_terminating() {
    Judge strict(*problem_, true, result_.statistics, *budget_, *log_);
    std::optional<Filled> better = result_.program;
    if (!strict.accepts(better.value()))
      better = widen(strict, budget_->steps() + tuning::synth::kStepsToFindTerminating).solution;
    result_.terminates = better.has_value();
    if (better) result_.program = std::move(better);
  }

  // Searches again and again, each time through more of what the last search left out.
  Finding widen(Judge& judge, std::uint64_t last_step) {
    const Tools tools{&judge, &solver_, budget_, &result_.statistics, progress_};
    std::vector<const Sketch*> open;
    for (const Sketch& sketch : sketches_) open.push_back(&sketch);
    bool gave_up = false;
    for (Reach reach{.last_step = last_step}; !open.empty();) {
      bool more_constants = false;
      bool deeper = false;
      for (const Sketch* sketch : std::exchange(open, {})) {
        Finding finding = search_fillings(*sketch, reach, tools);
        if (finding.solution) return finding;
        more_constants = more_constants || finding.too_many_constants;
        deeper = deeper || finding.too_deep;
        gave_up = gave_up || finding.gave_up;
        if (finding.too_many_constants || finding.too_deep || finding.too_costly) open.push_back(sketch);
      }
      if (more_constants) {
        reach.constants = std::max<std::size_t>(1, 2 * reach.constants);
        continue;
      }
      // There may be no end to the depth, so the rest cannot wait for it.
      if (!deeper || reach.tries >= tuning::synth::kTriesBeforeCostly) {
        reach.costly = true;
        std::optional<Filled> solution = last_step == UINT64_MAX ? judge.reconsider() : std::nullopt;
        if (solution) return {std::move(solution)};
      }
      if (deeper) {
        reach.laps = std::min(4 * reach.laps, SIZE_MAX / 4);
        reach.tries = std::min(2 * reach.tries, SIZE_MAX / 2);
      }
    }
    return {.gave_up = gave_up};
  }

  const Problem* problem_;
  Budget* budget_;
  const std::function<void(const Statistics&)>* progress_;
  const Log* log_;
  smt::Solver solver_;
  std::vector<Sketch> sketches_;
  bool all_sorts_tried_ = true;
  Result result_;
};

}  // namespace

Result synthesize(const Problem& problem, Budget& budget,
                  const std::function<void(const Statistics&)>& progress, const Log& log) {
  return Synthesis(problem, budget, progress, log).run();
}

}  // namespace wp::synth
