// interpret/sharing.hpp: which cells may have more than one pointer to them, so that freeing the others is
// known to leave nothing dangling.
//
// It speaks of live variables, and of the cells that were in their reach at the start or were made since.
// Whatever it does not list as possible is false.
#pragma once

#include <boost/container/flat_set.hpp>
#include <span>

#include "interpret/state.hpp"

namespace wp::interpret {

class Sharing {
 public:
  // Every pointer in reach of the live variables must be nil or lead to a cell.
  Sharing(const State& state, std::span<const Var> live);

  bool is_sole_pointer(Var var) const;  // No slot and no other variable points to its cell.

  void forget(Var var);  // It is dead, or nil, or holds a new cell.
  void keep_only(std::span<const Var> live);
  void copy(Var target, Var source);
  void load(Var target);
  void store(Var value);
  void unlink(Var var);  // A slot that held this variable's value is overwritten or freed.

  bool covers(const Sharing& other) const;  // All that is possible there is possible here.
  void widen(const Sharing& other);

 private:
  std::vector<Var> partners(Var var) const;
  void allow(Var one, Var other) { possible_.insert(std::minmax(one, other)); }

  // Two holders that may point to the same cell. A holder is a variable or, written as nil, some slot.
  boost::container::flat_set<VarPair> possible_;
};

}  // namespace wp::interpret
