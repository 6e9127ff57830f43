// shape/addresses.hpp: Aliases for the variables and atoms of a formula.
#pragma once

#include <algorithm>
#include <vector>

#include "logic/heap.hpp"
#include "shape/aliases.hpp"
#include "support/budget.hpp"

namespace wp::shape {

// equate, separate and allocate say whether the facts are still consistent.
class Addresses {
 public:
  // `vars` is sorted and without nil.
  Addresses(std::vector<Var> vars, Budget& budget)
      : vars_(std::move(vars)), owners_(vars_.size() + 1), budget_(&budget) {
    vars_.insert(vars_.begin(), kNil);
    while (aliases_.pointers() < vars_.size()) aliases_.fresh();
  }

  bool knows(Var var) const { return std::ranges::binary_search(vars_, var); }
  bool are_equal(Var left, Var right) const {
    return aliases_.oldest_alias(pointer(left)) == aliases_.oldest_alias(pointer(right));
  }
  bool is_allocated(Var var) const { return aliases_.owner(pointer(var)).has_value(); }
  bool are_apart(Var left, Var right) const {
    pay_to_compare(left, right);
    return aliases_.are_equal(pointer(left), pointer(right)) == false;
  }

  bool equate(Var left, Var right) {
    pay_to_compare(left, right);
    return aliases_.equate(pointer(left), pointer(right));
  }
  bool separate(Var left, Var right) {
    pay_to_compare(left, right);
    return aliases_.separate(pointer(left), pointer(right));
  }

  // One atom may claim an address twice, under two names.
  bool allocate(Var var, const Atom& owner) {
    const Pointer address = pointer(var);
    if (const std::optional<Aliases::Owner> earlier = aliases_.owner(address))
      return owners_[*earlier] == &owner;
    if (aliases_.is_taken(address)) return false;
    owners_[index(address)] = &owner;
    aliases_.set_owner(address, static_cast<Aliases::Owner>(address));
    return true;
  }

  Aliases::Mark mark() { return aliases_.mark(); }
  void undo(Aliases::Mark mark) { aliases_.undo(mark); }

 private:
  Pointer pointer(Var var) const {
    return id_at<Pointer>(static_cast<std::size_t>(std::ranges::lower_bound(vars_, var) - vars_.begin()));
  }

  void pay_to_compare(Var left, Var right) const {
    budget_->spend(aliases_.cost_of_comparing(pointer(left), pointer(right)) / 16);
  }

  std::vector<Var> vars_;
  Aliases aliases_;
  std::vector<const Atom*> owners_;  // By the pointer through which each made its claim.
  Budget* budget_;
};

}  // namespace wp::shape
