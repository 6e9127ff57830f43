// entail/stated.hpp: the lemmas that the user states. Each is proved here before anything may use it.
//
// One that concludes a single predicate serves the matcher, as a rule does. Any other is applied
// forwards, if the heap that comes of it is what the caller is looking for.
#pragma once

#include <deque>

#include "entail/match.hpp"
#include "support/tuning.hpp"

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
  // Closes the goal if a few lemmas lead from its pure atoms to a false one.
  bool refute(NodeId goal, int length = tuning::entail::kLongestChainOfLemmas) const;
  Subgoals apply(const ApplyLemma& step, NodeId goal) const;

 private:
  enum class Kind : std::uint8_t {
    restates,    // Its conclusion takes the place of its atoms.
    adds_facts,  // Its conclusion has the same atoms.
    derives,     // Its atoms are pure, and stay beside its conclusion.
  };
  struct Forward {
    Clause pattern;
    Kind kind = Kind::restates;
    Formula news;  // The conclusion as it was stated.
  };
  // Where a chain of lemmas should lead, and which kinds it may use.
  struct Aim {
    Fits fits;
    std::span<const Var> named;
    bool derives = false;
    bool restates = true;
  };
  using Score = std::function<int(const Formula& cases, const Match& match)>;

  void add_uses(NodeId lemma);
  bool add_clause(NodeId lemma);  // Says whether the clause tells all that the lemma does.
  bool adds_fact(const Forward& lemma, const Heap& heap, const Match& match) const;
  std::optional<ApplyLemma> best_use(const Forward& lemma, const Heap& heap, std::span<const Var> named,
                                     const Score& score) const;
  std::optional<ApplyLemma> chain(const Heap& heap, const Aim& aim, int length) const;
  std::optional<ApplyLemma> shortest_chain(const Heap& heap, const Aim& aim,
                                           int longest = tuning::entail::kLongestChainOfLemmas) const;

  Lemmas& lemmas_;
  std::vector<Forward> forwards_;
  std::deque<Clause> backwards_;
};

}  // namespace wp::entail
