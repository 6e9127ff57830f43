#include "invariant/shorten.hpp"

#include <algorithm>
#include <new>

#include "invariant/cases.hpp"
#include "invariant/weakenings.hpp"
#include "render/loops/loops.hpp"
#include "search/prover.hpp"

namespace wp::invariant {
namespace {

constexpr std::uint64_t kMostSteps = 2'000'000;  // For all the loops together.
// A proof with hints is seldom twice as long as the first, and each wrong hint costs all that it is allowed.
constexpr std::uint64_t kLeastStepsOfATry = 5'000;
// A fact may be needed only to prove another, and is free to go in the round after that one has.
constexpr int kRounds = 3;

std::vector<Formula> invariants_of(const Task& task, const kernel::Theorem& theorem) {
  std::vector<Formula> invariants;
  for (render::LoopAccount& loop : render::explanation_of(task, theorem).loops)
    invariants.push_back(std::move(loop.formula));
  return invariants;
}

class Shortener {
 public:
  Shortener(const Task& task, const kernel::Theorem& first, verify::Verdict& verdict, Budget& budget)
      : task_(task),
        first_(first),
        best_(verdict.concise),
        budget_(budget),
        solver_(budget),
        effort_(kLeastStepsOfATry + 2 * verdict.statistics.proving_steps),
        end_(budget.steps() + kMostSteps) {}

  // In source order, since a weaker invariant weakens those after and within it. Those have no hint yet, so
  // each new proof infers them afresh.
  void run() {
    std::vector<Formula> invariants = invariants_of(task_, theorem());
    for (std::size_t loop = 0; loop < invariants.size() && budget_.steps() < end_; ++loop) {
      if (task_.program.loops[loop].invariant || invariants[loop].empty()) continue;
      std::size_t cases_left = 0;
      for (const Formula& later : std::span(invariants).subspan(loop)) cases_left += later.size();
      const std::uint64_t share = (end_ - budget_.steps()) * invariants[loop].size() / cases_left;
      if (shorten_loop(loop, invariants[loop], budget_.steps() + share))
        invariants = invariants_of(task_, theorem());
    }
  }

 private:
  const kernel::Theorem& theorem() const { return best_ ? *best_ : first_; }

  bool shorten_loop(std::size_t loop, const Formula& original, std::uint64_t end) {
    Task hinted = theorem().claim();
    hinted.definitions = theorem().proof().definitions;
    budget_.spend(hinted.program.points.size());
    Cases cases(hinted, hinted.program.loops[loop], budget_);
    Formula current = original;
    std::vector<Formula> refused;
    bool gains = true;
    for (int round = 0; round < kRounds && std::exchange(gains, false); ++round) {
      for (const Weakening& weakening : weakenings(current, cases)) {
        if (budget_.steps() >= end) break;
        std::optional<Formula> candidate = weakening(current);
        if (!candidate) continue;
        candidate = cases.merged(*candidate);
        if (size_of(*candidate) >= size_of(current) || std::ranges::count(refused, *candidate) > 0) continue;
        if (try_hint(hinted, loop, *candidate)) {
          current = std::move(*candidate);
          gains = true;
        } else {
          refused.push_back(std::move(*candidate));
        }
      }
    }
    return current != original;
  }

  // The program is known to be correct, so there is no hunt for a counterexample.
  bool try_hint(Task hinted, std::size_t loop, const Formula& candidate) {
    hinted.program.loops[loop].invariant = closed(candidate);
    const Log silent;
    search::Prover prover(hinted, solver_, budget_, silent);
    for (const std::uint64_t end = budget_.steps() + effort_;
         prover.has_attempts_left() && budget_.steps() < end;) {
      if (std::optional<kernel::Theorem> proved = prover.attempt()) {
        best_ = std::move(proved);
        return true;
      }
    }
    return false;
  }

  const Task& task_;
  const kernel::Theorem& first_;
  std::optional<kernel::Theorem>& best_;
  Budget& budget_;
  smt::Solver solver_;
  std::uint64_t effort_;
  std::uint64_t end_;  // In the budget's steps.
};

}  // namespace

void shorten(const Task& task, verify::Verdict& verdict, Budget& budget) {
  const auto* proved = std::get_if<verify::Proved>(&verdict.outcome);
  if (proved == nullptr && !verdict.safety) return;
  try {
    Shortener(task, proved != nullptr ? proved->theorem : verdict.safety.value(), verdict, budget).run();
  } catch (const Exhausted&) {
    return;  // The verdict stands, with the invariants that we have.
  } catch (const std::bad_alloc&) {
    return;
  }
}

}  // namespace wp::invariant
