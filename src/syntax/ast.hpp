// syntax/ast.hpp: a file as the user wrote it, with the span of every part.
//
// Every string_view points into the Sources that the file was parsed from. The parser refuses a tree that
// nests deeper than kNestingLimit, so a walk over one may recurse.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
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
    allocation,  // new text()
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
    call,            // text(operands), of a procedure.
    minimum,
    maximum,
    absolute,
    old,
    chain,  // operands[0] relations[0] operands[1] relations[1] operands[2] ...
    list,   // [operands]
    concatenate,
    reverse,
    size,
    sum,
    permutation,
    member,
    non_member,
  };
  // Only the whole file shows whether `true` and `false` are variables, so check() has the last word.
  mutable Kind kind = Kind::nil;
  Span span;
  std::string_view text;
  std::vector<Expression> operands;
  std::vector<Kind> relations;
  mutable Sort sort = Sort::pointer;  // Of a value. check() infers it.

  bool is_arithmetic() const { return kind >= Kind::negate && kind <= Kind::modulo; }
  bool is_comparison() const { return kind >= Kind::equal && kind <= Kind::greater_equal; }
  bool is_connective() const { return kind >= Kind::logical_not && kind <= Kind::logical_or; }
  bool is_hole() const { return kind >= Kind::value_hole && kind <= Kind::choice_hole; }
  bool is_extremum() const { return kind >= Kind::minimum && kind <= Kind::absolute; }
  bool is_boolean() const { return kind == Kind::truth || kind == Kind::falsity; }
  bool takes_or_makes_sequence() const { return kind >= Kind::list && kind <= Kind::sum; }
  bool is_sequence_fact() const { return kind >= Kind::permutation && kind <= Kind::non_member; }
  bool compares() const { return is_comparison() || kind == Kind::chain || is_sequence_fact(); }
  // Of one that compares: what stands after the operand.
  Kind relation(std::size_t operand) const { return kind == Kind::chain ? relations[operand] : kind; }
  // Of a call, or the record of an allocation.
  Name name() const { return {text, span}; }
  // Of a field or a field hole: what follows the dot.
  Name selector() const {
    return {text, {span.file, span.end - static_cast<std::uint32_t>(text.size()), span.end}};
  }
};

// How tightly an operator binds, as in C; anything else binds tightest. Comparisons share a level, since one
// is the operand of another only in parentheses.
constexpr int precedence(Expression::Kind kind) {
  using enum Expression::Kind;
  if (kind == logical_or) return 1;
  if (kind == logical_and) return 2;
  if ((kind >= equal && kind <= greater_equal) || kind == chain) return 3;
  if (kind >= permutation && kind <= non_member) return 3;
  if (kind == add || kind == subtract || kind == concatenate) return 4;
  return kind >= multiply && kind <= modulo ? 5 : 6;
}

// Of arithmetic with two operands, or a comparison.
constexpr std::string_view sign_of(Expression::Kind kind) {
  constexpr std::array kSigns{"+", "-", "*", "/", "%", "=", "!=", "<", "<=", ">", ">="};
  static_assert(kSigns.size() == index(Expression::Kind::greater_equal) - index(Expression::Kind::add) + 1);
  return kSigns.at(index(kind) - index(Expression::Kind::add));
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
    comparison,  // operands[0] is the comparison or the chain.
    cell,        // operands[0] -> operands[1], operands[2], ...
    call,        // predicate(operands)
  };
  Kind kind = Kind::emp;
  Span span;
  Name predicate;
  std::vector<Expression> operands;
  std::optional<Name> record;  // Of a cell.
  std::vector<Name> fields;    // Of operands[1], operands[2], ..., if the cell names them.
};

struct Heap {
  Span span;
  std::vector<Atom> atoms;
};

struct Formula {
  Span span;
  std::vector<Heap> disjuncts;
};

