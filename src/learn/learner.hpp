// learn/learner.hpp: inductive definitions for the structures that some heaps show.
//
// They are only guesses. Whoever uses one folds into it by its rules, like into any other.
#pragma once

#include "learn/automaton.hpp"

namespace wp::learn {

std::vector<PredId> all_of(const Definitions& definitions);

class Learner {
 public:
  // What it defines comes after `defined`, and is none of `reusable` among them. The others must outlive it.
  Learner(Definitions defined, std::vector<PredId> reusable, const Program& program, const Tests& tests,
          Budget& budget)
      : first_(defined.size()),
        given_(std::move(defined)),
        reusable_(std::move(reusable)),
        program_(program),
        tests_(tests),
        budget_(budget) {}

  // The recursive predicates that the samples show, the best attested first. None is defined twice.
  std::vector<PredId> learn(std::span<const Forest> forests, Sight sight);
  const std::vector<Predicate>& predicates() const { return predicates_; }

 private:
  std::vector<PredId> adopt(const std::vector<State>& states);
  const Predicate& predicate(PredId id, const std::vector<Predicate>& drafts) const;
  bool are_alike(PredId one, PredId other, const std::vector<Predicate>& drafts) const;

  std::size_t first_;
  Definitions given_;
  std::vector<PredId> reusable_;
  const Program& program_;
  const Tests& tests_;
  Budget& budget_;
  std::vector<Predicate> predicates_;
};

}  // namespace wp::learn
