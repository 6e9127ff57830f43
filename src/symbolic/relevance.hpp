// symbolic/relevance.hpp: what each live variable and each slot can still influence.
//
// A counter that only feeds itself is live, and makes every lap's state a new one. A search that compares
// states by what matters to it is not misled by that.
#pragma once

#include <cstdint>
#include <vector>

#include "program/liveness.hpp"

namespace wp::symbolic {

// Each includes those before it.
enum class Concern : std::uint8_t {
  course,  // The outcomes of `if`, `while` and `assume`, and the shape of the heap.
  checks,  // Assertions and divisors.
  postcondition,
};

// The part of a state that bears on a concern.
struct Focus {
  std::vector<Var> variables;                    // Sorted.
  std::vector<std::vector<bool>> ignored_slots;  // By record. Those past the end of either count.
  bool operator==(const Focus&) const = default;
};

class Relevance {
 public:
  Relevance(const Task& task, const Liveness& liveness, Budget& budget);  // The first two must outlive it.
  Focus at(PointId point, Concern concern) const;

 private:
  class Tracer;
  static constexpr Concern kNothing{UINT8_MAX};

  const Program& program_;
  const Liveness& liveness_;
  // The first concern on which each bears.
  std::vector<std::vector<Concern>> of_variables_;  // By point, then as in the liveness.
  std::vector<Concern> of_slots_;
};

}  // namespace wp::symbolic
