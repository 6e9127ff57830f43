// render/definition_shape.hpp: how to speak of a predicate, judged from its rules alone.
#pragma once

#include <cstddef>
#include <optional>
#include <string_view>

#include "logic/definitions.hpp"

namespace wp::render {

// The argument at which the atom's cells start: a cell's address, or the first parameter that a rule
// allocates.
std::optional<std::size_t> root_argument(const Atom& atom, const Definitions& definitions);

// "list" if no rule recurses more than once, "tree" if one does, and "structure" if none recurses.
// The rules of predicates that are mutually recursive with it count too.
std::string_view structure_noun(PredId predicate, const Definitions& definitions);

}  // namespace wp::render
