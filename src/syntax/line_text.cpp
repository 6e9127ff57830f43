#include "syntax/line_text.hpp"

#include <array>

namespace wp::syntax {
namespace {

std::string operand_text(const ast::Expression& operand, int context, const Checked& file) {
  const std::string text = line_text(operand, file);
  return ast::precedence(operand.kind) < context ? "(" + text + ")" : text;
}

std::string infix_text(const ast::Expression& expression, std::string_view sign, const Checked& file) {
  const int own = ast::precedence(expression.kind);
  const bool is_tight = expression.is_comparison() && file.sort_of(expression.operands[0]) == Sort::pointer;
  const std::string gap = is_tight ? "" : " ";
  return operand_text(expression.operands[0], own, file).append(gap).append(sign).append(gap) +
         operand_text(expression.operands[1], own + 1, file);
}

}  // namespace

std::string line_text(const ast::Expression& expression, const Checked& file) {
  using enum ast::Expression::Kind;
  constexpr std::array kSigns{"+", "-", "*", "/", "%", "=", "!=", "<", "<=", ">", ">="};
  static_assert(kSigns.size() == index(greater_equal) - index(add) + 1);
  const ast::Expression::Kind kind = expression.kind;
  if (kind >= add && kind <= greater_equal)
    return infix_text(expression, kSigns.at(index(kind) - index(add)), file);
  if (kind == logical_and || kind == logical_or)
    return infix_text(expression, kind == logical_and ? "&&" : "||", file);
  if (kind == negate || kind == logical_not) {
    const std::string operand = operand_text(expression.operands[0], ast::precedence(kind), file);
    return (kind == negate ? "-" : "!") + (operand.starts_with('-') ? "(" + operand + ")" : operand);
  }
  if (kind == field) return line_text(expression.operands[0], file).append(".").append(expression.text);
  if (kind == allocation) return "new()";
  return literal_value(expression).value_or(std::string(file.sources->text(expression.span)));
}

std::string line_text(const ast::Statement& statement, const Checked& file) {
  using enum ast::Statement::Kind;
  const auto operand = [&](std::size_t at) { return line_text(statement.operands[at], file); };
  if (statement.kind == assignment) return operand(0) + " := " + operand(1);
  if (statement.kind == free) return "free(" + operand(0) + ")";
  if (statement.kind == assumption) return "assume(" + operand(0) + ")";
  if (statement.kind == assertion) return "assert(" + operand(0) + ")";
  return std::string(file.sources->text(statement.span));
}

}  // namespace wp::syntax
