// diagnosis/complaints.hpp: words for each way in which a part of a formula can fail in a state.
#pragma once

#include <optional>
#include <span>
#include <string>

#include "interpret/valuation.hpp"
#include "program/task.hpp"

namespace wp::diagnosis {

using interpret::Address;
using interpret::TermId;

// A disjunct of the postcondition, or one use of a rule.
struct Use {
  const Heap* body = nullptr;
  interpret::Scope scope;
  const Predicate* predicate = nullptr;
  std::span<const std::string> names;  // Of a disjunct's existentials, as far as they have any.
};

struct Reading {  // A term got its value from this slot.
  TermId term{};
  Address cell{};
  std::size_t slot = 0;
};

class Complaints {
 public:
  // It speaks of the values and the readings as they are when it is asked.
  Complaints(const Task& task, std::string_view noun, const interpret::State& state,
             const interpret::Valuation& values, const std::vector<Reading>& readings)
      : task_(task), noun_(noun), state_(state), values_(values), readings_(readings) {}

  std::string false_fact(const Use& use, const Fact& fact) const;
  std::string false_contents(const Use& use, const std::vector<Fact>& facts) const;  // Not all can hold.
  std::string wrong_pointers(const Use& use, VarPair pair, Relation needed) const;
  std::string wrong_slot(const Use& use, Var needed, Address cell, std::size_t slot) const;
  std::string wrong_size(const Use& use, Address cell, const Atom& wanted) const;
  std::string no_cell(const Use& use, Var address) const;
  std::string cell_used_twice(const Use& use, Var address) const;
  std::string no_unfolding(const Use& use) const;

 private:
  const Reading* reading_of(const Use& use, Var var) const;
  std::string slot_text(Address cell, std::size_t slot) const;
  std::string source(const Use& use, Var var) const;  // "a3.key" or "x"; empty if it has none.
  std::string name(const Use& use, Var var) const;    // Or else what the rule calls it.
  std::string value(const Use& use, Var var) const;
  std::string binding(const Use& use, Var var) const;
  std::string needs(const Use& use) const;
  std::string instance(const Use& use) const;
  std::string side_text(const Use& use, const Expr& side) const;
  bool is_given(const Use& use, const Expr& side) const;
  std::optional<std::string> bound_text(const Use& use, const Expr& expr) const;

  const Task& task_;
  std::string noun_;  // What to call the task's postcondition.
  const interpret::State& state_;
  const interpret::Valuation& values_;
  const std::vector<Reading>& readings_;
};

}  // namespace wp::diagnosis
