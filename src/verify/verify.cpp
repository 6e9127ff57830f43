#include "verify/verify.hpp"

#include <new>

#include "shape/satisfiability.hpp"

namespace wp::verify {

Verdict verify(const Task& task, const Limits& limits, const Log& log) {
  Budget budget(limits.seconds, limits.memory_mib);
  return verify(task, budget, log);
}

Verdict verify(const Task& task, Budget& budget, const Log& log) {
  const auto start = Budget::Clock::now();
  const std::uint64_t steps_before = budget.steps();
  Verdict verdict;
  smt::Solver solver(budget);
  std::optional<search::Prover> prover;
  try {
    verdict.vacuous = shape::satisfiability(task.specification.precondition, task.definitions, solver,
                                            budget) == smt::Answer::unsatisfiable;
    prover.emplace(task, solver, budget, log);
    std::optional<kernel::Theorem> theorem;
    while (!theorem && prover->has_attempts_left()) {
      ++verdict.statistics.proof_attempts;
      theorem = prover->attempt();
    }
    if (theorem) {
      verdict.outcome = Proved{std::move(*theorem)};
    } else {
      verdict.outcome = Unknown{prover->obstacle().value_or(search::Obstacle{})};
    }
  } catch (const Exhausted& exhausted) {
    verdict.outcome = OutOfBudget{exhausted.resource(), prover ? prover->obstacle() : std::nullopt};
  } catch (const std::bad_alloc&) {
    verdict.outcome = OutOfBudget{Resource::memory};
  }
  if (prover && !std::holds_alternative<Proved>(verdict.outcome)) verdict.safety = prover->safety();
  verdict.statistics.proving_steps = budget.steps() - steps_before;
  verdict.statistics.seconds = std::chrono::duration<double>(Budget::Clock::now() - start).count();
  return verdict;
}

}  // namespace wp::verify
