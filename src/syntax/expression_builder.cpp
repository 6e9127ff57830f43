#include "syntax/expression_builder.hpp"

#include <algorithm>
#include <utility>

namespace wp::syntax {
namespace {

using ExpressionKind = ast::Expression::Kind;

constexpr const char* kSplitExpression = "each operator of a chain counts; split the expression";

bool is_prefix(ExpressionKind kind) {
  return kind == ExpressionKind::negate || kind == ExpressionKind::logical_not;
}

// 1 for `<` and `<=`, -1 for `>` and `>=`, and otherwise 0.
int direction_of(ExpressionKind relation) {
  using enum ExpressionKind;
  if (relation == less || relation == less_equal) return 1;
  return relation == greater || relation == greater_equal ? -1 : 0;
}

const char* hint_for_stray_star(std::string_view before) {
  if (before.ends_with('-'))
    return "there is no magic wand; a segment, such as ls(x, y), often does its work";
  return before.ends_with('*') ? "atoms are joined by one '*'" : "in a formula, '_' stands for any value";
}

}  // namespace

void ExpressionBuilder::check_context(Kind kind) const {
  const ast::Name& token = reader_->last();
  const auto refuse = [&](const char* where, const char* hint) {
    reader_->fail({token.span, in_quotes(token.text) + " cannot stand in a " + where, hint});
  };
  const std::string_view before = reader_->text().substr(0, token.span.begin);
  if (context_ == Context::command) {
    if (kind == Kind::any && before.ends_with('*'))
      reader_->fail({token.span, "expected a value, found '*'", "there is no power; multiply instead"});
    if (kind == Kind::existential) refuse("command", "a primed variable is local to its formula");
    if (kind == Kind::wildcard) refuse("command", "'x := *' gives x any value");
    return;
  }
  switch (kind) {
    case Kind::field:
    case Kind::field_hole:
      reader_->fail({token.span, "a formula cannot read a field", "describe the cell, as in x->y'"});
    case Kind::logical_and:
      return refuse("formula", "atoms are joined by '*'");
    case Kind::logical_or:
      return refuse("formula", "heaps are joined by '\\/', and rules by '|'");
    case Kind::logical_not:
      return refuse("formula", "negate the comparison itself, as in x != y");
    case Kind::any:
      reader_->fail({token.span, "expected a term, found '*'", hint_for_stray_star(before)});
    case Kind::value_hole:
    case Kind::choice_hole:
    case Kind::allocation:
      return refuse("formula", "it belongs in a command");
    default:
      return;
  }
}

void ExpressionBuilder::check_literal() const {
  const auto& [digits, span] = reader_->last();
  const std::size_t count = digits.size() - std::min(digits.find_first_not_of('0'), digits.size());
  if (count <= ast::kMostDigits) return;
  reader_->fail({span,
                 "this integer has " + std::to_string(count) + " digits, more than the limit of " +
                     std::to_string(ast::kMostDigits),
                 ""});
}

void ExpressionBuilder::note_hole() { holes_->push_back(reader_->last().span); }

void ExpressionBuilder::leaf(Kind kind) {
  check_context(kind);
  if (kind == Kind::value_hole) note_hole();
  if (kind == Kind::integer) check_literal();
  const ast::Name& token = reader_->last();
  operands_.push_back({{kind, token.span, kind == Kind::allocation ? "" : token.text}, token.span});
}

void ExpressionBuilder::name() {
  const std::string_view text = reader_->last().text;
  if (text.ends_with('\'')) return leaf(Kind::existential);
  leaf(text == "_" ? Kind::wildcard : Kind::variable);
}

void ExpressionBuilder::name_record() { operands_.back().tree.text = reader_->last().text; }

void ExpressionBuilder::extend_leaf() {
  Operand& top = operands_.back();
  top.outer = top.tree.span = reader_->since(top.outer);
}

void ExpressionBuilder::select(Kind kind) {
  check_context(kind);
  if (kind == Kind::field_hole) note_hole();
  combine(kind, reader_->since(operands_.back().outer), 1);
  operands_.back().tree.text = reader_->last().text;
}

void ExpressionBuilder::prefix(Kind kind) {
  check_context(kind);
  if (++pending_prefixes_ > ast::kNestingLimit)
    reader_->fail_too_deep(reader_->last().span, kSplitExpression);
  operators_.push_back({kind, reader_->last().span});
}

void ExpressionBuilder::infix(Kind kind) {
  check_context(kind);
  reduce_down_to(ast::precedence(kind));
  operators_.push_back({kind, reader_->last().span});
}

bool ExpressionBuilder::is_bare_call() const {
  return operands_.back().tree.kind == Kind::call && operands_.back().outer == operands_.back().tree.span;
}

bool ExpressionBuilder::at_call(std::string_view unread) const {
  const std::optional<std::string_view> name = applied_name(unread);
  return name && (in_command() || formula_function(*name));
}

void ExpressionBuilder::check_callee() const {
  const auto& [name, span] = reader_->last();
  if (in_formula() || built_in_function(name) || lookahead_->is_procedure(name)) return;
  std::string hint = "declare it before the main program, as in 'proc " + std::string(name) + "(x) { ... }'";
  if (lookahead_->is_predicate(name)) {
    hint = "a predicate stands only in a formula";
  } else if (formula_function(name)) {
    hint += "; sequences stand only in formulas";
  } else if (const auto near = nearest(name, lookahead_->procedures())) {
    hint = "did you mean " + in_quotes(*near) + "?";
  } else if (const std::optional<Advice> advice = advice_for_word(name)) {
    hint = advice->hint;
  }
  reader_->fail({span, "unknown procedure " + in_quotes(name), hint});
}

void ExpressionBuilder::open(Opening opening) {
  if (opening == Opening::choice) {
    check_context(Kind::choice_hole);
    note_hole();
  }
  if (opening == Opening::call) check_callee();
  if (brackets_.size() == ast::kNestingLimit)
    reader_->fail_too_deep(reader_->last().span, "use fewer brackets");
  brackets_.push_back({opening, reader_->last(), operators_.size(), operands_.size()});
}

void ExpressionBuilder::next_option() { reduce_down_to(0); }

void ExpressionBuilder::close() {
  reduce_down_to(0);
  const Bracket bracket = brackets_.back();
  brackets_.pop_back();
  const Span span = reader_->since(bracket.token.span);
  const std::size_t count = operands_.size() - bracket.operands;
  if (bracket.opening == Opening::choice) combine(Kind::choice_hole, span, count);
  if (bracket.opening == Opening::list) combine(Kind::list, span, count);
  if (bracket.opening == Opening::call) close_call({bracket.token.text, span}, count);
  operands_.back().outer = span;
}

// In a command, a procedure hides the function of its name.
void ExpressionBuilder::close_call(const ast::Name& name, std::size_t count) {
  const bool is_procedure = in_command() && lookahead_->is_procedure(name.text);
  const Kind kind = is_procedure ? Kind::call : formula_function(name.text).value_or(Kind::call);
  const std::size_t arity = kind == Kind::minimum || kind == Kind::maximum ? 2 : 1;
  if (kind != Kind::call && count != arity) {
    reader_->fail({name.span,
                   in_quotes(name.text) + " takes " + counted(arity, "argument") + ", but is given " +
                       std::to_string(count),
                   "as in " + std::string(name.text) + (arity == 1 ? "(a)" : "(a, b)")});
  }
  combine(kind, name.span, count);
  operands_.back().tree.text = name.text;
}

void ExpressionBuilder::extend_chain(Kind relation, Span sign) {
  Operand last = std::move(operands_.back());
  operands_.pop_back();
  Operand& chain = operands_.back();
  ast::Expression& tree = chain.tree;
  if (direction_of(relation) == 0 || direction_of(relation) != direction_of(tree.relation(0))) {
    reader_->fail({sign, "only comparisons that point one way chain, as in 0 <= i < n",
                   in_command() ? "join these with '&&'" : "join these with '*'"});
  }
  require_value(last.tree);
  if (tree.kind != Kind::chain) tree.relations.push_back(std::exchange(tree.kind, Kind::chain));
  tree.relations.push_back(relation);
  tree.operands.push_back(std::move(last.tree));
  chain.outer.end = tree.span.end = last.outer.end;
  chain.height = std::max(chain.height, last.height) + 1;
  if (chain.height > ast::kNestingLimit) reader_->fail_too_deep(sign, kSplitExpression);
}

void ExpressionBuilder::reduce_down_to(int precedence) {
  const std::size_t outside = brackets_.empty() ? 0 : brackets_.back().operators;
  while (operators_.size() > outside && ast::precedence(operators_.back().kind) >= precedence) {
    const auto [kind, sign] = operators_.back();
    operators_.pop_back();
    const bool unary = is_prefix(kind);
    if (unary) --pending_prefixes_;
    if (ast::precedence(kind) == ast::precedence(Kind::chain)) {
      const Operand& left = operands_[operands_.size() - 2];
      if (left.tree.compares() && left.outer == left.tree.span) {
        extend_chain(kind, sign);
        continue;
      }
    }
    const Span first = unary ? sign : operands_[operands_.size() - 2].outer;
    combine(kind, {first.file, first.begin, operands_.back().outer.end}, unary ? 1 : 2);
  }
}

// Replaces the topmost `count` operands by one node over them.
void ExpressionBuilder::combine(Kind kind, Span span, std::size_t count) {
  Operand result{{kind, span}, span};
  result.tree.operands.reserve(count);
  for (std::size_t at = operands_.size() - count; at < operands_.size(); ++at) {
    Operand& operand = operands_[at];
    if (result.tree.is_connective()) {
      make_condition(operand.tree);
    } else if (kind == Kind::call) {
      require_source(operand.tree);
    } else if (kind != Kind::choice_hole) {
      require_value(operand.tree);
    }
    result.height = std::max(result.height, operand.height + (result.tree.is_comparison() ? 0 : 1));
    result.tree.operands.push_back(std::move(operand.tree));
  }
  if (result.height > ast::kNestingLimit) reader_->fail_too_deep(reader_->last().span, kSplitExpression);
  operands_.resize(operands_.size() - count);
  operands_.push_back(std::move(result));
}

void ExpressionBuilder::require_value(const ast::Expression& tree) const {
  if (tree.compares() && !in_command()) {
    reader_->fail({tree.span, "expected a value, found a condition",
                   "atoms take no parentheses, and in a command a field is written 'x.next'"});
  }
  if (tree.kind == Kind::any || tree.kind == Kind::allocation) {
    reader_->fail({tree.span,
                   tree.kind == Kind::any
                       ? "'*' is a choice only as a whole right-hand side, argument or condition"
                       : "'new()' stands only as a whole right-hand side or argument",
                   "assign it to a variable first"});
  }
  if (tree.kind != Kind::choice_hole) return;
  for (const ast::Expression& option : tree.operands) require_value(option);
}

void ExpressionBuilder::require_source(const ast::Expression& tree) const {
  if (tree.kind == Kind::choice_hole) {
    for (const ast::Expression& option : tree.operands) require_source(option);
  } else if (tree.kind != Kind::any && tree.kind != Kind::allocation) {
    require_value(tree);
  }
}

void ExpressionBuilder::require_target(const ast::Expression& tree) const {
  using enum ExpressionKind;
  if (tree.kind == choice_hole) {
    for (const ast::Expression& option : tree.operands) require_target(option);
  } else if (tree.kind != variable && tree.kind != field && tree.kind != field_hole &&
             tree.kind != value_hole) {
    reader_->fail({tree.span,
                   tree.kind == nil ? "cannot assign to 'nil'" : "cannot assign to this expression",
                   "the left of ':=' is a variable or a field"});
  }
}

// `true`, `false` and `??` were read as values, since only their place shows that they are conditions.
void ExpressionBuilder::make_condition(ast::Expression& tree) const {
  if (tree.kind == Kind::variable && (tree.text == "true" || tree.text == "false")) {
    tree.kind = tree.text == "true" ? Kind::truth : Kind::falsity;
  } else if (tree.kind == Kind::value_hole) {
    tree.kind = Kind::condition_hole;
  } else if (tree.kind == Kind::choice_hole) {
    for (ast::Expression& option : tree.operands) make_condition(option);
  } else if (tree.kind != Kind::any) {
    require_value(tree);
  }
}

ast::Expression ExpressionBuilder::take() {
  reduce_down_to(0);
  ast::Expression tree = std::move(operands_.back().tree);
  operands_.pop_back();
  return tree;
}

ast::Expression ExpressionBuilder::take_value() {
  ast::Expression tree = take();
  require_value(tree);
  return tree;
}

ast::Expression ExpressionBuilder::take_condition() {
  ast::Expression tree = take();
  make_condition(tree);
  return tree;
}

ast::Expression ExpressionBuilder::take_target() {
  ast::Expression tree = take();
  require_target(tree);
  return tree;
}

ast::Expression ExpressionBuilder::take_source() {
  ast::Expression tree = take();
  require_source(tree);
  return tree;
}

}  // namespace wp::syntax
