// symbolic/layout.hpp: where a program's paths meet, and where its loops begin an iteration.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "program/flow_graph.hpp"

namespace wp::symbolic {

// A loop is named by its position in Program::loops.
class Layout {
 public:
  explicit Layout(const Program& program);  // It must outlive this.

  bool is_join(PointId point) const { return graph_.is_join(point) || graph_.cycle_at(point) != nullptr; }
  bool is_in_a_loop(PointId point) const { return graph_.cycle_around(point) != nullptr; }
  std::optional<std::size_t> loop_headed_by(PointId point) const;
  // A run that never ends passes some head again and again: a loop's, or after those a procedure's entry.
  std::size_t heads() const { return program_.loops.size() + program_.procedures.size(); }
  std::optional<std::size_t> head_at(PointId point) const;
  PointId point_of(std::size_t head) const;
  std::optional<std::size_t> loop_tested_at(PointId point) const { return tests_[index(point)]; }
  // The loop whose body this edge enters from its condition.
  std::optional<std::size_t> iteration_begun(PointId from, PointId to) const;
  bool breaks_assumption(PointId point) const;  // It is the Stop of a failed `assume`.

 private:
  const Program& program_;
  FlowGraph graph_;
  std::vector<std::optional<std::uint32_t>> tests_;  // The loop to whose condition each point belongs.
};

inline bool contains(const Loop& loop, PointId point) { return loop.head <= point && point < loop.end; }

}  // namespace wp::symbolic
