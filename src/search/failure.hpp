// search/failure.hpp: why an attempt ended without a proof.
#pragma once

#include "obstacle/obstacle.hpp"
#include "search/measures.hpp"

namespace wp::search {

struct Failure {
  Obstacle::Kind kind = Obstacle::Kind::possible_fault;
  PointId point{};  // In the main part or procedure that was attempted, so a call stands for its callee.
  NodeId node{};
  int turns_worth_taking = 0;     // Above 0 if it was the effort that ran out.
  Stall stall;                    // For no_descent.
  std::optional<PointId> origin;  // Where it arose, if not at `point`.
  std::optional<PointId> site;    // Whose precision held there, if not that of `point`.
  bool has_data = false;          // Of an entailment that was cut short: its predicates have integers.
};

}  // namespace wp::search
