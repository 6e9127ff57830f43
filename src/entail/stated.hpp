// entail/stated.hpp: the lemmas that the user states. Each is proved here before anything may use it.
//
// One that concludes a single predicate serves the matcher, as a rule does. Any lemma may also be applied
// forwards, if the heap that comes of it is what the caller is looking for.
#pragma once

#include <deque>

#include "entail/match.hpp"

namespace wp::entail {

struct ApplyLemma {
  NodeId lemma{};
  Match match;  // Of its left-hand side.
};

class StatedLemmas {
 public:
  using Fits = std::function<bool(const Heap&)>;

  explicit StatedLemmas(Lemmas& lemmas) : lemmas_(lemmas) {}

  // Says whether it was proved. Its proof may use those that were added before.
  bool add(const StatedLemma& lemma);
  bool empty() const { return forwards_.empty(); }
  const std::deque<Clause>& clauses() const { return backwards_; }

  // A lemma that keeps its atoms, and adds a fact that the goal lacks.
  std::optional<ApplyLemma> enriching(NodeId goal) const;
  // The first of a few lemmas, after which every case fits.
  std::optional<ApplyLemma> towards(NodeId goal, const Fits& fits) const;
  // The same, for a heap in which a disjunct is found, or found but for side conditions that it lacked.
  std::optional<ApplyLemma> towards(NodeId goal, const Formula& formula, bool allows_leftover) const;
  Subgoals apply(const ApplyLemma& step, NodeId goal) const;

 private:
  struct Forward {
    Clause pattern;
    bool keeps_atoms = false;
  };
  using Score = std::function<int(const Formula& cases, const Match& match)>;

  void add_clause(NodeId lemma);
  std::optional<ApplyLemma> best_use(const Forward& lemma, const Heap& heap, std::span<const Var> named,
                                     const Score& score) const;
  std::optional<ApplyLemma> chain(const Heap& heap, std::span<const Var> named, const Fits& fits,
                                  int length) const;

  Lemmas& lemmas_;
  std::vector<Forward> forwards_;
  std::deque<Clause> backwards_;
};

}  // namespace wp::entail
