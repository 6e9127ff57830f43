// search/farkas.hpp: linear ranking functions by Farkas' lemma (Podelski and Rybalchenko, 2004).
#pragma once

#include "search/value_ranking.hpp"

namespace wp::search {

// A term for each companion, over its variables. None grows along any edge, and along some edge they fall
// from a positive value.
std::optional<std::vector<linear::Form>> synthesise_terms(const Component& component,
                                                          const std::vector<std::vector<Var>>& variables,
                                                          const std::vector<Transition>& transitions,
                                                          smt::Solver& solver);

}  // namespace wp::search
