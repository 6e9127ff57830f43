// abduce/probe.hpp: tries a guess at a precondition on some random runs. It is quick, and proves nothing.
#pragma once

#include <boost/dynamic_bitset.hpp>

#include "learn/sample.hpp"

namespace wp::abduce {

// Two bits for each point: that a run left it for its next point, or for its other one.
using Coverage = boost::dynamic_bitset<>;

// Part of a precondition. Its existentials that need a name are spare variables of the program.
struct Guess {
  Heap heap;                        // What it adds to the part that is given.
  std::vector<Var> open;            // The pointers at which it may still get cells.
  std::vector<std::string> spares;  // The names of those in use, with their primes.

  bool has_predicate() const { return !std::ranges::all_of(heap.atoms, &Atom::is_cell); }
};

struct Trial {
  Guess guess;
  bool is_safe = true;
  std::vector<Heap> remedies;  // Of one that is not: pure facts, each of which would bar the faulty run.
  std::optional<Var> need;     // An open pointer that needs a cell. With none the guess is complete.
  bool is_deep = false;        // The cells behind that pointer seem to have no bound.
  Coverage covered;
  std::size_t runs = 0;
  mutable std::optional<std::vector<interpret::State>> models;
};

class Probe {
 public:
  // `inputs` are the variables that a precondition may mention. The last two must outlive the probe.
  Probe(Task task, std::vector<Var> inputs, smt::Solver& solver, Budget& budget);

  const Task& task() const { return task_; }
  const std::vector<Var>& inputs() const { return inputs_; }
  Budget& budget() const { return executor_.budget; }

  Guess blank() const { return blank_; }
  // A new variable with about this name, if there is one left.
  std::optional<Var> spare(Guess& guess, const std::string& name) const;
  std::vector<Var> pointers_of(const Guess& guess) const;  // The inputs and the spares in use.
  Var wildcard(const Guess& guess, Sort sort) const;
  std::vector<std::string> atoms_of(const Guess& guess, const Definitions& definitions) const;  // As text.

  void run(Trial& trial, std::size_t runs) const;  // Until it has had so many, or fails.
  // With the few pure facts added that make it safe, if there are such.
  std::optional<Trial> mended(Guess guess) const;
  bool has_model(const Trial& trial) const { return !models_of(trial).empty(); }
  // Whether each of some models of `part` has a part that satisfies one of the others.
  bool is_within(const Trial& part, std::span<const Trial> others) const;
  std::vector<learn::Sample> footprints(const learn::Tests& tests) const;

 private:
  Task prepared(Task task);
  Heap whole(const Guess& guess) const;
  std::optional<learn::Run> start(const Guess& guess) const;
  const std::vector<interpret::State>& models_of(const Trial& trial) const;
  void judge_fault(learn::Run& run, const learn::Path& start, Trial& trial) const;
  std::vector<Heap> remedies(const learn::Path& path, const learn::Path& start, const Guess& guess) const;

  std::vector<Var> inputs_;
  std::uint32_t first_spare_;
  Heap given_;
  Guess blank_;
  Task task_;
  FlowGraph graph_{task_.program};
  symbolic::Executor executor_;
  learn::Walker walker_{executor_, graph_};
};

}  // namespace wp::abduce
