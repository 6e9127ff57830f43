// soundness/sampler.hpp: random concrete states of a symbolic heap.
#pragma once

#include <optional>
#include <span>

#include "interpret/state.hpp"
#include "logic/definitions.hpp"
#include "smt/solver.hpp"
#include "soundness/dice.hpp"

namespace wp::test {

// A small integer, a short sequence, or nil, or one of the first few addresses.
interpret::Value any_value(Sort sort, Dice& dice);

// The store holds the values of `variables`, in order. Nothing means bad luck, or that there is no such
// state.
std::optional<interpret::State> sample(Heap heap, std::span<const Var> variables,
                                       const Definitions& definitions, smt::Solver& solver, Dice& dice);

}  // namespace wp::test
