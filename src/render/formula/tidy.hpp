// render/formula/tidy.hpp: ways to restate a heap so that it reads better. None changes what the heap means,
// as long as its logical variables are read as existential.
#pragma once

#include <map>

#include "logic/definitions.hpp"

namespace wp::render {

// Whether the atom is `emp` in disguise, as ls(nil, nil) is.
bool is_plainly_empty(const Atom& atom, const Definitions& definitions);

// Solves linear equations for logical variables, and returns their values. A variable that stands in an atom
// keeps one equation, which ReadableHeap then writes into the atom; any other is gone.
using Values = std::map<Var, Expr>;
Values solve_for_logical_integers(Heap& heap);
Expr with_values(const Expr& expr, const Values& values);

// Puts each atom before those that it points to: ls_seg(x, p) * p->q * ls(q, nil). Heaps that differ only in
// the order of their atoms or in their logical variables nearly always get the same order.
void order_along_pointers(Heap& heap, const Definitions& definitions);

}  // namespace wp::render
