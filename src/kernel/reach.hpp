// kernel/reach.hpp: which cells and values of a symbolic heap some pointers lead to, in all its models.
#pragma once

#include <map>
#include <set>

#include "kernel/proof.hpp"
#include "support/budget.hpp"

namespace wp::kernel {

class Reach {
 public:
  using Vars = std::set<Var>;

  Reach(const Definitions& definitions, Budget& budget) : definitions_(definitions), budget_(budget) {}

  struct Result {
    bool covers = true;  // Every cell is reached.
    Vars values;         // Each is nil, or is held by a root or by a cell that is reached.
    bool operator==(const Result&) const = default;
  };
  Result from(const Vars& roots, const Heap& heap);

 private:
  Result by_hypotheses(Vars roots, const Heap& heap);
  const Result& hypothesis(PredId predicate, const Vars& parameters);
  void settle();

  const Definitions& definitions_;
  Budget& budget_;
  // What a predicate reaches from some of its parameters. Once every rule bears these out, they hold by
  // induction.
  std::map<std::pair<PredId, Vars>, Result> hypotheses_;
  bool is_settled_ = true;
};

}  // namespace wp::kernel