// Visits each variable of the expression, and says whether it stands under `old`. A sequence never changes.
template <typename Visit>
void for_each_variable(const Expression& expression, const Visit& visit, bool is_old = false) {
  if (expression.kind == Expression::Kind::variable)
    visit(expression, is_old && expression.sort != Sort::sequence);
  for (const Expression& operand : expression.operands)
    for_each_variable(operand, visit, is_old || expression.kind == Expression::Kind::old);
}

template <typename Visit>
void for_each_variable(const Formula& formula, const Visit& visit) {
  for (const Heap& heap : formula.disjuncts) {
    for (const Atom& atom : heap.atoms) {
      for (const Expression& operand : atom.operands) for_each_variable(operand, visit);
    }
  }
}

// What `decreases` offers: an integer, or cells(value).
struct Measure {
  Span span;
  bool counts_cells = false;
  Expression value;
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

// A `while`, a `for`, or one of the `if`, `elif` and `else` parts of a conditional.
struct Clause {
  Span span;                            // From the keyword to the end of the condition.
  std::optional<Expression> condition;  // Absent for `else` and `for`.
  std::optional<Formula> invariant;
  std::vector<Measure> measures;
  Block body;
};

struct Statement {
  enum class Kind : std::uint8_t {
    skip,
    stop,
    finish,      // return operands
    leave,       // break
    repeat,      // continue
    assignment,  // operands[0] := operands[1]
    free,
    assumption,
    assertion,
    conditional,
    loop,
    hole,
    call,  // The last operand is the call. Before it stand no targets, or several.
    heap_assertion,
    count_up,  // for operands[0] := operands[1] to operands[2]
    count_down,
    label,
    jump,  // goto
    run_limit,
    fault_limit,
  };
  Kind kind = Kind::skip;
  Span span;
  std::vector<Expression> operands;
  std::vector<Clause> clauses;
  std::optional<Formula> formula;  // Of a heap assertion.
  Name label;                      // Of a label or a jump.

  bool counts() const { return kind == Kind::count_up || kind == Kind::count_down; }
  bool is_loop() const { return kind == Kind::loop || counts(); }
  // The operands that it assigns to, which come first.
  std::span<const Expression> targets() const {
    if (kind == Kind::call) return std::span(operands).first(operands.size() - 1);
    return std::span(operands).first(kind == Kind::assignment || counts() ? 1 : 0);
  }
};

struct Specification {
  Span span;
  std::optional<std::string> name;  // Absent for bare `precondition:` and `postcondition:` lines.
  std::optional<Property> property;
  Formula precondition;
  std::optional<Formula> postcondition;
  Span name_span{};
};

struct Field : Name {
  bool is_integer = false;  // It says `: int`.
};

struct Record {
  Span span;
  Name name;
  std::vector<Field> fields;
};

struct Procedure {
  Span span;
  Span header;  // From `proc` to the last parameter or result.
  Name name;
  std::vector<Name> parameters, results;
  std::vector<Specification> contracts;
  std::vector<Measure> measures;
  Block body;
  bool is_assumed = false;  // It has no body.

  Span closing_brace() const { return {span.file, span.end - 1, span.end}; }
};

// It is claimed of a program with no command.
struct Lemma {
  Name name;
  std::vector<Specification> claim;  // Exactly one, with a postcondition.
  Block body;

  const Formula& premise() const { return claim.front().precondition; }
  const Formula& conclusion() const { return claim.front().postcondition.value(); }
};

// A definitions file has only definitions and records.
struct File {
  Span span;  // From the start of the file to the end of its last token.
  std::vector<Definition> definitions;
  std::vector<Field> fields;
  std::optional<Span> fields_span;
  std::vector<Record> records;
  std::vector<Name> globals;
  std::vector<Procedure> procedures;
  std::vector<Lemma> lemmas;
  std::vector<Specification> specifications;  // Of the main program.
  Block body;
  bool tracks_cells = false;    // It says `track cells;`.
  std::vector<Span> holes;      // Of each `??`, in source order.
  std::optional<Span> ordinal;  // The first of Cyclist's ordinal annotations. The tree leaves them out.
};

}  // namespace wp::syntax::ast
