// render/formula/definition_shape.hpp: how to speak of a predicate, judged from its rules alone.
#pragma once

#include <cstddef>
#include <optional>
#include <string_view>

#include "logic/definitions.hpp"

namespace wp::render {

// The argument at which the atom's cells start: a cell's address, or the first parameter that a rule
// allocates.
std::optional<std::size_t> root_argument(const Atom& atom, const Definitions& definitions);
Var root_of(const Atom& atom, const Definitions& definitions);  // nil if it has none.

// The argument before which the cells of a segment end: the one that its root equals when it is empty.
std::optional<std::size_t> end_argument(const Atom& atom, const Definitions& definitions);

// "tree" if a rule recurses more than once, counting those of mutually recursive predicates. Otherwise "path"
// if several rules recurse, "list" if one does, and "structure" if none does.
std::string_view structure_noun(PredId predicate, const Definitions& definitions);

}  // namespace wp::render
