// symbolic/concrete.hpp: from symbolic paths to the interpreter's states and witnesses, and back.
#pragma once

#include <span>

#include "interpret/witness.hpp"
#include "symbolic/path.hpp"

namespace wp::symbolic {

// The present state in the path's model. Each address has the number of the root of its class of pointers.
interpret::State state_of(const Path& path);

// The run of the model of a path with no predicate left, with addresses numbered for a reader. It ends in
// Faults, of a kind that is yet to be diagnosed, if the path has faulted, and otherwise in Finishes.
interpret::Witness witness_of(const Path& path);

// See Executor::start_in. The cell at the n-th address of the heap has the pointer n, counting from 1.
Path path_in(const interpret::State& state, std::span<const Var> unknown, bool unknown_slots);

}  // namespace wp::symbolic
