#include "logic/print.hpp"

#include <algorithm>
#include <array>
#include <string_view>

namespace wp {
namespace {

std::string lettered(std::string_view letters, std::size_t position) {
  const std::size_t round = position / letters.size();
  return letters[position % letters.size()] + (round == 0 ? "" : std::to_string(round));
}

std::string name_of(Var var, const VarNames& names) { return var.is_nil() ? "nil" : names(var); }

std::string joined(const std::vector<std::string>& parts, std::string_view separator) {
  std::string text;
  for (const std::string& part : parts) {
    if (&part != parts.data()) text += separator;
    text += part;
  }
  return text;
}

enum Precedence : std::uint8_t { kSum, kProduct, kOperand };

// `exposed` says that no parenthesis is open, so that a formula would read * as separating atoms.
std::string expression(const Expr& expr, const VarNames& names, int context, bool exposed) {
  using Op = Expr::Op;
  if (expr.op() == Op::literal) return expr.decimal();
  if (expr.op() == Op::variable) return names(expr.var());
  if (expr.op() == Op::negate) {
    const std::string operand = expression(expr.left(), names, kOperand, exposed);
    return operand.starts_with('-') ? "-(" + operand + ")" : "-" + operand;
  }
  constexpr std::array kSigns{" + ", " - ", " * ", " / ", " % "};
  const int own = expr.op() == Op::add || expr.op() == Op::subtract ? kSum : kProduct;
  const bool wrap = own < context || (exposed && expr.op() == Op::multiply);
  std::string text = expression(expr.left(), names, own, exposed && !wrap);
  text += kSigns.at(index(expr.op()) - index(Op::add));
  text += expression(expr.right(), names, own + 1, exposed && !wrap);
  return wrap ? "(" + text + ")" : text;
}

}  // namespace

VarNames standard_names(std::span<const std::string> program_variables) {
  return [program_variables](Var var) -> std::string {
    switch (var.kind()) {
      case VarKind::program:
        return program_variables[var.index()];
      case VarKind::parameter:
        return lettered("abcdpqrs", var.index());
      case VarKind::logical:
        return lettered("xyzuvw", var.index()) + "'";
      case VarKind::bound:
        return lettered("efghjk", var.index()) + "'";
      case VarKind::nil:
        break;
    }
    return "nil";
  };
}

std::string to_string(const Expr& expr, const VarNames& names) {
  return expression(expr, names, kSum, false);
}

std::string to_string(const Fact& fact, const VarNames& names, bool in_formula) {
  constexpr std::array kSigns{" = ", " != ", " < ", " <= ", " > ", " >= "};
  std::string text = expression(fact.left, names, kSum, in_formula);
  text += kSigns.at(index(fact.relation));
  return text + expression(fact.right, names, kSum, in_formula);
}

std::string to_string(const Atom& atom, const Definitions& definitions, const VarNames& names, unsigned tag) {
  std::vector<std::string> args;
  for (const Var arg : atom.args) args.push_back(name_of(arg, names));
  if (atom.is_cell()) return args.front() + "->" + joined({args.begin() + 1, args.end()}, ", ");
  return definitions[index(atom.predicate())].name + (tag == 0 ? "" : "^" + std::to_string(tag)) + "(" +
         joined(args, ", ") + ")";
}

std::string to_string(const Heap& heap, const Definitions& definitions, const VarNames& names,
                      std::span<const unsigned> tags) {
  std::vector<std::string> parts;
  const auto add_pairs = [&](const std::vector<VarPair>& pairs, const char* sign) {
    for (const auto& [left, right] : pairs) {
      std::string text = name_of(std::min(left, right), names) + sign;
      parts.push_back(text + name_of(std::max(left, right), names));
    }
  };
  add_pairs(heap.equalities, "=");
  add_pairs(heap.disequalities, "!=");
  for (const Fact& fact : heap.facts) parts.push_back(to_string(fact, names));
  for (const Var var : heap.outside) parts.push_back("outside(" + name_of(var, names) + ")");
  for (const bool cells : {true, false}) {
    for (std::size_t i = 0; i < heap.atoms.size(); ++i) {
      if (heap.atoms[i].is_cell() != cells) continue;
      parts.push_back(to_string(heap.atoms[i], definitions, names, tags.empty() ? 0 : tags[i]));
    }
  }
  if (heap.partial) parts.emplace_back("true");
  return parts.empty() ? "emp" : joined(parts, " * ");
}

std::string to_string(const Formula& formula, const Definitions& definitions, const VarNames& names) {
  std::vector<std::string> parts;
  for (const Heap& heap : formula) parts.push_back(to_string(heap, definitions, names));
  return parts.empty() ? "nil!=nil" : joined(parts, " \\/ ");
}

std::string to_string(const Predicate& predicate, const Definitions& definitions) {
  const VarNames others = standard_names({});
  const VarNames names = [&](Var var) {
    return var.kind() == VarKind::parameter ? predicate.parameters[var.index()].name : others(var);
  };
  std::vector<std::string> parameters;
  for (const Parameter& parameter : predicate.parameters) parameters.push_back(parameter.name);
  const std::string head = " => " + predicate.name + "(" + joined(parameters, ", ") + ")";
  std::vector<std::string> rules;
  for (const Heap& rule : predicate.rules) rules.push_back(to_string(rule, definitions, names) + head);
  return predicate.name + " { " + joined(rules, " | ") + " }";
}

}  // namespace wp
