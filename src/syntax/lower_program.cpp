#include "syntax/lower_program.hpp"

#include <utility>

#include "syntax/line_text.hpp"
#include "syntax/lower_formula.hpp"

namespace wp::syntax {
namespace {

class HolelessLowering : public Lowering {
 public:
  using Lowering::Lowering;

 private:
  [[noreturn]] static void refuse() { throw InternalError("a hole was lowered"); }
  void evaluate_hole(Var /*target*/, const ast::Expression& /*hole*/) override { refuse(); }
  void assign_to_hole(const ast::Expression& /*hole*/, Var /*source*/) override { refuse(); }
  void test_hole(const ast::Expression& /*hole*/, Origin /*origin*/, Label /*otherwise*/,
                 bool /*wanted*/) override {
    refuse();
  }
  void command_hole(const ast::Statement& /*hole*/) override { refuse(); }
};

command::Skip constant_test(bool holds, command::Branch::Origin origin) {
  using enum command::Branch::Origin;
  if (origin == loop) return {holds ? "while true" : "while false"};
  if (origin == assertion) return {holds ? "assert(true)" : "assert(false)"};
  if (origin == assumption) return {holds ? "assume(true)" : "assume(false)"};
  return {holds ? "if true" : "if false"};
}

}  // namespace

Program lower_program(const Checked& file) { return HolelessLowering(file).run(); }

Program Lowering::run() {
  const ast::File& tree = file_->tree;
  std::vector<Field> fields;
  for (const ast::Name& field : tree.fields)
    fields.push_back({std::string(field.text), file_->slot_sorts[fields.size()]});
  builder_.declare_fields(std::move(fields), tree.fields_span.value_or(Span{}));
  for (const std::string_view name : file_->variable_names) {
    builder_.declare(std::string(name), file_->variables.at(name).sort());
  }
  block(tree.body);
  builder_.place(end_);
  return std::move(builder_).finish({tree.span.file, tree.span.end, tree.span.end});
}

void Lowering::divert(Label failed, Command ending, Span span) {
  const Label passed = builder_.label();
  builder_.jump(passed);
  builder_.place(failed);
  emit(std::move(ending), span);
  builder_.place(passed);
}

// Values.

void Lowering::evaluate_into(Var target, const ast::Expression& value, Span span) {
  if (value.is_hole()) {
    evaluate_hole(target, value);
  } else if (value.kind == Kind::any) {
    emit(command::Havoc{target}, span);
  } else if (value.kind == Kind::allocation) {
    emit(command::New{target}, span);
  } else if (value.kind == Kind::field) {
    emit(command::Load{target, operand(value.operands[0]), file_->slots.at(value.text)}, span);
  } else if (target.is_integer()) {
    emit(command::Compute{target, number(value)}, span);
  } else {
    emit(command::Assign{target, operand(value)}, span);
  }
}

Var Lowering::operand(const ast::Expression& value) { return operand(value, file_->sort_of(value)); }

Var Lowering::operand(const ast::Expression& value, Sort sort) {
  if (value.kind == Kind::nil) return kNil;
  if (value.kind == Kind::variable) return file_->variables.at(value.text);
  const Var held = temporary(sort);
  evaluate_into(held, value, value.span);
  return held;
}

Expr Lowering::number(const ast::Expression& value) {
  if (auto digits = literal_value(value)) return Expr::literal(std::move(*digits));
  if (!value.is_arithmetic()) return Expr::variable(operand(value));
  Expr left = number(value.operands[0]);
  if (value.kind == Kind::negate) return Expr::negate(std::move(left));
  Expr right = number(value.operands[1]);
  const bool divides = value.kind == Kind::divide || value.kind == Kind::modulo;
  if (divides && literal_value(value.operands[1]).value_or("0") == "0") {
    const Label zero = builder_.label();
    builder_.branch({Fact{right, Relation::unequal, Expr()}, Origin::divisor}, value.span, zero);
    divert(zero, command::Fail{command::Fail::Reason::division_by_zero}, value.span);
  }
  return Expr::binary(operator_of(value), std::move(left), std::move(right));
}

// Conditions.

void Lowering::test(const ast::Expression& condition, Origin origin, Label otherwise, bool wanted) {
  if (condition.kind == Kind::logical_not) return test(condition.operands[0], origin, otherwise, !wanted);
  if (condition.is_hole()) return test_hole(condition, origin, otherwise, wanted);
  if (condition.is_connective()) return connective(condition, origin, otherwise, wanted);
  if (condition.is_comparison())
    return builder_.branch({comparison(condition, wanted), origin, !wanted}, condition.span, otherwise);
  if (condition.kind == Kind::any)
    return builder_.branch({command::Choice{}, origin, !wanted}, condition.span, otherwise);
  emit(constant_test(condition.kind == Kind::truth, origin), condition.span);
  if ((condition.kind == Kind::truth) != wanted) builder_.jump(otherwise);
}

void Lowering::connective(const ast::Expression& condition, Origin origin, Label otherwise, bool wanted) {
  const bool needs_both = (condition.kind == Kind::logical_and) == wanted;
  const Label second = builder_.label();
  const Label settled = builder_.label();
  test(condition.operands[0], origin, needs_both ? otherwise : second, wanted);
  if (!needs_both) builder_.jump(settled);
  builder_.place(second);
  test(condition.operands[1], origin, otherwise, wanted);
  builder_.place(settled);
}

command::Condition Lowering::comparison(const ast::Expression& condition, bool wanted) {
  builder_.release_temporaries();
  const ast::Expression& left = condition.operands[0];
  const ast::Expression& right = condition.operands[1];
  if (file_->sort_of(left) == Sort::pointer) {
    return command::PointerTest{operand(left), operand(right), (condition.kind == Kind::equal) == wanted};
  }
  const Fact fact{number(left), relation_of(condition), number(right)};
  return wanted ? fact : fact.negated();
}

// Statements.

void Lowering::block(const ast::Block& statements) {
  for (const ast::Statement& each : statements) {
    const PointId first = builder_.here();
    statement(each);
    if (each.clauses.empty()) add_line(Line::Kind::command, line_text(each, *file_), each.span, first);
  }
}

void Lowering::nested_block(const ast::Block& statements) {
  ++depth_;
  block(statements);
  --depth_;
}

void Lowering::add_line(Line::Kind kind, std::string text, Span span, PointId first,
                        std::optional<Label> failed) {
  const Label below = builder_.label();
  builder_.place(below);
  builder_.add_line({kind, depth_, std::move(text), span, first}, below, failed.value_or(below));
}

// No temporary outlives its statement or comparison, so the next one uses them again.
void Lowering::statement(const ast::Statement& statement) {
  using enum ast::Statement::Kind;
  builder_.release_temporaries();
  const Span span = statement.span;
  switch (statement.kind) {
    case skip:
      return emit(command::Skip{}, span);
    case stop:
      return emit(command::Stop{}, span);
    case finish:
      emit(command::Skip{"return"}, span);
      return builder_.jump(end_);
    case leave:
      emit(command::Skip{"break"}, span);
      return builder_.jump(loops_.back().exit);
    case repeat:
      emit(command::Skip{"continue"}, span);
      return builder_.jump(loops_.back().head);
    case assignment:
      return assign(statement.operands[0], statement.operands[1], span);
    case free:
      return emit(command::Free{operand(statement.operands[0])}, span);
    case assumption:
      return demand(statement, Origin::assumption, command::Stop{});
    case assertion:
      return demand(statement, Origin::assertion, command::Fail{});
    case conditional:
      return choose(statement.clauses);
    case loop:
      return iterate(statement.clauses.front());
    case hole:
      return command_hole(statement);
  }
}

void Lowering::assign(const ast::Expression& target, const ast::Expression& source, Span span) {
  if (target.is_hole()) return assign_to_hole(target, operand(source, file_->sort_of(target)));
  if (target.kind == Kind::variable) return evaluate_into(file_->variables.at(target.text), source, span);
  emit(command::Store{operand(target.operands[0]), file_->slots.at(target.text),
                      operand(source, file_->sort_of(target))},
       span);
}

void Lowering::demand(const ast::Statement& statement, Origin origin, Command ending) {
  const Label failed = builder_.label();
  test(statement.operands[0], origin, failed);
  divert(failed, std::move(ending), statement.span);
}

void Lowering::choose(const std::vector<ast::Clause>& clauses) {
  const Label done = builder_.label();
  for (const ast::Clause& clause : clauses) {
    const Label failed = builder_.label();
    const PointId first = builder_.here();
    if (clause.condition) {
      test(*clause.condition, Origin::conditional, failed);
      const bool opens = &clause == clauses.data();
      add_line(opens ? Line::Kind::conditional : Line::Kind::alternative,
               (opens ? "if " : "elif ") + line_text(*clause.condition, *file_), clause.span, first, failed);
    } else {
      add_line(Line::Kind::otherwise, "else", clause.span, first);
    }
    nested_block(clause.body);
    builder_.jump(done);
    builder_.place(failed);
  }
  builder_.place(done);
  add_line(Line::Kind::closing, "fi", clauses.front().span, builder_.here());
}

void Lowering::iterate(const ast::Clause& clause) {
  Loop loop{.head = builder_.here(), .span = clause.span};
  if (clause.invariant) {
    loop.invariant = lower_formula(*clause.invariant, *file_);
    loop.invariant_span = clause.invariant->span;
    loop.invariant_names = bound_names(*clause.invariant, *file_);
  }
  const OpenLoop labels{builder_.label(), builder_.label()};
  loops_.push_back(labels);
  builder_.place(labels.head);
  test(clause.condition.value(), Origin::loop, labels.exit);
  add_line(Line::Kind::loop, "while " + line_text(*clause.condition, *file_), clause.span, loop.head,
           labels.exit);
  nested_block(clause.body);
  builder_.jump(labels.head);
  builder_.place(labels.exit);
  loops_.pop_back();
  add_line(Line::Kind::closing, "od", clause.span, builder_.here());
  loop.end = builder_.here();
  builder_.add_loop(std::move(loop));
}

}  // namespace wp::syntax
