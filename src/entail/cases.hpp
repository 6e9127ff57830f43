// entail/cases.hpp: choosing a case analysis of a heap. Only a stated lemma may lose anything.
#pragma once

#include "entail/lemmas.hpp"
#include "entail/match.hpp"

namespace wp::entail {

struct UnfoldBackwards {  // From the far end, by a lemma.
  AtomIndex atom = 0;
};
using Step = std::variant<kernel::rule::Unfold, UnfoldBackwards, Restate, ApplyLemma,
                          kernel::rule::SplitPointers, kernel::rule::SplitIntegers>;

// An unfolding that must make an atom vanish in every case: it is empty, or its root is taken twice.
std::optional<Step> forced_step(const Heap& heap, const Theory& theory);
// An unfolding of a predicate with integers that is known to have a cell, which its integers may not show.
std::optional<Step> step_into_nonempty(const Heap& heap, const Theory& theory);
// An unfolding that brings the cell at this address nearer.
std::optional<Step> step_towards(Var address, const Heap& heap, const Theory& theory);
// A step that settles the doubt, or comes nearer to it.
std::optional<Step> step_against(const Doubt& doubt, const Heap& heap, const Theory& theory);

// A lemma that adds bounds on the integers of a predicate, if the heap does not have them all. With a goal,
// only if the goal follows from them all.
std::optional<Step> step_to_bounds(const Heap& heap, Lemmas& lemmas, const std::optional<Fact>& goal = {});

// Nothing if the step needs a lemma that could not be proved.
std::optional<Subgoals> take(const Step& step, NodeId node, Lemmas& lemmas);
// Shows that the pointers differ, if forced steps alone refute their equality. Returns the node that knows
// it.
std::optional<NodeId> separate(VarPair pointers, NodeId node, Lemmas& lemmas);
// Cuts with a lemma whose left-hand side is this atom's predicate on its parameters.
Subgoals cut_atom(NodeId node, AtomIndex atom, NodeId lemma, Derivation& derivation, Var value = kNil);

}  // namespace wp::entail
