// search/measures.hpp: giving the companions of a block's proof measures with which every cycle descends.
//
// Within a component, a measure that never grows explains the edges along which it shrinks. The cycles that
// avoid those edges get further measures, so the order is lexicographic.
#pragma once

#include <optional>

#include "obstacle/obstacle.hpp"
#include "search/workspace.hpp"

namespace wp::search {

struct Stall {
  Nodes cycle;
  PointId head{};  // The first of the cycle's points.
  // Facts that could tell phases of the loop apart: that a term which falls for ever is not yet negative, and
  // the tests on which the loop branches. They speak only of variables that are live at the head.
  std::vector<Fact> turning_points;
  std::vector<Fact> tests;
  std::vector<UselessHint> useless_hints;
};

std::optional<Stall> add_measures(const Nodes& roots, Workspace& workspace);

}  // namespace wp::search
