// search/survey.hpp: who mentions and who allocates each pointer of a simplified heap.
#pragma once

#include <optional>
#include <span>

#include "kernel/proof.hpp"
#include "shape/vocabulary.hpp"

namespace wp::search {

using kernel::AtomIndex;

class Survey {
 public:
  struct Mention {
    Var var;
    AtomIndex atom = 0;
    bool allocates = false;  // It may.
  };

  // `named` is sorted, unless it is only for a walk. All three must outlive the survey.
  Survey(const Heap& heap, std::span<const Var> named, const shape::Vocabulary& vocabulary);

  const Heap& heap() const { return heap_; }
  bool is_named(Var var) const;
  std::span<const Mention> mentions(Var var) const;  // One for each atom that has it; none for nil.
  std::optional<AtomIndex> owner(Var var) const;     // The first atom that may allocate it.
  // Whether it only ties atoms together, so that a fold could hide it.
  bool is_link(Var var) const { return mentions(var).size() > 1 && !is_named(var); }
  // For each atom, whether a named variable leads to it, other than through one of the `stops`.
  std::vector<bool> reachable(std::span<const Var> stops = {}) const;
  // The owners of the named variables, and of the arguments of those, and so on.
  enum class Order : std::uint8_t { nearest_first, deepest_first };
  std::vector<AtomIndex> walk(Order order) const;

 private:
  const Heap& heap_;
  std::span<const Var> named_;
  const shape::Vocabulary& vocabulary_;
  boost::container::small_vector<Mention, 32> mentions_;  // Sorted by variable.
};

}  // namespace wp::search
