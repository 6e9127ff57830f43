// syntax/frame.hpp: the core variables that a routine's names stand for, in one Program.
//
// A procedure is lowered in two ways: as a callee, and as the main part of each of its contracts. Only the
// second has logical variables. A frame depends on nothing but its arguments, so a program and its
// specification agree although they are lowered apart.
#pragma once

#include <map>
#include <string>
#include <unordered_set>
#include <vector>

#include "syntax/checked.hpp"

namespace wp::syntax {

class Frame {
 public:
  struct Slot {
    std::string name;
    Var var;
  };

  Frame(const Checked& file, const Claim& claim);                           // Of a main part.
  Frame(const Checked& file, const Routine& routine, std::uint32_t first);  // Of a callee.

  const Routine& routine() const { return *routine_; }
  const std::vector<Slot>& slots() const { return slots_; }         // To be declared in this order.
  const std::vector<Var>& arbitrary() const { return arbitrary_; }  // Each needs a Havoc at the entry,
  const std::map<Var, Var>& ghosts() const { return ghosts_; }  // and then each key is copied to its value.

  Var variable(std::string_view name) const { return variables_.at(name); }  // Of the body's commands.
  Var global(std::size_t number) const { return globals_.at(number); }
  Var initial(Var var) const;  // What `old` makes of it.

  // What a name means in a formula. In the body, nothing means that it is existential.
  std::optional<Var> in_body(std::string_view name, bool is_old) const;
  Var in_precondition(std::string_view name) const;
  Var in_postcondition(std::string_view name, bool is_old) const;

 private:
  void add_variables(const Checked& file);
  void add_contract(const ast::Specification& contract);
  void remember(const Variable& variable);
  Var add(std::string name, Sort sort);

  const Routine* routine_;
  std::uint32_t first_ = 0;
  std::vector<Slot> slots_;
  std::unordered_set<std::string> names_;
  std::unordered_map<std::string_view, Var> variables_, logical_;
  std::map<std::size_t, Var> globals_;
  std::vector<Var> arbitrary_;
  std::map<Var, Var> ghosts_;
};

}  // namespace wp::syntax
