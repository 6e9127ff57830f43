// learn/sample.hpp: one heap as the learner sees it: a graph of cells, with integers reduced to the outcomes
// of the program's own tests.
#pragma once

#include <map>

#include "learn/tests.hpp"
#include "support/tuning.hpp"

namespace wp::learn {

struct Value {
  enum class Kind : std::uint8_t {
    unknown,  // Nothing has looked at it.
    nil,
    cell,
    dangling,
    number,
  };
  Kind kind = Kind::unknown;
  std::uint32_t id = 0;  // A position in Sample::cells, a name for the dangling value, or the outcomes.
  auto operator<=>(const Value&) const = default;
};

struct Sample {
  struct Cell {
    RecordId record{};
    boost::container::small_vector<Value, 4> slots;
    bool is_named = false;
    std::size_t pointers_in = 0;

    // Such as the one leaf of a whole tree. No cell owns it.
    bool is_sentinel() const { return is_named && pointers_in >= tuning::learn::kPointersToSentinel; }
  };
  std::vector<Cell> cells;  // Those that the variables reach, depth first.
  std::vector<std::pair<Var, std::uint32_t>> roots;
  std::size_t run = 0;  // Samples of one run repeat one another.
};

// The present heap, from these variables.
Sample present_heap(const Path& path, std::span<const Var> named, const Tests& tests);
// The cells of the initial heap that the run has seen, as they were at the start.
Sample footprint(const Path& path, std::span<const Var> named, const Tests& tests);

}  // namespace wp::learn
