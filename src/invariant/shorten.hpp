// invariant/shorten.hpp: invariants that a reader can take in.
//
// The search keeps apart whatever it has not had to merge. Once it has a proof, we weaken each loop's
// invariant step by step, and keep a step only if the program is proved again with the result as a hint. So
// what is shown always belongs to a checked proof, and no verdict depends on this layer.
#pragma once

#include "program/task.hpp"
#include "support/budget.hpp"
#include "verify/verdict.hpp"

namespace wp::invariant {

// Sets verdict.concise and concise_safety, if the verdict has a theorem and some invariant can be shortened.
// The effort is bounded in steps. If the budget ends first, what was gained by then is kept.
void shorten(const Task& task, verify::Verdict& verdict, Budget& budget);

}  // namespace wp::invariant
