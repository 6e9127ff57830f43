// symbolic/layout.hpp: where a program's paths meet, and where its loops begin an iteration.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "program/program.hpp"

namespace wp::symbolic {

// A loop is named by its position in Program::loops.
class Layout {
 public:
  explicit Layout(const Program& program);  // It must outlive this.

  bool is_join(PointId point) const { return places_[index(point)].entries > 1; }
  bool is_in_a_loop(PointId point) const { return places_[index(point)].is_in_a_loop; }
  std::optional<std::size_t> loop_headed_by(PointId point) const;
  std::optional<std::size_t> loop_tested_at(PointId point) const { return places_[index(point)].tests; }
  // The loop whose body this edge enters from its condition.
  std::optional<std::size_t> iteration_begun(PointId from, PointId to) const;
  bool breaks_assumption(PointId point) const;  // It is the Stop of a failed `assume`.

 private:
  struct Place {
    std::uint32_t entries = 0;
    bool is_in_a_loop = false;
    std::optional<std::uint32_t> tests;  // The loop to whose condition the point belongs.
  };
  const Program& program_;
  std::vector<Place> places_;
};

inline bool contains(const Loop& loop, PointId point) { return loop.head <= point && point < loop.end; }

}  // namespace wp::symbolic
