// The part of Lowering that evaluates: values, calls and conditions.
#include <algorithm>
#include <set>
#include <utility>

#include "syntax/lower_program.hpp"
#include "syntax/records.hpp"

namespace wp::syntax {
namespace {

command::Skip constant_test(bool holds, command::Branch::Origin origin) {
  using enum command::Branch::Origin;
  if (origin == loop) return {holds ? "while true" : "while false"};
  if (origin == assertion) return {holds ? "assert(true)" : "assert(false)"};
  if (origin == assumption) return {holds ? "assume(true)" : "assume(false)"};
  return {holds ? "if true" : "if false"};
}

std::uint32_t last_call_in(std::span<const ast::Expression> expressions) {
  std::uint32_t last = 0;
  for (const ast::Expression& each : expressions) {
    last = std::max(
        {last, each.kind == ast::Expression::Kind::call ? each.span.begin : 0, last_call_in(each.operands)});
  }
  return last;
}

}  // namespace

Command Lowering::copy(Var target, Var source) {
  if (target.is_integer()) return command::Compute{target, Expr::variable(source)};
  return command::Assign{target, source};
}

void Lowering::divert(Label failed, Command ending, Span span) {
  const Label passed = builder_.label();
  builder_.jump(passed);
  builder_.place(failed);
  emit(std::move(ending), span);
  builder_.place(passed);
}

// No temporary outlives its statement or comparison, so the next one uses them again. A comparison that is
// part of a value is no new start.
void Lowering::begin_evaluation(std::span<const ast::Expression> expressions) {
  if (selections_ > 0) return;
  builder_.release_temporaries();
  last_call_ = last_call_in(expressions);
}

// Values. The target is assigned last, so the value may read it.

void Lowering::evaluate_into(Var target, const ast::Expression& value, Span span) {
  if (value.is_hole()) {
    evaluate_hole(target, value);
  } else if (value.kind == Kind::any) {
    emit(command::Havoc{target}, span);
  } else if (value.kind == Kind::allocation) {
    emit(command::New{target, record_allocated(*file_, value)}, span);
  } else if (value.kind == Kind::field) {
    emit(command::Load{target, operand(value.operands[0]), file_->slots.at(value.text)}, span);
  } else if (value.kind == Kind::call) {
    call(value, {target}, span);
  } else if (value.is_extremum() || value.compares() || value.is_connective()) {
    select_into(target, value, span);
  } else if (value.kind == Kind::variable) {
    emit(copy(target, variable(value)), span);
  } else if (target.is_integer()) {
    emit(command::Compute{target, number(value)}, span);
  } else {
    emit(command::Assign{target, operand(value)}, span);
  }
}

Var Lowering::variable(const ast::Expression& name) {
  const Var var = frame().variable(name.text);
  return olds_ > 0 ? frame().initial(var) : var;
}

Var Lowering::operand(const ast::Expression& value) { return operand(value, value.sort); }

// A global is copied if a call to its right may change it before it is used.
Var Lowering::operand(const ast::Expression& value, Sort sort) {
  if (value.kind == Kind::nil) return kNil;
  if (value.kind == Kind::old) {
    ++olds_;
    const Var initial = operand(value.operands[0], sort);
    --olds_;
    return initial;
  }
  if (value.kind != Kind::variable) return held(value, sort);
  if (value.span.begin < last_call_ && olds_ == 0) {
    const std::optional<std::size_t> global = frame().routine().find(value.text)->global;
    if (global && file_->globals[*global].is_changed_by_calls) return held(value, sort);
  }
  return variable(value);
}

Var Lowering::held(const ast::Expression& value, Sort sort) {
  const Var holder = temporary(sort);
  evaluate_into(holder, value, value.span);
  return holder;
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

// An extremum, or a condition as 1 or 0.
void Lowering::select_into(Var target, const ast::Expression& value, Span span) {
  const Label otherwise = builder_.label();
  const Label done = builder_.label();
  Extremum choice{.first = Expr::literal(1)};
  if (value.is_extremum()) {
    std::vector<Expr> operands;
    for (const ast::Expression& each : value.operands) operands.push_back(number(each));
    choice = extremum_of(value.kind, operands);
    builder_.branch({choice.test, Origin::extremum}, value.span, otherwise);
  } else {
    ++selections_;
    test(value, Origin::conditional, otherwise);
    --selections_;
  }
  emit(command::Compute{target, choice.first}, span);
  builder_.jump(done);
  builder_.place(otherwise);
  emit(command::Compute{target, choice.second}, span);
  builder_.place(done);
}

// `targets` are distinct, and take the declared results; if there are none, those are dropped. A global that
// is a target is assigned after the callee is done with it, so the callee's value is dropped.
void Lowering::call(const ast::Expression& call, std::vector<Var> targets, Span span) {
  const Routine& callee = file_->callee(call);
  std::vector<Var> arguments;
  for (const ast::Expression& each : call.operands) arguments.push_back(operand(each));
  for (const std::size_t global : callee.globals_used) arguments.push_back(frame().global(global));
  while (targets.size() < callee.result_sorts.size())
    targets.push_back(temporary(callee.result_sorts[targets.size()]));
  const std::set<Var> taken(targets.begin(), targets.end());
  for (const std::size_t global : callee.globals_assigned) {
    const Var var = frame().global(global);
    targets.push_back(taken.contains(var) ? temporary(var.sort()) : var);
  }
  const ProcId id = callees_.at(file_->procedure_numbers.at(call.text));
  emit(command::Call{id, std::move(arguments), std::move(targets)}, span);
}

// Conditions.

void Lowering::test(const ast::Expression& condition, Origin origin, Label otherwise, bool wanted) {
  if (condition.kind == Kind::logical_not) return test(condition.operands[0], origin, otherwise, !wanted);
  if (condition.kind == Kind::condition_hole || condition.kind == Kind::choice_hole)
    return test_hole(condition, origin, otherwise, wanted);
  if (condition.is_connective()) return connective(condition, origin, otherwise, wanted);
  if (condition.kind == Kind::any)
    return builder_.branch({command::Choice{}, origin, !wanted}, condition.span, otherwise);
  if (condition.is_boolean()) {
    emit(constant_test(condition.kind == Kind::truth, origin), condition.span);
    if ((condition.kind == Kind::truth) != wanted) builder_.jump(otherwise);
    return;
  }
  begin_evaluation({&condition, 1});
  if (condition.kind == Kind::chain) return chain(condition, origin, otherwise, wanted);
  builder_.branch({comparison(condition, wanted), origin, !wanted}, condition.span, otherwise);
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

// As with `&&`, an operand is evaluated only if the comparisons before it hold.
void Lowering::chain(const ast::Expression& condition, Origin origin, Label otherwise, bool wanted) {
  const std::vector<ast::Expression>& operands = condition.operands;
  const Label broken = wanted ? otherwise : builder_.label();
  Expr left = number(operands[0]);
  for (std::size_t at = 1; at < operands.size(); ++at) {
    const Expr right = number(operands[at]);
    const Fact link{std::exchange(left, right), relation_of(condition.relation(at - 1)), right};
    const Span span{condition.span.file, operands[at - 1].span.begin, operands[at].span.end};
    builder_.branch({link, origin}, span, broken);
  }
  if (wanted) return;
  builder_.jump(otherwise);
  builder_.place(broken);
}

// Of a comparison, or of an integer, which is true unless it is 0.
command::Condition Lowering::comparison(const ast::Expression& condition, bool wanted) {
  if (!condition.is_comparison())
    return Fact{number(condition), wanted ? Relation::unequal : Relation::equal, Expr()};
  const ast::Expression& left = condition.operands[0];
  const ast::Expression& right = condition.operands[1];
  if (left.sort == Sort::pointer) {
    return command::PointerTest{operand(left), operand(right), (condition.kind == Kind::equal) == wanted};
  }
  const Fact fact{number(left), relation_of(condition.kind), number(right)};
  return wanted ? fact : fact.negated();
}

}  // namespace wp::syntax
