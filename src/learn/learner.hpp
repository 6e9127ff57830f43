// learn/learner.hpp: inductive definitions for the structures that some heaps show.
//
// They are only guesses. Whoever uses one folds into it by its rules, like into any other.
#pragma once

#include "learn/automaton.hpp"

namespace wp::learn {

class Learner {
 public:
  // What it defines is numbered from `first` on. The others must outlive it.
  Learner(PredId first, const Task& task, const Tests& tests, Budget& budget)
      : first_(index(first)),
        given_(task.definitions),
        program_(task.program),
        tests_(tests),
        budget_(budget) {}

  // The recursive predicates that the samples show, the best attested first. None is defined that the task
  // has, or twice.
  std::vector<PredId> learn(std::span<const Forest> forests, Sight sight);
  const std::vector<Predicate>& predicates() const { return predicates_; }

 private:
  std::vector<PredId> adopt(const std::vector<State>& states);
  const Predicate& predicate(PredId id, const std::vector<Predicate>& drafts) const;
  bool are_alike(PredId one, PredId other, const std::vector<Predicate>& drafts) const;

  std::size_t first_;
  Definitions given_;
  const Program& program_;
  const Tests& tests_;
  Budget& budget_;
  std::vector<Predicate> predicates_;
};

}  // namespace wp::learn
