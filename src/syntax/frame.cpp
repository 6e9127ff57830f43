#include "syntax/frame.hpp"

namespace wp::syntax {

Frame::Frame(const Checked& file, const Claim& claim) : routine_(claim.routine) {
  add_variables(file);
  if (routine_->procedure != nullptr) add_contract(*claim.written);
}

Frame::Frame(const Checked& file, const Routine& routine, std::uint32_t first)
    : routine_(&routine), first_(first) {
  add_variables(file);
  for (const Variable& each : routine.variables) {
    if (each.is_read_first && !each.is_parameter && !each.global && !each.is_logical())
      arbitrary_.push_back(variable(each.name.text));
  }
}

// The body's own names come first, so they are kept. A name that is taken gets a suffix.
Var Frame::add(std::string name, Sort sort) {
  const std::string stem = name + "_";
  for (std::size_t serial = 0; !names_.insert(name).second; ++serial) name = stem + std::to_string(serial);
  const Var var(VarKind::program, first_ + static_cast<std::uint32_t>(slots_.size()), sort);
  slots_.push_back({std::move(name), var});
  return var;
}

void Frame::add_variables(const Checked& file) {
  for (const Variable& each : routine_->variables) {
    if (each.is_logical()) continue;
    const Var var = variables_[each.name.text] = add(std::string(each.name.text), each.sort);
    if (each.global) globals_.emplace(*each.global, var);
  }
  for (const std::size_t number : routine_->globals_used) {
    const Global& global = file.globals[number];
    if (!globals_.contains(number)) globals_.emplace(number, add(std::string(global.name.text), global.sort));
  }
  for (const Variable& each : routine_->variables) {
    if (each.is_remembered) remember(each);
  }
}

void Frame::remember(const Variable& variable) {
  if (!routine_->may_assign(variable)) return;
  const Var var = variables_.at(variable.name.text);
  if (!ghosts_.contains(var))
    ghosts_.emplace(var, add("old(" + std::string(variable.name.text) + ")", var.sort()));
}

// A result has no value at the call, so in a precondition its name is a logical variable like any other.
void Frame::add_contract(const ast::Specification& contract) {
  const auto add_logical = [&](const ast::Expression& node) {
    if (!logical_.contains(node.text)) logical_.emplace(node.text, add(std::string(node.text), node.sort));
  };
  ast::for_each_variable(contract.precondition, [&](const ast::Expression& node, bool /*is_old*/) {
    const Variable* known = routine_->find(node.text);
    if (known == nullptr || (!known->is_parameter && !known->global)) add_logical(node);
  });
  if (!contract.postcondition) return;
  ast::for_each_variable(*contract.postcondition, [&](const ast::Expression& node, bool is_old) {
    const Variable* known = routine_->find(node.text);
    if (known == nullptr || known->is_local()) return add_logical(node);
    if (is_old || (known->is_parameter && !known->is_result)) remember(*known);
  });
}

Var Frame::initial(Var var) const {
  const auto ghost = ghosts_.find(var);
  return ghost == ghosts_.end() ? var : ghost->second;
}

std::optional<Var> Frame::in_body(std::string_view name, bool is_old) const {
  if (const auto found = variables_.find(name); found != variables_.end())
    return is_old ? initial(found->second) : found->second;
  const auto found = logical_.find(name);
  return found == logical_.end() ? std::nullopt : std::optional(found->second);
}

Var Frame::in_precondition(std::string_view name) const {
  const auto found = logical_.find(name);
  return found == logical_.end() ? variable(name) : found->second;
}

Var Frame::in_postcondition(std::string_view name, bool is_old) const {
  const Variable* known = routine_->find(name);
  if (routine_->procedure != nullptr && (known == nullptr || known->is_local())) return logical_.at(name);
  const bool is_at_call = is_old || (known->is_parameter && !known->is_result);
  return is_at_call ? initial(variable(name)) : variable(name);
}

}  // namespace wp::syntax
