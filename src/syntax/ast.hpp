// syntax/ast.hpp: a file as the user wrote it, with the span of every part.
//
// Every string_view points into the Sources that the file was parsed from. The parser refuses a tree that
// nests deeper than kNestingLimit, so a walk over one may recurse.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "program/task.hpp"
#include "support/source.hpp"

namespace wp::syntax::ast {

inline constexpr std::size_t kNestingLimit = 1000;
inline constexpr std::size_t kMostDigits = 150'000;  // Of a literal. The interpreter holds little more.

struct Name {
  std::string_view text;
  Span span;
};

// A value or a condition. Parentheses leave no node, and lie outside the span of what they enclose.
struct Expression {
  enum class Kind : std::uint8_t {
    variable,     // `text` is the name.
    existential,  // y'; `text` includes the prime.
    wildcard,     // _
    nil,
    integer,     // `text` is the digits.
    field,       // operands[0].text
    allocation,  // new()
    any,         // *, as a right-hand side or a condition.
    negate,
    add,
    subtract,
    multiply,
    divide,
    modulo,
    equal,
    unequal,
    less,
    less_equal,
    greater,
    greater_equal,
    truth,
    falsity,
    logical_not,
    logical_and,
    logical_or,
    value_hole,      // ??
    field_hole,      // operands[0].??
    condition_hole,  // ??
    choice_hole,     // ??{operands}
  };
  Kind kind = Kind::nil;
  Span span;
  std::string_view text;
  std::vector<Expression> operands;

  bool is_arithmetic() const { return kind >= Kind::negate && kind <= Kind::modulo; }
  bool is_comparison() const { return kind >= Kind::equal && kind <= Kind::greater_equal; }
  bool is_connective() const { return kind >= Kind::logical_not && kind <= Kind::logical_or; }
  bool is_hole() const { return kind >= Kind::value_hole; }
  // Of a field or a field hole: what follows the dot.
  Name selector() const {
    return {text, {span.file, span.end - static_cast<std::uint32_t>(text.size()), span.end}};
  }
};

// How tightly an operator binds, as in C; anything else binds tightest. Comparisons share a level, since none
// may be the operand of another.
constexpr int precedence(Expression::Kind kind) {
  using enum Expression::Kind;
  if (kind == logical_or) return 1;
  if (kind == logical_and) return 2;
  if (kind >= equal && kind <= greater_equal) return 3;
  if (kind == add || kind == subtract) return 4;
  return kind >= multiply && kind <= modulo ? 5 : 6;
}

// Visits these expressions and all their parts, each before its operands.
template <typename Visit>
void for_each_node(const std::vector<Expression>& expressions, const Visit& visit) {
  for (const Expression& expression : expressions) {
    visit(expression);
    for_each_node(expression.operands, visit);
  }
}

struct Atom {
  enum class Kind : std::uint8_t {
    emp,
    truth,
    falsity,
    comparison,  // operands[0] is the comparison.
    cell,        // operands[0] -> operands[1], operands[2], ...
    call,        // predicate(operands)
  };
  Kind kind = Kind::emp;
  Span span;
  Name predicate;
  std::vector<Expression> operands;
};

struct Heap {
  Span span;
  std::vector<Atom> atoms;
};

struct Formula {
  Span span;
  std::vector<Heap> disjuncts;
};

struct Rule {
  Heap body;
  Atom head;  // A call.
};

struct Definition {
  Span span;
  Name name;
  std::vector<Rule> rules;
};

struct Statement;
using Block = std::vector<Statement>;

// A `while`, or one of the `if`, `elif` and `else` parts of a conditional.
struct Clause {
  Span span;                            // From the keyword to the end of the condition.
  std::optional<Expression> condition;  // Absent for `else`.
  std::optional<Formula> invariant;
  Block body;
};

struct Statement {
  enum class Kind : std::uint8_t {
    skip,
    stop,
    finish,      // return
    leave,       // break
    repeat,      // continue
    assignment,  // operands[0] := operands[1]
    free,
    assumption,
    assertion,
    conditional,
    loop,
    hole,
  };
  Kind kind = Kind::skip;
  Span span;
  std::vector<Expression> operands;
  std::vector<Clause> clauses;
};

struct Specification {
  Span span;
  std::optional<std::string> name;  // Absent for bare `precondition:` and `postcondition:` lines.
  std::optional<Property> property;
  Formula precondition;
  std::optional<Formula> postcondition;
};

// A definitions file has only definitions.
struct File {
  Span span;  // From the start of the file to the end of its last token.
  std::vector<Definition> definitions;
  std::vector<Name> fields;
  std::optional<Span> fields_span;
  std::vector<Specification> specifications;
  Block body;
  std::vector<Span> holes;  // Of each `??`, in source order.
};

}  // namespace wp::syntax::ast
