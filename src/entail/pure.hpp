// entail/pure.hpp: a predicate that never has a cell, such as multiple(m, d), is a fact. So it may be
// dropped, or used more than once. The kernel has no rule for that, and each such step is a lemma.
#pragma once

#include "entail/lemmas.hpp"

namespace wp::entail {

bool is_pure(const Atom& atom, const Theory& theory);
bool has_pure_atom(const Heap& heap, const Theory& theory);
Formula without_pure_atoms(Formula formula, const Theory& theory);

// The goal without these pure atoms, which are sorted. The others keep their order.
std::optional<NodeId> dropped(const std::vector<AtomIndex>& atoms, NodeId goal, Lemmas& lemmas);
// `A |- B * A`, from the lemma `A |- B`, whose atoms in A are pure.
std::optional<NodeId> keeping_premise(NodeId lemma, Lemmas& lemmas);
// A pure atom for which arithmetic leaves no rule.
std::optional<AtomIndex> false_atom(const Heap& heap, const Theory& theory);

}  // namespace wp::entail
