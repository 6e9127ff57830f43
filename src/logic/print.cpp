#include "logic/print.hpp"

#include <algorithm>
#include <array>
#include <string_view>

#include "logic/sequence.hpp"

namespace wp {
namespace {

std::string lettered(std::string_view letters, std::size_t position) {
  const std::size_t round = position / letters.size();
  return letters[position % letters.size()] + (round == 0 ? "" : std::to_string(round));
}

Tokens constant_token(std::string text) { return {{Token::Kind::constant, std::move(text)}}; }

Tokens parenthesised(const Tokens& tokens) { return sign("(") + tokens + sign(")"); }

Spelling by_name(const VarNames& names) {
  return [&names](Var var) { return tokens_of(var, names); };
}

enum Precedence : std::uint8_t { kSum, kProduct, kOperand };

// Neighbouring elements share their brackets.
Tokens sequence_tokens(const Word& word, const VarNames& names) {
  std::vector<Tokens> parts;
  for (std::size_t at = 0; at < word.size();) {
    std::vector<Tokens> elements;
    for (; at < word.size() && word[at].is_element(); ++at)
      elements.push_back(tokens_of(word[at].term, names, false));
    if (!elements.empty()) {
      parts.push_back(sign("[") + joined(elements, sign(", ")) + sign("]"));
      continue;
    }
    const Tokens name = tokens_of(word[at].term.var(), names);
    parts.push_back(word[at++].is_reversed ? constant_token("rev") + parenthesised(name) : name);
  }
  return parts.empty() ? sign("[") + sign("]") : joined(parts, sign(" ++ "));
}

// `exposed` says that no parenthesis is open, so that a formula would read * as separating atoms.
Tokens expression(const Expr& expr, const VarNames& names, int context, bool exposed) {
  using Op = Expr::Op;
  if (expr.op() == Op::literal) return {{Token::Kind::number, expr.decimal()}};
  if (expr.op() == Op::variable) return tokens_of(expr.var(), names);
  if (expr.is_sequence()) return sequence_tokens(word_of(expr), names);
  if (expr.op() == Op::size || expr.op() == Op::sum)
    return constant_token(expr.op() == Op::size ? "size" : "sum") +
           parenthesised(tokens_of(expr.left(), names, false));
  if (expr.op() == Op::negate) {
    const Tokens operand = expression(expr.left(), names, kOperand, exposed);
    return sign("-") + (operand.front().text.starts_with('-') ? parenthesised(operand) : operand);
  }
  constexpr std::array kSigns{" + ", " - ", " * ", " / ", " % "};
  const int own = expr.op() == Op::add || expr.op() == Op::subtract ? kSum : kProduct;
  const bool wrap = own < context || (exposed && expr.op() == Op::multiply);
  Tokens tokens = expression(expr.left(), names, own, exposed && !wrap);
  tokens += sign(kSigns.at(index(expr.op()) - index(Op::add)));
  tokens += expression(expr.right(), names, own + 1, exposed && !wrap);
  if (wrap) return parenthesised(tokens);
  return tokens;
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

std::string_view sign_of(Relation relation) {
  constexpr std::array kSigns{"=", "!=", "<", "<=", ">", ">=", "~", "!~", "in", "notin"};
  return kSigns.at(index(relation));
}

Tokens tokens_of(Var var, const VarNames& names) {
  return {{var.is_nil() ? Token::Kind::constant : Token::Kind::variable, names(var)}};
}

Tokens tokens_of(const Expr& expr, const VarNames& names, bool in_formula) {
  return expression(expr, names, kSum, in_formula);
}

Tokens tokens_of(const Fact& fact, const VarNames& names, bool in_formula) {
  return tokens_of(fact.left, names, in_formula) +
         sign(std::string(" ").append(sign_of(fact.relation)).append(" ")) +
         tokens_of(fact.right, names, in_formula);
}

Tokens tokens_of(const Atom& atom, const Definitions& definitions, const Spelling& arguments, unsigned tag) {
  std::vector<Tokens> args;
  for (const Var arg : atom.args) args.push_back(arguments(arg));
  if (atom.is_cell()) {
    Tokens slots = joined(std::span(args).subspan(1), sign(", "));
    if (atom.record() != kUnnamedRecord)
      slots =
          constant_token(definitions.record_names.at(index(atom.record()))) + sign("{") + slots + sign("}");
    return args.front() + sign("->") + slots;
  }
  Tokens name = constant_token(definitions[index(atom.predicate())].name);
  if (tag != 0) name.push_back({Token::Kind::tag, "^" + std::to_string(tag)});
  return std::move(name) + parenthesised(joined(args, sign(", ")));
}

Tokens tokens_of(const Heap& heap, const Definitions& definitions, const VarNames& names,
                 const Spelling& arguments, std::span<const unsigned> tags) {
  std::vector<Tokens> pure;
  const auto add_pairs = [&](const std::vector<VarPair>& pairs, const char* relation) {
    for (const auto& [left, right] : pairs) {
      pure.push_back(tokens_of(std::min(left, right), names) + sign(relation) +
                     tokens_of(std::max(left, right), names));
    }
  };
  add_pairs(heap.equalities, "=");
  add_pairs(heap.disequalities, "!=");
  for (const Fact& fact : heap.facts) pure.push_back(tokens_of(fact, names));
  std::vector<Tokens> spatial;
  for (const Var var : heap.outside)
    spatial.push_back(constant_token("outside") + parenthesised(tokens_of(var, names)));
  for (const bool cells : {true, false}) {
    for (std::size_t i = 0; i < heap.atoms.size(); ++i) {
      if (heap.atoms[i].is_cell() != cells) continue;
      spatial.push_back(tokens_of(heap.atoms[i], definitions, arguments, tags.empty() ? 0 : tags[i]));
    }
  }
  if (heap.partial) spatial.push_back(constant_token("true"));
  return conjoined(pure, spatial);
}

PrintedDefinition printed(const Predicate& predicate, const Definitions& definitions) {
  const VarNames others = standard_names({});
  const VarNames names = [&](Var var) {
    if (var.is_nil()) return definitions.nil_name;
    return var.kind() == VarKind::parameter ? predicate.parameters[var.index()].name : others(var);
  };
  std::vector<Tokens> parameters;
  for (std::size_t position = 0; position < predicate.parameters.size(); ++position)
    parameters.push_back(tokens_of(predicate.parameter(position), names));
  const Tokens head =
      sign(" => ") + constant_token(predicate.name) + parenthesised(joined(parameters, sign(", ")));
  PrintedDefinition definition{predicate.name, {}};
  for (const Heap& rule : predicate.rules)
    definition.rules.push_back(tokens_of(rule, definitions, names, by_name(names)) + head);
  return definition;
}

std::string to_string(const Expr& expr, const VarNames& names) {
  return to_string(tokens_of(expr, names, false));
}

std::string to_string(const Fact& fact, const VarNames& names, bool in_formula) {
  return to_string(tokens_of(fact, names, in_formula));
}

std::string to_string(const Atom& atom, const Definitions& definitions, const VarNames& names) {
  return to_string(tokens_of(atom, definitions, by_name(names)));
}

std::string to_string(const Heap& heap, const Definitions& definitions, const VarNames& names) {
  return to_string(tokens_of(heap, definitions, names, by_name(names)));
}

std::string to_string(const Formula& formula, const Definitions& definitions, const VarNames& names) {
  std::vector<Tokens> disjuncts;
  for (const Heap& heap : formula) disjuncts.push_back(tokens_of(heap, definitions, names, by_name(names)));
  return to_string(disjoined(disjuncts));
}

std::string to_string(const PrintedDefinition& definition) {
  return definition.name + " { " + to_string(joined(definition.rules, sign(" | "))) + " }";
}

std::string to_string(const Predicate& predicate, const Definitions& definitions) {
  return to_string(printed(predicate, definitions));
}

}  // namespace wp
