// learn/rules.hpp: writes an automaton as inductive definitions.
//
// A pointer that owns nothing becomes a parameter if the cell above can always supply it: as its own address,
// as in a doubly linked list, or from one of its slots, as for a shared header or the end of a skip list's
// lane.
#pragma once

#include "learn/automaton.hpp"

namespace wp::learn {

// One predicate for each state, numbered from `first` on.
std::vector<Predicate> predicates_of(const std::vector<State>& states, std::size_t first,
                                     const Program& program, const Tests& tests, Budget& budget);

}  // namespace wp::learn
