// symbolic/path.hpp: one symbolic run so far. It stands for exactly the concrete runs that went its way.
//
// The precondition is unfolded only as far as the run has looked. A path with no predicate left is feasible,
// and its model gives a witness; one with predicates left may still turn out to be impossible.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <vector>

#include "numeric/path_condition.hpp"
#include "program/program.hpp"
#include "symbolic/memory.hpp"
#include "symbolic/trail.hpp"

namespace wp::symbolic {

using linear::Comparison;
using numeric::PathCondition;

struct Event {
  enum class Kind : std::uint8_t {
    input_cell,  // terms: the address, then what the slots held at the start.
    allocation,  // terms: the same, for `new()`.
    value,       // terms: the value of `x := *`.
    choice,      // A `*` came out as `holds`.
    comparison,  // terms[0] stood in `relation` to 0, and was no constant.
  };
  Kind kind = Kind::choice;
  bool holds = true;
  Relation relation = Relation::equal;
  std::uint64_t step = 0;
  Terms terms;
  RecordId record{};  // Of a cell.
};

// A call that has not returned.
struct Activation {
  PointId call{};
  std::vector<Term> saved;       // What the callee's variables held before.
  std::uint64_t depth = 0;       // Of the stack, with this.
  std::uint64_t recursions = 0;  // How many of those calls are of a procedure that may call the caller.
};

// A predicate instance of the precondition that is not unfolded yet.
struct Folded {
  PredId predicate{};
  Terms args;
};

enum class Fate : std::uint8_t {
  running,
  finished,    // At `stop`, or at the end with the postcondition satisfied.
  faulted,     // The command at `point` is a fault, or the postcondition fails.
  impossible,  // No run goes this way.
  undecided,   // The solver did not know, or the numbers grew too long.
};

struct Path {
  Fate fate = Fate::running;
  PointId point{};
  std::uint64_t steps = 0;   // Commands run. Unfolding is no step.
  bool last_outcome = true;  // Of the latest branch.

  std::vector<Term> store;
  Trail<Activation> stack;
  Memory memory;
  PathCondition integers;
  std::vector<Folded> folded;     // Oldest first.
  std::vector<Fact> contents;     // About sequences; see symbolic/sequences.hpp.
  std::map<Var, Expr> sequences;  // The elements of each, once nothing is folded.

  std::shared_ptr<const std::vector<Term>> inputs;  // The initial store.
  Trail<Event> trail;
  std::size_t input_cells = 0;  // Those exposed, and the fewest that `folded` can hold.
  std::size_t unfoldings = 0;
  bool partial = false;      // The atom `true` was met.
  bool is_checking = false;  // It stands at a Check, and goes on only to find a state that fails it.

  std::uint64_t depth() const { return stack.latest() != nullptr ? stack.latest()->depth : 0; }
  std::uint64_t recursions() const { return stack.latest() != nullptr ? stack.latest()->recursions : 0; }
  Term term(Var var) const { return var.is_nil() ? Term{} : store[var.index()]; }
  Pointer pointer(Var var) const { return var.is_nil() ? kNilPointer : store[var.index()].pointer; }
  Term fresh(Sort sort) {
    if (sort == Sort::pointer) return {memory.fresh(), {}};
    Term term = Term::of(integers.fresh());
    if (sort == Sort::sequence) {  // It shares its index with the symbol for its size.
      const Var symbol(VarKind::logical, term.number->terms.front().first.index(), sort);
      term.sequence = std::make_shared<const Expr>(Expr::variable(symbol));
    }
    return term;
  }
  bool is_feasible() const { return fate != Fate::impossible && fate != Fate::undecided; }

  // Says whether the path is still feasible, and sets its fate if not.
  bool assume(const Comparison& comparison, smt::Solver& solver, Budget& budget) {
    const smt::Answer answer = integers.assume(comparison, solver, budget);
    if (answer == smt::Answer::unsatisfiable) fate = Fate::impossible;
    if (answer == smt::Answer::unknown) fate = Fate::undecided;
    return answer == smt::Answer::satisfiable;
  }

  // The steps that a copy costs. They also bound the memory that a search holds.
  std::uint64_t weight() const {
    return 2 + (store.size() + memory.size() + integers.size() + 4 * folded.size() + contents.size()) / 12;
  }
};

}  // namespace wp::symbolic
