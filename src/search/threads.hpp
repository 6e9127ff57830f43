// search/threads.hpp: a tree whose leaves point back into it has no inductive definition, since its cells are
// shared. What can be followed is the list through one field, with the nearest thread spelled out.
#pragma once

#include "program/program.hpp"
#include "search/survey.hpp"

namespace wp::search {

// Defines list segments through the field. Each other pointer of their cells is nil, or owns one of the
// user's structures. In the last list of each record, it may be anything.
std::vector<PredId> lists_through(std::uint32_t field, const Program& program, shape::Vocabulary& vocabulary);

// Going outwards from the named variables: the first cell without a name from which another field leads back
// to one of them.
std::optional<Var> nearest_thread(const Survey& survey, std::uint32_t field, const Program& program,
                                  const shape::Vocabulary& vocabulary);

}  // namespace wp::search
