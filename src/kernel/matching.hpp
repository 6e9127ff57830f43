// kernel/matching.hpp: comparing what a rule wants with what a heap has.
#pragma once

#include "kernel/knowledge.hpp"
#include "kernel/rules.hpp"

namespace wp::kernel {

// The same predicate or size of cell, the same sorts, and equal pointers.
inline bool same_shape(const Atom& one, const Atom& other, const Knowledge& known) {
  if (one.symbol != other.symbol || one.args.size() != other.args.size()) return false;
  for (std::size_t i = 0; i < one.args.size(); ++i) {
    if (one.args[i].sort() != other.args[i].sort()) return false;
    if (!one.args[i].is_integer() && !known.equal(one.args[i], other.args[i])) return false;
  }
  return true;
}

// Adds what arithmetic must show for two atoms of the same shape to be the same.
inline void equate_integers(const Atom& one, const Atom& other, std::vector<Fact>& goals) {
  for (std::size_t i = 0; i < one.args.size(); ++i) {
    if (one.args[i].is_integer() && one.args[i] != other.args[i]) {
      goals.push_back({Expr::variable(one.args[i]), Relation::equal, Expr::variable(other.args[i])});
    }
  }
}

inline void require_pointer_facts(const Heap& wanted, const Knowledge& known) {
  for (const auto& [left, right] : wanted.equalities) {
    require(known.equal(left, right), Reason::unproved_fact, "two pointers may differ");
  }
  for (const auto& [left, right] : wanted.disequalities) {
    require(known.distinct(left, right) || known.contradictory(), Reason::unproved_fact,
            "two pointers may be equal");
  }
}

}  // namespace wp::kernel
