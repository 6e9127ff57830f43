// search/stale.hpp: slots that a program only ever writes through some variable.
//
// The open end of a structure under construction often still points at what used to follow it. No predicate
// describes that, and nothing reads it. Another variable may alias the cell, so this is only a guess.
#pragma once

#include "program/program.hpp"

namespace wp::search {

struct StaleSlot {
  Var base;
  std::uint32_t field = 0;
  bool operator==(const StaleSlot&) const = default;
};

std::vector<StaleSlot> stale_slots(const Program& program);

}  // namespace wp::search
