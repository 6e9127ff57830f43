// learn/walker.hpp: seeded random runs, which may make up the initial cells that they turn out to need.
#pragma once

#include <functional>

#include "program/flow_graph.hpp"
#include "symbolic/executor.hpp"

namespace wp::learn {

using symbolic::Path;
using symbolic::Pointer;

struct Run {
  // An initial pointer of which the precondition says nothing yet. A cell appears there on first use.
  struct Open {
    Pointer pointer{};
    Var origin;               // The variable from which it was reached,
    std::uint32_t depth = 0;  // and through how many cells.
  };
  Path path;
  std::vector<Open> open;
  std::vector<Open> needed;  // Those at which a cell appeared, in that order.
};

class Walker {
 public:
  // A run that seeks a fault takes any turn that leads straight to one, and the others avoid it.
  enum class Aim : std::uint8_t { fault, finish };
  // Is given each path that a step leads to, with the point that it came from and whether the run takes it.
  using Visit = std::function<void(PointId from, const Path& path, bool is_taken)>;

  // Both must outlive the walker.
  Walker(const symbolic::Executor& executor, const FlowGraph& graph) : executor_(executor), graph_(graph) {}

  static bool has_favourites(std::uint64_t seed) { return seed % 2 == 1; }  // Among the ways of each test.

  // The path is left running if it takes too long. With a model, it has that seed's favourites, and is
  // keener.
  void walk(Run& run, std::uint64_t seed, Aim aim, const Visit& visit,
            std::optional<std::uint64_t> model = std::nullopt) const;
  // Unfolds all that is folded. Says whether that worked.
  bool unfold(Path& path, std::uint64_t seed) const;

 private:
  class Dice;
  void supply_cell(Run& run) const;
  std::size_t choose(const std::vector<Path>& ways, PointId from, std::uint64_t steps, Dice& dice) const;

  const symbolic::Executor& executor_;
  const FlowGraph& graph_;
};

}  // namespace wp::learn
