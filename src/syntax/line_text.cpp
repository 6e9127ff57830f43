#include "syntax/line_text.hpp"

#include "syntax/lookahead.hpp"

namespace wp::syntax {
namespace {

std::string operand_text(const ast::Expression& operand, int context, const Checked& file) {
  const std::string text = line_text(operand, file);
  return ast::precedence(operand.kind) < context ? "(" + text + ")" : text;
}

std::string infix_text(const ast::Expression& expression, std::string_view sign, const Checked& file) {
  const int own = ast::precedence(expression.kind);
  const bool is_tight = expression.is_comparison() && expression.operands[0].sort == Sort::pointer;
  const std::string gap = is_tight ? "" : " ";
  return operand_text(expression.operands[0], expression.compares() ? own + 1 : own, file)
             .append(gap)
             .append(sign)
             .append(gap) +
         operand_text(expression.operands[1], own + 1, file);
}

std::string list_text(std::span<const ast::Expression> expressions, const Checked& file) {
  std::string text;
  for (const ast::Expression& each : expressions)
    text.append(text.empty() ? "" : ", ").append(line_text(each, file));
  return text;
}

std::string names_text(const std::vector<ast::Name>& names) {
  std::string text;
  for (const ast::Name& name : names) text.append(text.empty() ? "" : ", ").append(name.text);
  return "(" + text + ")";
}

}  // namespace

std::string line_text(const ast::Expression& expression, const Checked& file) {
  using enum ast::Expression::Kind;
  const ast::Expression::Kind kind = expression.kind;
  if (kind >= add && kind <= greater_equal) return infix_text(expression, ast::sign_of(kind), file);
  if (kind == logical_and || kind == logical_or)
    return infix_text(expression, kind == logical_and ? "&&" : "||", file);
  if (kind == negate || kind == logical_not) {
    const std::string operand = operand_text(expression.operands[0], ast::precedence(kind), file);
    return (kind == negate ? "-" : "!") + (operand.starts_with('-') ? "(" + operand + ")" : operand);
  }
  if (kind == field) return line_text(expression.operands[0], file).append(".").append(expression.text);
  if (kind == allocation)
    return expression.text.empty() ? "new()" : "new " + std::string(expression.text) + "()";
  if (kind == call || kind == old || expression.is_extremum())
    return std::string(expression.text) + "(" + list_text(expression.operands, file) + ")";
  if (kind == chain) {
    std::string text;
    for (std::size_t at = 0; at < expression.operands.size(); ++at) {
      if (at > 0) text.append(" ").append(ast::sign_of(expression.relation(at - 1))).append(" ");
      text += operand_text(expression.operands[at], ast::precedence(chain) + 1, file);
    }
    return text;
  }
  if (expression.is_boolean()) return std::string(expression.text);
  return literal_value(expression).value_or(std::string(file.sources->text(expression.span)));
}

std::string line_text(const ast::Statement& statement, const Checked& file) {
  using enum ast::Statement::Kind;
  const auto operand = [&](std::size_t at) { return line_text(statement.operands[at], file); };
  if (statement.kind == assignment) return operand(0) + " := " + operand(1);
  if (statement.kind == free) return "free(" + operand(0) + ")";
  if (statement.kind == assumption) return "assume(" + operand(0) + ")";
  if (statement.kind == run_limit) return "limit_runs(" + operand(0) + ")";
  if (statement.kind == fault_limit) return "limit_faults(" + operand(0) + ")";
  if (statement.kind == label) return "label " + std::string(statement.label.text);
  if (statement.kind == jump) return "goto " + std::string(statement.label.text);
  if (statement.kind == assertion) return "assert(" + operand(0) + ")";
  if (statement.formula) return "assert(" + on_one_line(file.sources->text(statement.formula->span)) + ")";
  if (statement.kind == finish && !statement.operands.empty())
    return "return " + list_text(statement.operands, file);
  if (statement.kind == call) {
    const std::string targets = list_text(statement.targets(), file);
    return (targets.empty() ? "" : targets + " := ") + line_text(statement.operands.back(), file);
  }
  if (statement.counts())
    return "for " + operand(0) + " := " + operand(1) + (statement.kind == count_up ? " to " : " downto ") +
           operand(2);
  return std::string(file.sources->text(statement.span));
}

std::string line_text(const ast::Procedure& procedure) {
  return "proc " + std::string(procedure.name.text) + names_text(procedure.parameters) +
         (procedure.results.empty() ? "" : " returns " + names_text(procedure.results));
}

}  // namespace wp::syntax
