// syntax/routine.hpp: what the main program or a procedure does with each name.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "syntax/ast.hpp"

namespace wp::syntax {

struct Variable {
  ast::Name name;  // Its first use.
  Sort sort = Sort::pointer;
  std::optional<std::size_t> global;  // Its position in Checked::globals.
  bool is_parameter = false, is_result = false;
  bool in_commands = false;
  bool in_formulas = false;                // Those of the body, and the main program's specifications.
  bool in_contracts = false;               // A contract has its name.
  bool is_remembered = false;              // It stands under `old`, outside contracts.
  bool is_read_first = false;              // Some run may read it before it is assigned.
  std::vector<std::uint32_t> assignments;  // Offsets in the file, sorted.

  bool is_local() const { return !global && !is_parameter && !is_result; }
  // Only hints and assertions name it, and they mean a contract's.
  bool is_logical() const { return is_local() && in_contracts && !in_commands; }
};

struct Routine {
  std::vector<Sort> parameter_sorts, result_sorts;
  const ast::Procedure* procedure = nullptr;  // Null for the main program, and for a lemma.
  const ast::Lemma* lemma = nullptr;
  const ast::Block* body = nullptr;
  const std::vector<ast::Specification>* specifications = nullptr;

  std::vector<Variable> variables;  // In order of first appearance. Those of contracts alone are not here.
  std::unordered_map<std::string_view, std::size_t> positions;
  bool a_hole_may_assign = false;
  struct Label {
    std::optional<Span> place;
    std::optional<Span> last_jump;
    bool heads_loop() const { return place && last_jump && place->begin < last_jump->begin; }
  };
  std::map<std::string_view, Label> labels;
  std::vector<std::uint32_t> calls;  // Offsets in the file, sorted.
  std::set<std::size_t> callees;     // Positions in Checked::routines.
  // Positions in Checked::globals. Both count what its callees do, and the first includes the second.
  std::set<std::size_t> globals_used, globals_assigned;

  bool is_assumed() const { return procedure != nullptr && procedure->is_assumed; }
  const Variable* find(std::string_view name) const {
    const auto found = positions.find(name);
    return found == positions.end() ? nullptr : &variables[found->second];
  }
  bool may_assign(const Variable& variable) const {
    if (variable.global) return globals_assigned.contains(*variable.global);
    return !variable.assignments.empty() || (a_hole_may_assign && is_open_to_holes(variable));
  }
  static bool is_open_to_holes(const Variable& variable) {
    return variable.in_commands || variable.is_parameter || variable.is_result;
  }
};

struct Checked;

// Completes file.routines, once sorts are known.
void survey_routines(Checked& file);

}  // namespace wp::syntax
