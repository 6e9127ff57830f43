// synth/judge.hpp: verifies a candidate from its text, as while_prove would, and keeps what refutes it.
#pragma once

#include <deque>
#include <set>
#include <unordered_set>

#include "synth/example.hpp"
#include "synth/synthesize.hpp"

namespace wp::synth {

class Judge {
 public:
  // All must outlive it. `demand_termination` overrides the specifications' own properties.
  Judge(const Problem& problem, bool demand_termination, Statistics& statistics, Budget& budget,
        const Log& log)
      : problem_(&problem),
        demand_termination_(demand_termination),
        statistics_(&statistics),
        budget_(&budget),
        log_(&log),
        solver_(budget) {}

  bool demands_termination(const Task& task) const {
    return demand_termination_ || task.property == Property::termination;
  }

  // Whether every specification was proved with a moderate effort. A text that was judged before is not.
  bool accepts(const Filled& candidate);
  // Tries once more, with no bound on the effort, those that were neither proved nor refuted.
  std::optional<Filled> reconsider();

  const std::deque<Example>& examples() const { return examples_; }
  std::optional<Filled> undecided() const;  // The first that is neither proved nor refuted.
  // The positions of the specifications whose precondition was seen to be unsatisfiable.
  const std::set<std::size_t>& vacuous() const { return vacuous_; }

 private:
  enum class Ruling : std::uint8_t { proved, refuted, undecided };
  Ruling decide(const Filled& candidate, std::uint64_t effort);
  bool is_quickly_refuted(const std::vector<Task>& tasks);
  Ruling verify_all(const std::vector<Task>& tasks, std::uint64_t effort);
  void learn(const interpret::Replayed& run, const std::vector<Task>& tasks, std::size_t position);

  const Problem* problem_;
  bool demand_termination_;
  Statistics* statistics_;
  Budget* budget_;
  const Log* log_;
  smt::Solver solver_;
  std::deque<Example> examples_;  // A deque, since runs point to them.
  std::unordered_set<std::string> judged_;
  std::set<std::size_t> vacuous_;
  std::vector<Filled> undecided_;
  std::size_t reconsidered_ = 0;  // The first so many of them.
};

}  // namespace wp::synth
