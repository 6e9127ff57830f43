// program/flow_graph.hpp: the loops, joins and blocks of a program, found from its edges alone.
//
// The points that a run can reach, in the main part and then in each procedure, are put in a weak topological
// order (Bourdoncle, 1993): every edge leads forward, or back to the head of a cycle around it, and the
// points of a cycle stand together. Where the edges leave a choice, the lower point comes first.
#pragma once

#include <map>
#include <span>
#include <vector>

#include "program/program.hpp"

namespace wp {

class FlowGraph {
 public:
  using Rank = std::uint32_t;  // A position in order().
  static constexpr Rank kUnreachable = UINT32_MAX;

  struct Range {
    Rank begin = 0;
    Rank end = 0;
    bool contains(Rank rank) const { return begin <= rank && rank < end; }
  };

  explicit FlowGraph(const Program& program);

  std::span<const PointId> order() const { return order_; }
  std::span<const PointId> points(Range range) const {
    return order().subspan(range.begin, range.end - range.begin);
  }
  Rank rank(PointId point) const { return places_[index(point)].rank; }

  // Each starts with its head, and holds the points from which a run can come back to it. So the commands
  // before a `break` are outside, and a `while` whose body always leaves is no cycle. Sorted by head's rank.
  std::span<const Range> cycles() const { return cycles_; }
  const Range* cycle_at(PointId head) const;       // Null if the point heads none.
  const Range* cycle_around(PointId point) const;  // The innermost, or null.
  bool is_join(PointId point) const { return places_[index(point)].forward_edges > 1; }

  // The order, cut wherever every run that goes on passes one point, outside all cycles. An edge out of a
  // block leads to the start of the next, or to the Exit, which is in none.
  // Each procedure has its own, and its Return stands for the Exit.
  std::span<const Range> blocks(PointId entry = {}) const { return routine_at(entry).blocks; }
  Range range_from(PointId entry) const {
    return routine_at(entry).range;
  }  // The whole procedure or main part.

 private:
  static constexpr std::uint32_t kNoCycle = UINT32_MAX;
  struct Place {
    Rank rank = kUnreachable;
    std::uint32_t cycle = kNoCycle;
    std::uint32_t forward_edges = 0;
  };

  struct Routine {
    Range range;
    std::vector<Range> blocks;
  };

  const Routine& routine_at(PointId entry) const { return routines_.at(entry); }
  void add_routine(const Program& program, PointId entry);
  void arrange(const Program& program, const std::vector<PointId>& points, PointId entry,
               std::uint32_t cycle);
  std::vector<Range> cut_into_blocks(const Program& program, Range range) const;

  std::vector<Place> places_;
  std::vector<PointId> order_;
  std::vector<Range> cycles_;
  std::map<PointId, Routine> routines_;  // By entry.
};

}  // namespace wp
