// render/formula/roles.hpp: names for a heap's existentials that say what each one is.
#pragma once

#include "render/formula/names.hpp"

namespace wp::render {

// The user's names for the logical variables that stand where the formula has a primed name.
void borrow_names(const Heap& heap, const Formula& formula, const BoundNames& names, Scope& scope);

// Names the other logical variables after their field (next', or p_next' if several cells have one), or after
// the parameter that they are passed for.
void name_by_roles(const Heap& heap, const Program& program, const Definitions& definitions, Scope& scope);

}  // namespace wp::render
