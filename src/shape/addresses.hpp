// shape/addresses.hpp: which pointers are equal, apart and allocated, with undo for a backtracking search.
#pragma once

#include <algorithm>
#include <vector>

#include "logic/heap.hpp"
#include "support/budget.hpp"

namespace wp::shape {

// equate, separate and allocate say whether the facts are still consistent.
class Addresses {
 public:
  // `vars` is sorted and without nil.
  Addresses(std::vector<Var> vars, Budget& budget) : vars_(std::move(vars)), budget_(&budget) {
    vars_.insert(vars_.begin(), kNil);
    for (std::size_t i = 0; i < vars_.size(); ++i) classes_.push_back({i});
  }

  bool knows(Var var) const { return std::ranges::binary_search(vars_, var); }
  bool are_equal(Var left, Var right) const { return root(left) == root(right); }
  bool is_allocated(Var var) const { return classes_[root(var)].owner != nullptr; }
  bool are_apart(Var left, Var right) const {
    const std::size_t first = root(left);
    const std::size_t second = root(right);
    if (first == second) return false;
    if (is_taken(first) && is_taken(second)) return true;
    const std::vector<Var>& others = classes_[first].apart;
    budget_->spend(others.size() / 16);
    return std::ranges::any_of(others, [&](Var other) { return root(other) == second; });
  }

  bool equate(Var left, Var right) {
    std::size_t kept = root(left);
    std::size_t merged = root(right);
    if (kept == merged) return true;
    if (are_apart(right, left)) return false;
    if (classes_[kept].size < classes_[merged].size) std::swap(kept, merged);
    Class& loser = change(merged);
    Class& winner = change(kept);
    loser.parent = kept;
    winner.size += loser.size;
    if (winner.owner == nullptr) winner.owner = loser.owner;
    winner.apart.insert(winner.apart.end(), loser.apart.begin(), loser.apart.end());
    return true;
  }

  bool separate(Var left, Var right) {
    change(root(left)).apart.push_back(right);
    change(root(right)).apart.push_back(left);
    return !are_equal(left, right);
  }

  // One atom may claim an address twice, under two names.
  bool allocate(Var var, const Atom& owner) {
    const std::size_t at = root(var);
    if (is_taken(at)) return classes_[at].owner == &owner;
    change(at).owner = &owner;
    return true;
  }

  std::size_t mark() const { return trail_.size(); }
  void undo(std::size_t mark) {
    for (; trail_.size() > mark; trail_.pop_back()) {
      const Saved& saved = trail_.back();
      Class& entry = classes_[saved.position];
      entry.parent = saved.position;
      entry.size = saved.size;
      entry.owner = saved.owner;
      entry.apart.resize(saved.apart);
    }
  }

 private:
  struct Class {
    std::size_t parent = 0;
    std::size_t size = 1;
    const Atom* owner = nullptr;
    std::vector<Var> apart;
  };
  struct Saved {  // Only roots change.
    std::size_t position, size, apart;
    const Atom* owner;
  };

  std::size_t root(Var var) const {
    auto at = static_cast<std::size_t>(std::ranges::lower_bound(vars_, var) - vars_.begin());
    while (classes_[at].parent != at) at = classes_[at].parent;
    return at;
  }
  bool is_taken(std::size_t at) const { return classes_[at].owner != nullptr || at == root(kNil); }
  Class& change(std::size_t at) {
    trail_.push_back({at, classes_[at].size, classes_[at].apart.size(), classes_[at].owner});
    return classes_[at];
  }

  std::vector<Var> vars_;
  std::vector<Class> classes_;
  std::vector<Saved> trail_;
  Budget* budget_;
};

}  // namespace wp::shape
