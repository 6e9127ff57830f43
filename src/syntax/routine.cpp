#include "syntax/routine.hpp"

#include <algorithm>
#include <utility>

#include "syntax/checked.hpp"
#include "syntax/wording.hpp"

namespace wp::syntax {
namespace {

// Walks through a routine in the order in which it runs, and keeps the variables that are sure to be
// assigned.
class Survey {
 public:
  Survey(const Checked& file, Routine& routine) : file_(&file), routine_(&routine) {}

  void main() {
    for (const ast::Specification& specification : *routine_->specifications) {
      formula(specification.precondition);
      if (specification.postcondition) formula(*specification.postcondition);
    }
    block(*routine_->body);
    finish();
  }

  void procedure(const ast::Procedure& procedure) {
    for (std::size_t at = 0; at < procedure.parameters.size(); ++at)
      variable(procedure.parameters[at], routine_->parameter_sorts[at], true).is_parameter = true;
    for (std::size_t at = 0; at < procedure.results.size(); ++at)
      variable(procedure.results[at], routine_->result_sorts[at], true).is_result = true;
    if (block(procedure.body)) read_results();
    for (const ast::Specification& contract : procedure.contracts) {
      contract_formula(contract.precondition);
      if (contract.postcondition) contract_formula(*contract.postcondition);
    }
    for (const ast::Measure& measure : procedure.measures) contract_formula(measure.value);
    finish();
  }

 private:
  using Kind = ast::Expression::Kind;

  Variable& variable(const ast::Name& name, Sort sort, bool is_formal = false) {
    const auto [entry, is_new] = routine_->positions.try_emplace(name.text, routine_->variables.size());
    if (is_new) {
      routine_->variables.push_back({name, sort});
      is_set_.push_back(false);
      const auto global = file_->global_numbers.find(name.text);
      if (!is_formal && routine_->lemma == nullptr && global != file_->global_numbers.end())
        routine_->variables.back().global = global->second;
    }
    return routine_->variables[entry->second];
  }

  std::size_t position_of(const Variable& variable) const {
    return static_cast<std::size_t>(&variable - routine_->variables.data());
  }

  void read(Variable& variable, bool is_old) {
    variable.is_remembered = variable.is_remembered || is_old;
    variable.is_read_first = variable.is_read_first || is_old || !is_set_[position_of(variable)];
  }

  void read_results() {
    if (routine_->procedure == nullptr) return;
    for (const ast::Name& result : routine_->procedure->results) read(variable(result, {}), false);
  }

  void set(std::size_t position) {
    if (is_set_[position]) return;
    is_set_[position] = true;
    trail_.push_back(position);
  }

  // What was set since the mark, which no longer counts as set.
  std::vector<std::size_t> undo(std::size_t mark) {
    std::vector<std::size_t> undone(trail_.begin() + static_cast<std::ptrdiff_t>(mark), trail_.end());
    for (const std::size_t position : undone) is_set_[position] = false;
    trail_.resize(mark);
    return undone;
  }

  void formula(const auto& formula) {
    ast::for_each_variable(formula, [&](const ast::Expression& node, bool is_old) {
      Variable& named = variable(node.name(), node.sort);
      named.in_formulas = true;
      read(named, is_old);
    });
  }

  void contract_formula(const auto& formula) {
    ast::for_each_variable(formula, [&](const ast::Expression& node, bool /*is_old*/) {
      if (routine_->positions.contains(node.text) || file_->global_numbers.contains(node.text))
        variable(node.name(), node.sort).in_contracts = true;
    });
  }

  void value(const ast::Expression& node, bool is_old = false) {
    if (node.kind == Kind::variable) {
      Variable& named = variable(node.name(), node.sort);
      named.in_commands = true;
      read(named, is_old);
    } else if (node.kind == Kind::call) {
      routine_->calls.push_back(node.span.begin);
      routine_->callees.insert(file_->procedure_numbers.at(node.text));
    }
    has_hole_ = has_hole_ || node.is_hole();
    for (const ast::Expression& operand : node.operands) value(operand, is_old || node.kind == Kind::old);
  }

  void target(const ast::Expression& node) {
    if (node.kind == Kind::variable) {
      Variable& named = variable(node.name(), node.sort);
      named.in_commands = true;
      named.assignments.push_back(node.span.begin);
    } else if (node.kind == Kind::choice_hole) {
      for (const ast::Expression& option : node.operands) target(option);
    } else {
      routine_->a_hole_may_assign = routine_->a_hole_may_assign || node.kind == Kind::value_hole;
      value(node);
    }
  }

  // Both say whether control may reach the end.
  bool block(const ast::Block& statements) {
    bool goes_on = true;
    for (const ast::Statement& each : statements) goes_on = statement(each) && goes_on;
    return goes_on;
  }

