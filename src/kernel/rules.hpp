// kernel/rules.hpp: the inference rules, as functions from a goal's heap to the premises that they demand.
//
// The search calls these too, to learn what it must prove next. Each takes well-formed data, and throws
// Refusal if a side condition fails.
#pragma once

#include <span>

#include "kernel/certify.hpp"

namespace wp::kernel {

class Refusal : public std::exception {
 public:
  explicit Refusal(Reason reason, const char* detail = "") : reason_(reason), detail_(detail) {}
  Reason reason() const { return reason_; }
  const char* what() const noexcept override { return detail_; }

 private:
  Reason reason_;
  const char* detail_;
};

inline void require(bool condition, Reason reason, const char* detail = "") {
  if (!condition) throw Refusal(reason, detail);
}

// Who answers for the integer side of a step.
class Arithmetic {
 public:
  explicit Arithmetic(smt::Solver& solver) : solver_(&solver) {}
  // Asks nothing. It is for the search and for drawings, which replay steps, and cannot make a Theorem.
  static Arithmetic on_trust() { return Arithmetic(nullptr); }
  void require_implied(const std::vector<Fact>& assumptions, const std::vector<Fact>& goals,
                       Reason otherwise) const;

 private:
  explicit Arithmetic(std::nullptr_t) : solver_(nullptr) {}
  smt::Solver* solver_;
};

struct Premise {
  Heap heap;
  std::optional<PointId> point;                  // Set when the rule moves the program on.
  std::optional<PostconditionId> postcondition;  // Set when it gives the program another.
  const Formula* conclusion = nullptr;  // Set when the premise is an entailment, and the goal is none.
  std::vector<Var> apart;  // Addresses of cells that the goal had, hence still distinct and not nil.
  Flow flow;               // Its origins follow the atoms of `heap`.
};

struct Inference {
  std::vector<Premise> premises;
  std::vector<Flow> lemma_uses;
};

// The goal's heap as its own premise: where every rule starts.
Premise unchanged(const Heap& heap);
// Removes these atoms, given in ascending order, and remembers that the goal's cells were apart.
void remove_atoms(Premise& premise, std::span<const AtomIndex> atoms);
// Conjoins `more`, whose atoms all have this origin.
void extend(Premise& premise, const Heap& more, Origin origin);

Inference unfold(const Heap& heap, const rule::Unfold& rule, const Definitions& definitions);
Inference split(const Heap& heap, const rule::SplitPointers& rule);
Inference split(const Heap& heap, const rule::SplitIntegers& rule);
Inference ex_falso(const Heap& heap, const Arithmetic& arithmetic);
Inference execute(const Heap& heap, PointId point, const Program& program);
Inference fold(const Heap& heap, const rule::Fold& rule, const Proof& proof, const Arithmetic& arithmetic);
Inference cut(const Heap& heap, const rule::Cut& rule, const Proof& proof, const Arithmetic& arithmetic);
Inference identity(const Heap& heap, const rule::Identity& rule, const Formula& conclusion,
                   const Arithmetic& arithmetic);
Inference local(const Heap& heap, const ProgramGoal& goal, const rule::Local& rule, const Proof& proof,
                const Program& program);
std::vector<Var> written_by_region(const ProgramGoal& goal, const rule::Local& rule, const Proof& proof,
                                   const Program& program);
Inference call(const Heap& heap, PointId point, const rule::Call& rule, const Postcondition& postcondition,
               const Program& program);

// What may be missing from a weaker heap that does not say `true`.
enum class Loss : std::uint8_t { nothing, unlisted_cells, atoms };

// Checks that the premise's heap entails `stated`, atom for atom, and returns the flow into `stated`.
Flow weaken(Premise premise, const Heap& stated, Loss allowed, const Arithmetic& arithmetic);

}  // namespace wp::kernel
