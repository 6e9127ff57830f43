// symbolic/sequences.hpp: the sequences of a path.
//
// No command looks at a sequence. So their facts wait in Path::contents, with only their sizes known to the
// path condition, until every predicate is unfolded. Then each sequence is a row of integers.
#pragma once

#include <map>

#include "interpret/satisfies.hpp"
#include "symbolic/path.hpp"

namespace wp::symbolic {

// It stands in Path::folded, with no argument, while Path::contents wait.
inline constexpr PredId kWaitingContents{UINT32_MAX};

void await_contents(Path& path);
// The fact is over the path's symbols.
void assume_contents(Path& path, const Fact& fact, smt::Solver& solver, Budget& budget);
// One case split on what waits, as Unfolder::unfold makes one. Nothing else may be folded.
void settle_contents(Path& path, std::vector<Path>& forks, smt::Solver& solver, Budget& budget);

Term sequence_term(const interpret::Sequence& value);
interpret::Sequence sequence_value(const Path& path, const Term& term);  // In the model.

// Leaves only facts about integers, which imply the others. Each element gets a logical variable, and `terms`
// those of the path's own sequences.
void spell_out_sequences(interpret::Derivation& derivation, Path& path, std::map<Var, WideForm>& terms);

}  // namespace wp::symbolic
