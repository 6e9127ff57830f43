// support/tuning.hpp: every number that trades time for power, each with its reason.
//
// None can make a verdict wrong. A step is about a microsecond of work (see Budget). Limits on what users
// may write, and facts of formats, are not tunable, and stand where they apply.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

namespace wp::tuning {

namespace smt {
// In Z3's own steps. Nearly every question needs a few hundred, and a hard one gets a new solver.
inline constexpr unsigned kQuickEffort = 30'000;
inline constexpr unsigned kThoroughEffort = 100'000;
// A long question is not a hard one, up to the length at which the sum would overflow.
inline constexpr unsigned kEffortPerFact = 2'000;
inline constexpr unsigned kMostFactsCounted = 100'000;
// What one question costs in our steps, however easy it is.
inline constexpr std::uint64_t kStepsPerCheck = 100;
}  // namespace smt

namespace synth {
// Each sort that a sketch leaves open doubles the number of sketches.
inline constexpr std::size_t kMostUndecidedSorts = 6;
// Simple fillings come first, so the first round allows few laps that depend on constants, and few values.
inline constexpr std::size_t kFirstLaps = 4;
inline constexpr std::size_t kFirstTries = 4;
// The depth may have no end, so slow and doubtful fillings wait only until this many tries.
inline constexpr std::size_t kTriesBeforeCostly = 64;
// Examples that each rule out one more value would never end, so later constants leap outwards.
inline constexpr std::size_t kTriesBeforeBold = 2;
// Bringing such a constant back towards zero only improves an answer that is already right.
inline constexpr std::uint64_t kStepsToTighten = 500'000;
// So does looking for a filling that terminates, where none is demanded.
inline constexpr std::uint64_t kStepsToFindTerminating = 5'000'000;
// Where no example tells values apart, ruling them out one by one has no end.
inline constexpr std::size_t kMostExclusions = 3;
// Most wrong candidates have a shallow fault, and one hard candidate must not hold up the others.
inline constexpr std::uint64_t kQuickRefutation = 10'000;
inline constexpr std::uint64_t kModerateEffort = 500'000;
// A right filling may take longer on an example than the wrong one that it came from.
inline constexpr std::uint64_t kSpareSteps = 300;
inline constexpr std::uint64_t kSlowdown = 8;
// Most runs end within a few laps, and need not pay for noticing a repetition.
inline constexpr std::uint64_t kFreeLaps = 2;
// In a postcondition, rules that take no cell can unfold for ever, and its cells fit in many ways.
inline constexpr std::size_t kSpareUnfoldings = 64;
inline constexpr std::uint64_t kMostOverlaySteps = 50'000;
}  // namespace synth

namespace linear {
// Elimination can square the number of inequalities for each variable. Those past this are lost.
inline constexpr std::size_t kMostInequalities = 300;
// Each disequality doubles the work, so only the newest are split.
inline constexpr std::size_t kMostCaseSplits = 4;
// Differences of variables are quadratic in number.
inline constexpr std::size_t kMostRelatedVariables = 16;
}  // namespace linear

namespace shape {
// A family of n mutually recursive predicates has n * n segments.
inline constexpr std::size_t kLargestFamily = 6;
// The ways in which a predicate can hold multiply with each call in a rule.
inline constexpr std::size_t kMostOutcomes = 64;
inline constexpr std::size_t kMostCombinations = 2000;
// Satisfiability is exponential, and only decides about a warning.
inline constexpr std::uint64_t kStepsPerPhase = 50'000;
}  // namespace shape

namespace entail {
// Deepening is exponential, and a deeper induction is better found as a lemma.
inline constexpr int kDeepestInduction = 4;
// Case analysis loses nothing, so it may go far; within an induction it is repeated for every choice.
inline constexpr int kLongestCaseAnalysis = 200;
inline constexpr int kLongestCaseAnalysisInInduction = 8;
// Each conjecture is tried at every fold between its two predicates.
inline constexpr std::size_t kMostConjectures = 4;
// Two steps of a recursion show how its arguments move, and mutual recursion takes several unfoldings each.
inline constexpr int kExampleSteps = 2;
inline constexpr int kMostExampleUnfoldings = 24;
// Showing that two pointers differ is a convenience, and must stay cheap.
inline constexpr int kMostStepsToSeparate = 8;
// Rules with no cell may call one another for ever.
inline constexpr std::uint32_t kMostIdleUses = 4;
// The matcher recurses once for each atom that it places.
inline constexpr std::size_t kMostAtomsPlaced = 4000;
// Backtracking is exponential, and a match that exists is nearly always found at once.
inline constexpr std::int64_t kMatchFuel = 600;
inline constexpr std::int64_t kMatchFuelPerAtom = 100;
// Lemmas need lemmas, and most guesses are false.
inline constexpr int kDeepestNesting = 4;
inline constexpr std::size_t kGoalsPerLemma = 120;
}  // namespace entail

}  // namespace wp::tuning