  bool statement(const ast::Statement& statement) {
    using enum ast::Statement::Kind;
    for (const ast::Expression& each : statement.targets()) target(each);
    for (const ast::Expression& each : std::span(statement.operands).subspan(statement.targets().size()))
      value(each);
    for (const ast::Expression& each : statement.targets()) {
      if (each.kind == Kind::variable) set(routine_->positions.at(each.text));
    }
    if (statement.formula) formula(*statement.formula);
    if (statement.kind == hole) has_hole_ = routine_->a_hole_may_assign = true;
    if (statement.kind == finish) give_back(statement);
    if (statement.kind == label) place_label(statement.label);
    if (statement.kind == jump) routine_->labels[statement.label.text].last_jump = statement.label.span;
    if (statement.kind == conditional) return choose(statement.clauses);
    if (statement.is_loop()) {
      const std::size_t mark = trail_.size();
      clause(statement.clauses.front());
      undo(mark);
    }
    return statement.kind != finish && statement.kind != stop && statement.kind != leave &&
           statement.kind != repeat;
  }

  void place_label(const ast::Name& name) {
    if (const std::optional<Span> first = std::exchange(routine_->labels[name.text].place, name.span))
      file_->fail({name.span,
                   "the label " + in_quotes(name.text) + " stands twice",
                   "rename one",
                   {{*first, "the first one"}}});
  }

  void give_back(const ast::Statement& statement) {
    if (statement.operands.empty()) return read_results();
    for (const ast::Name& result : routine_->procedure->results)
      variable(result, {}).assignments.push_back(statement.span.begin);
  }

  bool clause(const ast::Clause& clause) {
    if (clause.condition) value(*clause.condition);
    if (clause.invariant) formula(*clause.invariant);
    for (const ast::Measure& measure : clause.measures) formula(measure.value);
    return block(clause.body);
  }

  bool choose(const std::vector<ast::Clause>& clauses) {
    std::size_t ways = clauses.back().condition ? 1 : 0;
    std::unordered_map<std::size_t, std::size_t> ways_that_set;
    for (const ast::Clause& each : clauses) {
      const std::size_t mark = trail_.size();
      const bool goes_on = clause(each);
      for (const std::size_t position : undo(mark)) ways_that_set[position] += goes_on ? 1 : 0;
      ways += goes_on ? 1 : 0;
    }
    for (const auto& [position, count] : ways_that_set) {
      if (count == ways) set(position);
    }
    return ways > 0;
  }

  // A `goto` or a hole may get round any assignment. With no body, any global of a contract may change.
  void finish() {
    for (const auto& [name, label] : routine_->labels) {
      if (!label.place)
        file_->fail({label.last_jump.value(), "there is no label " + in_quotes(name),
                     "write 'label " + std::string(name) + "' among the same procedure's commands"});
    }
    for (Variable& each : routine_->variables) {
      const bool is_open = Routine::is_open_to_holes(each);
      each.is_read_first = each.is_read_first || ((has_hole_ || !routine_->labels.empty()) && is_open);
      if (each.global && routine_->is_assumed()) each.assignments.push_back(each.name.span.begin);
      if (!each.global) continue;
      routine_->globals_used.insert(*each.global);
      if (!each.assignments.empty() || (routine_->a_hole_may_assign && is_open))
        routine_->globals_assigned.insert(*each.global);
    }
  }

  const Checked* file_;
  Routine* routine_;
  std::vector<bool> is_set_;        // By position.
  std::vector<std::size_t> trail_;  // Those that are set, in order.
  bool has_hole_ = false;
};

void pass_to_callers(std::vector<Routine>& routines, std::set<std::size_t> Routine::*globals) {
  std::vector<std::vector<std::size_t>> callers(routines.size());
  std::vector<std::pair<std::size_t, std::size_t>> pending;
  for (std::size_t at = 0; at < routines.size(); ++at) {
    for (const std::size_t callee : routines[at].callees) callers[callee].push_back(at);
    for (const std::size_t global : routines[at].*globals) pending.emplace_back(at, global);
  }
  while (!pending.empty()) {
    const auto [callee, global] = pending.back();
    pending.pop_back();
    for (const std::size_t caller : callers[callee]) {
      if ((routines[caller].*globals).insert(global).second) pending.emplace_back(caller, global);
    }
  }
}

}  // namespace

void survey_routines(Checked& file) {
  for (std::size_t at = 0; at < file.tree.procedures.size(); ++at) {
    const ast::Procedure& procedure = file.tree.procedures[at];
    Routine& routine = file.routines[at];
    routine.procedure = &procedure;
    routine.body = &procedure.body;
    routine.specifications = &procedure.contracts;
    Survey(file, routine).procedure(procedure);
    for (const std::size_t global : routine.globals_assigned) file.globals[global].is_changed_by_calls = true;
  }
  for (std::size_t at = 0; at < file.tree.lemmas.size(); ++at) {
    Routine& routine = file.routines[file.tree.procedures.size() + at];
    routine.lemma = &file.tree.lemmas[at];
    routine.body = &routine.lemma->body;
    routine.specifications = &routine.lemma->claim;
    Survey(file, routine).main();
  }
  Routine& main = file.routines.back();
  main.body = &file.tree.body;
  main.specifications = &file.tree.specifications;
  Survey(file, main).main();
  pass_to_callers(file.routines, &Routine::globals_used);
  pass_to_callers(file.routines, &Routine::globals_assigned);
}

}  // namespace wp::syntax
