// interpret/endless.hpp: the three reasons for which a run can go on for ever, checked without search.
//
// Each function says why its claim fails, or nothing if it holds. The run must have been played once
// already, so that every step of it is known to succeed.
#pragma once

#include <optional>

#include "interpret/replay.hpp"
#include "program/liveness.hpp"

namespace wp::interpret {

// The addresses that the live pointers lead to, nil and dangling ones included, in breadth-first order.
std::vector<Address> addresses_in_reach(const State& state, std::span<const Var> live);

// `lap` stands at the start of the part that repeats, which runs to the end of the witness.
std::optional<Mismatch> check_repetition(const Task& task, Playback lap, smt::Solver& solver, Budget& budget);
std::optional<Mismatch> check_recurrence(const Task& task, Playback lap, const Heap& set,
                                         std::span<const ending::Recurs::Pick> picks, smt::Solver& solver,
                                         Budget& budget);
// `furthest`, if given, is set to the last point that the run may reach.
std::optional<Mismatch> check_confinement(const Task& task, PointId point, const State& state,
                                          const ending::Confined& claim, smt::Solver& solver, Budget& budget,
                                          PointId* furthest = nullptr);

// The fact that the point tests, if it is a check: a test of integers that faults when it is false.
const Fact* checked_fact(const Program& program, PointId point);

// Nil, a bound variable of modest index, or one of the program's; in each case of this sort.
bool is_well_formed(Var var, Sort sort, const Program& program);
// Over well-formed integer variables, and dividing only by non-zero literals.
bool is_well_formed(const Fact& fact, const Program& program);

}  // namespace wp::interpret
