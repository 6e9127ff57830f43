// render/loops/loops.hpp: what a checked proof says about each loop and procedure: its invariant or its
// summaries, and why it ends.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "kernel/certify.hpp"
#include "logic/print.hpp"
#include "program/task.hpp"
#include "render/formula/picture.hpp"

namespace wp::render {

struct LoopAccount {
  Span span;
  Formula
      formula;  // The invariant, with logical variables as existentials. Empty if the loop is never reached.
  std::vector<Tokens> invariant;           // Its disjuncts, as printed.
  std::optional<std::string> termination;  // Set if the theorem is about termination.
  std::vector<Picture> pictures;           // Of the disjuncts.
};

struct ProcedureAccount {
  struct Contract {
    std::vector<Tokens> precondition,
        postcondition;  // Their disjuncts. A postcondition has none if no call returns.
    bool operator==(const Contract&) const = default;
  };
  std::string name;
  Span span;
  std::vector<Contract> contracts;         // Empty if it is never called.
  std::optional<std::string> termination;  // Set if it is recursive, and the theorem is about termination.

  std::vector<std::string> contract_lines() const;  // As they can stand below the procedure's header.
};

struct Explanation {
  std::vector<ProcedureAccount> procedures;
  std::vector<LoopAccount> loops;              // In source order.
  std::vector<PrintedDefinition> definitions;  // Of the derived predicates that the invariants use.
};

// Each may be about the same task with more hints, and then those are the invariants.
struct Explained {
  Explained(const kernel::Theorem& both) : Explained(both, both) {}  // NOLINT(google-explicit-constructor)
  Explained(const kernel::Theorem& safe, const kernel::Theorem& ranked)
      : invariants(&safe), measures(&ranked) {}
  const kernel::Theorem* invariants;
  const kernel::Theorem* measures;
};

Explanation explanation_of(const Task& task, const Explained& explained);

}  // namespace wp::render
