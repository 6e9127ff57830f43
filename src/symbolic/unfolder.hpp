// symbolic/unfolder.hpp: turns a formula into paths, and unfolds their predicates.
//
// Every split is exhaustive, and lists its smallest case first.
#pragma once

#include <optional>
#include <vector>

#include "program/task.hpp"
#include "symbolic/path.hpp"

namespace wp::symbolic {

class Unfolder {
 public:
  // What becomes of the atom `true`: any number of further cells, or only the mark Path::partial.
  enum class Rest : std::uint8_t { cells, mark };

  // The task, the solver and the budget must outlive it.
  Unfolder(const Task& task, Rest rest, smt::Solver& solver, Budget& budget);

  // One path for each disjunct that may hold, at point 0. Variables that are neither in the formula nor among
  // `inputs` start as nil or 0.
  std::vector<Path> open(const Formula& formula, std::span<const Var> inputs) const;

  // How much a predicate can say about one of its arguments.
  enum class Grip : std::uint8_t { none, may_equate, may_allocate };
  // The position in `folded` of the instance with the firmest grip on the pointer, if that is at least
  // `least`.
  std::optional<std::size_t> holder(const Path& path, Pointer pointer, Grip least) const;

  // The path becomes the first case, or impossible; the other cases join `forks`.
  void unfold(Path& path, std::size_t position, std::vector<Path>& forks) const;

  // Unfolds all that is left, to few cells. The path becomes undecided if `effort` steps do not suffice.
  void complete(Path& path, std::uint64_t effort) const;

  // All the ways to unfold these paths to at most `most_cells` cells. Throws TooLarge past `effort` steps.
  struct Shapes {
    std::vector<Path> paths;
    bool larger_exist = false;     // Or may.
    std::vector<Path> unfinished;  // They are undecided, or need more than `most_unfoldings`.
    std::uint64_t most_unfoldings = 0;
  };
  Shapes shapes(std::vector<Path> paths, std::size_t most_cells, std::uint64_t least_unfoldings,
                std::uint64_t effort) const;

 private:
  void conjoin(Path& path, const Heap& heap, std::span<const Term> parameters) const;
  std::size_t fewest(const Heap& heap) const;
  void find_grips();
  bool is_contradictory(const Path& path) const;  // By its pointers alone.

  const Program& program_;
  Rest rest_;
  smt::Solver& solver_;
  Budget& budget_;
  Definitions definitions_;  // Rules sorted by size. The last predicate stands for `true`.
  std::vector<std::size_t> fewest_;
  std::vector<std::vector<Grip>> grips_;
};

}  // namespace wp::symbolic
