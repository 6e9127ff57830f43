#include "syntax/lower_program.hpp"

#include <utility>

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
  Edges test_hole(const ast::Expression& /*hole*/, Origin /*origin*/, bool /*wanted*/) override { refuse(); }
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
  for (const ast::Name& field : tree.fields) {
    program_.fields.push_back({std::string(field.text), file_->slot_sorts[program_.fields.size()]});
  }
  program_.fields_span = tree.fields_span.value_or(Span{});
  for (const std::string_view name : file_->variable_names) {
    declare(std::string(name), file_->variables.at(name).sort(), false);
  }
  program_.points.reserve(tree.body.size() + 1);
  block(tree.body);
  merge(open_, returns_);
  emit_final(command::Exit{}, {tree.span.file, tree.span.end, tree.span.end});
  return std::move(program_);
}

// The graph.

void Lowering::merge(Edges& into, Edges& from) {
  if (into.size() < from.size()) into.swap(from);
  into.insert(into.end(), from.begin(), from.end());
  from.clear();
}

PointId Lowering::here() const { return id_at<PointId>(program_.points.size()); }

void Lowering::jump_to(PointId target) {
  for (const Edge edge : open_) program_.points[edge.point].*edge.target = target;
  open_.clear();
}

void Lowering::emit_final(Command command, Span span) {
  jump_to(here());
  program_.points.push_back({.command = std::move(command), .span = span});
}

void Lowering::emit(Command command, Span span) {
  emit_final(std::move(command), span);
  open_.push_back({program_.points.size() - 1, &Point::next});
}

Lowering::Edges Lowering::branch(command::Condition condition, Origin origin, Span span) {
  emit(command::Branch{std::move(condition), origin}, span);
  return {{program_.points.size() - 1, &Point::otherwise}};
}

void Lowering::divert(Edges edges, Command ending, Span span) {
  open_.swap(edges);
  emit_final(std::move(ending), span);
  open_.swap(edges);
}

// Variables.

Var Lowering::declare(std::string name, Sort sort, bool temporary) {
  program_.variables.push_back(std::move(name));
  program_.sorts.push_back(sort);
  program_.temporary.push_back(temporary);
  return program_.variable(program_.variables.size() - 1);
}

// No temporary outlives its statement or comparison, so the next one uses them again.
Var Lowering::temporary(Sort sort) {
  std::vector<Var>& pool = temporaries_.at(index(sort));
  std::size_t& used = temporaries_used_.at(index(sort));
  while (used == pool.size()) {
    std::string name = "_t" + std::to_string(++temporary_serial_);
    if (!file_->variables.contains(name)) pool.push_back(declare(std::move(name), sort, true));
  }
  return pool[used++];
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
    divert(branch(Fact{right, Relation::unequal, Expr()}, Origin::divisor, value.span),
           command::Fail{command::Fail::Reason::division_by_zero}, value.span);
  }
  return Expr::binary(operator_of(value), std::move(left), std::move(right));
}

// Conditions.

Lowering::Edges Lowering::test(const ast::Expression& condition, Origin origin, bool wanted) {
  if (condition.kind == Kind::logical_not) return test(condition.operands[0], origin, !wanted);
  if (condition.is_hole()) return test_hole(condition, origin, wanted);
  if (condition.is_connective()) return connective(condition, origin, wanted);
  if (condition.is_comparison()) return branch(comparison(condition, wanted), origin, condition.span);
  if (condition.kind == Kind::any) return branch(command::Choice{}, origin, condition.span);
  emit(constant_test(condition.kind == Kind::truth, origin), condition.span);
  return (condition.kind == Kind::truth) == wanted ? Edges{} : std::exchange(open_, {});
}

Lowering::Edges Lowering::connective(const ast::Expression& condition, Origin origin, bool wanted) {
  const bool needs_both = (condition.kind == Kind::logical_and) == wanted;
  Edges settled = test(condition.operands[0], origin, wanted);
  if (!needs_both) settled.swap(open_);
  Edges failed = test(condition.operands[1], origin, wanted);
  merge(needs_both ? failed : open_, settled);
  return failed;
}

command::Condition Lowering::comparison(const ast::Expression& condition, bool wanted) {
  temporaries_used_ = {};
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
  for (const ast::Statement& each : statements) statement(each);
}

void Lowering::statement(const ast::Statement& statement) {
  using enum ast::Statement::Kind;
  temporaries_used_ = {};
  const Span span = statement.span;
  switch (statement.kind) {
    case skip:
      return emit(command::Skip{}, span);
    case stop:
      return emit_final(command::Stop{}, span);
    case finish:
      emit(command::Skip{"return"}, span);
      return merge(returns_, open_);
    case leave:
      emit(command::Skip{"break"}, span);
      return merge(loops_.back().exits, open_);
    case repeat:
      emit(command::Skip{"continue"}, span);
      return jump_to(loops_.back().head);
    case assignment:
      return assign(statement.operands[0], statement.operands[1], span);
    case free:
      return emit(command::Free{operand(statement.operands[0])}, span);
    case assumption:
      return divert(test(statement.operands[0], Origin::assumption), command::Stop{}, span);
    case assertion:
      return divert(test(statement.operands[0], Origin::assertion), command::Fail{}, span);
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

void Lowering::choose(const std::vector<ast::Clause>& clauses) {
  Edges done;
  for (const ast::Clause& clause : clauses) {
    Edges failed = clause.condition ? test(*clause.condition, Origin::conditional) : Edges{};
    block(clause.body);
    merge(done, open_);
    open_ = std::move(failed);
  }
  merge(open_, done);
}

void Lowering::iterate(const ast::Clause& clause) {
  const PointId head = here();
  const std::size_t position = program_.loops.size();
  Loop& loop = program_.loops.emplace_back(Loop{.head = head, .span = clause.span});
  if (clause.invariant) {
    loop.invariant = lower_formula(*clause.invariant, *file_);
    loop.invariant_span = clause.invariant->span;
  }
  loops_.push_back({head, test(clause.condition.value(), Origin::loop)});
  block(clause.body);
  jump_to(head);
  program_.loops[position].end = here();
  open_ = std::move(loops_.back().exits);
  loops_.pop_back();
}

}  // namespace wp::syntax
