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
// A question with more assumptions is first asked with those that bear on it.
inline constexpr std::size_t kFewFacts = 16;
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

namespace search {
// A turn at a block is this long, and twice as long each time that it is cut short.
inline constexpr std::uint64_t kFirstTurn = 20'000;
// A command costs more in a larger state.
inline constexpr std::uint64_t kFirstTurnPerPoint = 400;
inline constexpr std::uint64_t kFirstTurnPerPointAndVariable = 40;
inline constexpr std::uint64_t kFirstTurnPerAtom = 200;
inline constexpr int kMostTurns = 7;
// Trials go in the order of their costs, and keeping one more detail costs 1. The rest are set so that what
// helps more often in the benchmarks comes sooner. A failure further on refunds the trials that are waiting.
inline constexpr int kCostOfSkipping = 2;
inline constexpr int kRewardForProgress = 2;
inline constexpr int kCostOfTurn = 3;
inline constexpr int kCostOfLookingBack = 2;
inline constexpr int kCostOfTree = 2;
inline constexpr int kCostOfSpine = 5;
// The sites that are suspected first. Each look back covers several times as many, so a long program needs
// few.
inline constexpr std::size_t kNearestSites = 8;
inline constexpr std::size_t kLookBackFactor = 4;
// Trials that get no further, before the answer is Unknown.
inline constexpr std::size_t kMostTrials = 40;
// Goals of one entailment. Few need more than the first number, and a false one uses all that it is given.
inline constexpr std::size_t kFewGoals = 150;
inline constexpr std::size_t kManyGoals = 3000;
inline constexpr std::size_t kGoalsForContradiction = 30;
// Unfolding towards a cell, or towards a hint, may never arrive.
inline constexpr int kMostStepsAtOnePoint = 48;
inline constexpr int kMostStepsAtMeeting = 16;
// Straight-line code forgets only once a heap has this many facts, or has doubled and grown by this many
// atoms.
inline constexpr std::size_t kMostFacts = 24;
inline constexpr std::size_t kSpareAtoms = 32;
// A fold looks at so many atoms at once, since the matcher is quadratic in their number.
inline constexpr std::size_t kFoldingWindow = 16;
inline constexpr std::size_t kLongHeap = 32;
// The frame rule costs three nodes. A loop is worth that for any frame, and other code for one of this size.
inline constexpr std::size_t kLeastFrame = 8;
// States at one point, when they are joined and when they are kept apart. More never settled in the
// benchmarks.
inline constexpr std::size_t kMostStates = 64;
inline constexpr std::size_t kMostStatesApart = 300;
inline constexpr std::size_t kMoreStatesAtBranches = 4;
// Where branches rejoin, so many shapes stay apart before they are joined.
inline constexpr std::size_t kFewShapes = 4;
// Paths that are kept apart multiply, so past this many they are joined after all.
inline constexpr std::size_t kMostExactStates = 16;
// A loop whose heap outgrows twice its entry by more than this is taken never to settle.
inline constexpr std::size_t kMostGrowth = 16;
// Each fact that splits a loop into phases doubles its states.
inline constexpr std::size_t kMostPhases = 4;
// A fold of fewer atoms makes no state smaller.
inline constexpr std::size_t kFewestAtomsToFold = 2;
// Chains may own chains, so there is no end to them otherwise.
inline constexpr std::size_t kMostChains = 8;
inline constexpr std::size_t kMostOwnedAtoms = 3;
// Each is a question or two at every join.
inline constexpr std::size_t kMostSuggestions = 48;
inline constexpr std::int64_t kMostRemainders = 4;
inline constexpr std::size_t kMostStrides = 3;
}  // namespace search

namespace ranking {
// After this many counts of cells, the best so far is taken. Pairs of atoms are quadratic in number.
inline constexpr std::size_t kCandidatesToCompare = 6;
inline constexpr std::size_t kMostAtomsForPairs = 16;
// Each bound is tried on every edge, and Farkas' lemma asks one question for each edge, about all of them.
inline constexpr std::size_t kMostBounds = 64;
inline constexpr std::size_t kMostEdgesForSynthesis = 64;
// Small coefficients make a term that people can read, so they are preferred.
inline constexpr std::array<std::int64_t, 3> kLargestCoefficients{1, 4, 1000};
}  // namespace ranking

}  // namespace wp::tuning
