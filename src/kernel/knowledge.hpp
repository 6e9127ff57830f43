// kernel/knowledge.hpp: what a heap says about its pointers, without unfolding any predicate.
//
// Every "yes" is certain. Equalities give classes; disequalities are stated, or follow from cells, which are
// not nil, not outside, and not at one address.
#pragma once

#include <optional>
#include <span>

#include "kernel/proof.hpp"

namespace wp::kernel {

class Knowledge {
 public:
  // `apart` lists further pointers that are pairwise distinct and not nil.
  explicit Knowledge(const Heap& heap, std::span<const Var> apart = {});

  Var representative(Var var) const { return representatives_(var); }  // The least of its class.
  bool equal(Var left, Var right) const {
    return left == right || representative(left) == representative(right);
  }
  bool distinct(Var left, Var right) const;
  bool outside(Var var) const;
  std::optional<AtomIndex> cell_at(Var address) const;
  bool contradictory() const { return contradictory_; }

 private:
  void merge_classes(const std::vector<VarPair>& equalities);

  template <typename T>
  using List = boost::container::small_vector<T, 8>;

  // All are sorted, and hold representatives.
  Substitution representatives_;
  List<std::uint64_t> disequalities_;
  List<std::uint64_t> cells_;  // Address and position.
  List<Var> apart_;
  List<Var> outside_;
  bool contradictory_ = false;
};

}  // namespace wp::kernel
