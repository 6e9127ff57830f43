// kernel/proof.hpp: cyclic proofs as plain data. Nothing here is trusted until certify() has checked it.
//
// A rule computes its premises from the goal. Each premise that the proof states may be weaker than the
// computed one (equalities substituted, facts dropped, atoms reordered), but it keeps every atom.
#pragma once

#include <cstdint>
#include <optional>
#include <variant>
#include <vector>

#include "logic/definitions.hpp"
#include "program/task.hpp"

namespace wp::kernel {

enum class NodeId : std::uint32_t {};
enum class ConclusionId : std::uint32_t {};
enum class PostconditionId : std::uint32_t {};
using AtomIndex = std::uint32_t;

// A point at which a goal's runs end, and what must hold there.
struct Outlet {
  PointId point{};
  std::optional<Formula> formula;  // Only the task's own may have none, and then asks nothing.
  bool operator==(const Outlet&) const = default;
};
using Postcondition = std::vector<Outlet>;
inline constexpr PostconditionId kOwnPostcondition{0};  // The task's, at the Exit.

// The program from this point on, up to an outlet of the postcondition.
struct ProgramGoal {
  PointId point{};
  PostconditionId postcondition = kOwnPostcondition;
  bool operator==(const ProgramGoal&) const = default;
};

// The right-hand side of a sequent: a part of the program, or a formula that the heap entails.
using Goal = std::variant<ProgramGoal, ConclusionId>;

inline std::optional<PointId> point_of(const Goal& goal) {
  const auto* program = std::get_if<ProgramGoal>(&goal);
  return program != nullptr ? std::optional(program->point) : std::nullopt;
}

// One step of a Fold. It consumes atoms and makes one, which takes the next position after the goal's
// atoms and those of earlier steps.
struct FoldStep {
  struct ByRule {
    PredId predicate{};
    std::uint32_t rule = 0;
    bool operator==(const ByRule&) const = default;
  };
  std::variant<ByRule, NodeId> by;  // A rule, or a lemma that concludes a single atom.
  Substitution substitution;        // For the variables of the rule's body or of the lemma.
  std::vector<AtomIndex> consumed;  // One for each atom of the body or of the lemma's heap, in order.
};

// Names the value of an integer expression by a fresh logical variable.
struct Naming {
  Var name;
  Expr value;
};

namespace rule {
struct Open {};     // Not proved yet. Only a partial proof has these; the kernel rejects them.
struct LeftOr {};   // Only at node 0, whose heap is unused: one premise per disjunct of the precondition.
struct ExFalso {};  // The heap is contradictory.
struct Unfold {     // One premise per rule of the predicate.
  AtomIndex atom = 0;
};
struct SplitPointers {  // The premises assume left = right, then left != right.
  Var left, right;
};
struct SplitIntegers {  // The premises assume the fact, then its negation.
  Fact fact;
};
// The rule of the command at the goal's point. At an outlet it runs nothing, and has the entailment as its
// premise, if there is one. A Branch has two premises: the condition holds, then it does not.
struct Execute {};
struct Simplify {};  // Changes nothing but the pure facts.
struct Frame {};     // Drops atoms.
struct Subst {       // The heap is an instance of the premise's.
  Substitution substitution;
};
struct Backlink {  // As Subst, but the premise is a node that stands elsewhere in the proof.
  Substitution substitution;
};
struct Fold {  // Replaces atoms by predicates that they entail; one premise.
  std::vector<Naming> namings;
  std::vector<FoldStep> steps;
};
// Replaces atoms by the conclusion of an entailment node, which may be an ancestor (the induction
// hypothesis). One premise per disjunct of that conclusion.
struct Cut {
  NodeId lemma{};
  Substitution substitution;
  std::vector<AtomIndex> consumed;  // One for each atom of the lemma's heap, in order.
  std::vector<Naming> namings;
};
struct Identity {  // The heap is an instance of one disjunct of the conclusion.
  std::uint32_t disjunct = 0;
  Substitution witnesses;  // For the disjunct's bound variables.
  std::vector<Naming> namings;
};
// The frame rule. The first premise runs up to the outlets of `postcondition`, on some atoms alone. Then
// there is one for each disjunct of each outlet, which goes on from there with the other atoms beside it.
struct Local {
  PostconditionId postcondition{};
  std::vector<AtomIndex> footprint;  // Ascending.
  Substitution substitution;         // For the first premise's parameters and logical variables.
};
// At a Call. The first premise runs the callee from its entry, on the footprint, and `postcondition` has one
// outlet, at its Return. Then there is one for each disjunct of that, which goes on after the call.
struct Call : Local {};
}  // namespace rule

using Rule = std::variant<rule::Open, rule::LeftOr, rule::ExFalso, rule::Unfold, rule::SplitPointers,
                          rule::SplitIntegers, rule::Execute, rule::Simplify, rule::Frame, rule::Subst,
                          rule::Backlink, rule::Fold, rule::Cut, rule::Identity, rule::Local, rule::Call>;

namespace measure {
struct Height {  // How deeply a predicate unfolds: its tag.
  AtomIndex atom = 0;
  bool operator==(const Height&) const = default;
};
struct Cells {  // The cells in these predicate atoms, plus a constant. An atom listed twice counts twice.
  std::vector<AtomIndex> atoms;
  std::int32_t offset = 0;
  bool operator==(const Cells&) const = default;
};
struct Value {  // max(0, term, rivals...)
  Expr term;
  std::vector<Expr> rivals;

  std::vector<Expr> terms() const;  // All of them.
  bool operator==(const Value&) const = default;
};
}  // namespace measure

using Measure = std::variant<measure::Height, measure::Cells, measure::Value>;

struct Node {
  Heap heap;
  Goal goal;
  Rule rule;
  std::vector<NodeId> premises;
  // Read only at companions: the nodes that a Backlink, a Cut or a Fold refers to.
  std::vector<Measure> measures;
};

// Node 0 states the claim. Apart from Backlinks and uses of lemmas, the nodes form a forest: the tree of
// node 0, and one tree per lemma.
struct Proof {
  Definitions definitions;                    // The task's own, unchanged, and then the derived ones.
  std::vector<Formula> conclusions;           // Over program, parameter and bound variables.
  std::vector<Postcondition> postconditions;  // The task's own, and then those of Local and Call rules.
  std::vector<Node> nodes;

  const Node& at(NodeId id) const { return nodes[index(id)]; }
};

Postcondition own_postcondition(const Task& task);
const Outlet* outlet_at(const Postcondition& postcondition, PointId point);  // Null if there is none.

}  // namespace wp::kernel
