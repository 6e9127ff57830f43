// kernel/slopes.hpp: how measures change along a route, derived from the flows of its rules.
#pragma once

#include <optional>
#include <vector>

#include "kernel/certify.hpp"
#include "kernel/routes.hpp"

namespace wp::kernel {

// The atom of a route's source that an atom of its target is, or was unfolded from.
struct Ancestor {
  AtomIndex atom = 0;
  bool is_unfolded = false;
};
std::optional<Ancestor> ancestor_of(const Route& route, AtomIndex atom);

// One natural number per atom of a node. A predicate atom counts its cells that many times. A cell has
// weight 0, since there is a fixed number of them: they are part of a measure's constant.
using Weights = std::vector<std::int32_t>;

// The least weights at the route's source that can bound the weighted count at its target.
Weights needed_weights(const Proof& proof, const Route& route, const Weights& at_target);

// A number d such that, on every run along the route, count at target <= count at source + d.
std::optional<std::int64_t> count_growth(const Proof& proof, const Route& route, const Weights& at_source,
                                         const Weights& at_target);

// The route's integer facts, with one symbol for each value that a variable holds along the way.
struct IntegerRelation {
  std::vector<Fact> facts;
  Substitution before;  // The symbols of the variables asked for at the source,
  Substitution after;   // and of those at the target.
};
IntegerRelation integer_relation(const Proof& proof, const Route& route, const std::vector<Var>& at_source,
                                 const std::vector<Var>& at_target);

// Nothing if the later measure may be greater; otherwise whether it is certainly less.
std::optional<bool> compare_values(const Proof& proof, const Route& route, const measure::Value& before,
                                   const measure::Value& after, smt::Solver& solver);

// Between the measures of the route's two ends; see Passage for the one that safety adds. A Value is
// compared only with the Value in the same position, which keeps the solver's work linear.
std::vector<trace::Slope> slopes_of(const Proof& proof, const Route& route, Property property,
                                    smt::Solver& solver);

std::uint32_t measure_count(const Node& node, Property property);

}  // namespace wp::kernel
