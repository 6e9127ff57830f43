// symbolic/executor.hpp: the symbolic executor: one command on one path, with no abstraction.
//
// The refuter, the test generator and the synthesiser differ only in which path they take next:
//
//   for (std::vector<Path> open = executor.start(); !open.empty();) {
//     Path path = std::move(open.back());
//     open.pop_back();
//     while (path.fate == Fate::running) executor.step(path, open);
//     if (const auto run = executor.replayed(std::move(path))) use(*run);
//   }
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "interpret/replay.hpp"
#include "program/liveness.hpp"
#include "symbolic/unfolder.hpp"

namespace wp::symbolic {

class Executor {
 public:
  // All three must outlive it.
  Executor(const Task& task, smt::Solver& solver, Budget& budget);

  // A dereference of a pointer that may dangle is a fault. Also follow the runs in which it happens not to.
  bool follows_lucky_runs = false;
  bool checks_postcondition = true;  // And assertions about the heap.

  // The paths that the precondition allows, smallest heap first.
  std::vector<Path> start() const;
  // The path that starts in exactly this state, except that the integer variables in `unknown` hold the
  // symbols 0, 1, ... in that order. With `unknown_slots`, further symbols fill the integer slots.
  Path start_in(const interpret::State& state, std::span<const Var> unknown = {},
                bool unknown_slots = false) const;

  // Runs the command of a running path, or else splits it into cases that are nearer to running it; then
  // Path::steps stays. The path becomes one of the results, and the others join `forks`, whatever their fate.
  void step(Path& path, std::vector<Path>& forks) const { step(path, task.program.at(path.point), forks); }
  // The same for a command that need not be the program's, such as the filling of a hole.
  void step(Path& path, const Point& point, std::vector<Path>& forks) const;

  bool has_lost_cell(const Path& path) const;  // And the task tracks cells.

  // A run that ends as this finished or faulted path does, confirmed by the interpreter. It is empty if none
  // was found, and the fate then says whether there is none.
  std::optional<interpret::Replayed> replayed(Path&& path) const;
  // The witness with its ending filled in, if it is a fault, and then replayed.
  std::optional<interpret::Replayed> replayed(interpret::Witness witness) const;

  const Task& task;
  smt::Solver& solver;
  Budget& budget;
  const Liveness liveness;
  const Unfolder unfolder;
};

}  // namespace wp::symbolic
