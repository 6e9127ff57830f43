// interpret/satisfies.hpp: whether a concrete state satisfies a formula.
//
// With integers the question is undecidable, so there is a third answer. `yes` and `no` are both certain.
#pragma once

#include <cstdint>
#include <map>
#include <utility>
#include <vector>

#include "interpret/state.hpp"
#include "logic/definitions.hpp"
#include "smt/solver.hpp"
#include "support/budget.hpp"

namespace wp::interpret {

enum class Truth : std::uint8_t { no, yes, unknown };

// Why a state satisfies a formula. So does every state with the same cells and at least the same aliasing
// that keeps `apart` apart and makes `facts` true.
struct Derivation {
  struct Reading {  // The variable has the value of this integer slot.
    Var name;
    Address address{};
    std::uint32_t slot = 0;
  };
  std::vector<std::pair<Address, Address>> apart;
  std::vector<Fact> facts;  // Over program variables, and logical ones, which are existential.
  std::vector<Reading> readings;
  std::vector<Integer> values;  // By index, for each logical variable, a value that works in this state.
  std::map<std::size_t, Sequence> sequences;  // Likewise. One that is absent is empty.
  std::vector<Address> spare;                 // The cells that were left to `true`.
};

// For each predicate, a lower bound on its cells; kNoModel if it has no finite unfolding.
inline constexpr std::size_t kNoModel = UINT32_MAX;
std::vector<std::size_t> fewest_cells(const Definitions& definitions);

// The formula is over program and bound variables. `derivation`, if given, is filled when the answer is yes.
Truth satisfies(const State& state, const Formula& formula, const Definitions& definitions,
                smt::Solver& solver, Budget& budget, Derivation* derivation = nullptr);

}  // namespace wp::interpret
