// syntax/lower_program.hpp: checked commands to the control-flow graph of core commands.
//
// A command of the pointer fragment becomes exactly one point. Operands are evaluated from left to right,
// the target's path before the right-hand side.
#pragma once

#include <vector>

#include "program/builder.hpp"
#include "syntax/checked.hpp"

namespace wp::syntax {

// The file must have no holes.
Program lower_program(const Checked& file);

// Leaves holes to a subclass, which builds their meaning from the protected parts.
class Lowering {
 public:
  explicit Lowering(const Checked& file) : file_(&file) {}
  Lowering(const Lowering&) = delete;
  Lowering& operator=(const Lowering&) = delete;
  virtual ~Lowering() = default;

  Program run();  // Once.

 protected:
  using Kind = ast::Expression::Kind;
  using Origin = command::Branch::Origin;

  virtual void evaluate_hole(Var target, const ast::Expression& hole) = 0;
  virtual void assign_to_hole(const ast::Expression& hole, Var source) = 0;
  virtual void test_hole(const ast::Expression& hole, Origin origin, Label otherwise, bool wanted) = 0;
  virtual void command_hole(const ast::Statement& hole) = 0;

  const Checked& file() const { return *file_; }
  ProgramBuilder& builder() { return builder_; }
  void emit(Command command, Span span) { builder_.emit(std::move(command), span); }
  Var temporary(Sort sort) { return builder_.temporary(sort); }
  void evaluate_into(Var target, const ast::Expression& value, Span span);
  Var operand(const ast::Expression& value);

  // Control goes on if the condition's value is `wanted`, and to `otherwise` if not.
  void test(const ast::Expression& condition, Origin origin, Label otherwise, bool wanted = true);

 private:
  struct OpenLoop {
    Label head, exit;
  };

  void divert(Label failed, Command ending, Span span);  // To a command that ends the run.
  Var operand(const ast::Expression& value, Sort sort);
  Expr number(const ast::Expression& value);
  void connective(const ast::Expression& condition, Origin origin, Label otherwise, bool wanted);
  command::Condition comparison(const ast::Expression& condition, bool wanted);
  void block(const ast::Block& statements);
  void nested_block(const ast::Block& statements);
  void add_line(Line::Kind kind, std::string text, Span span, PointId first,
                std::optional<Label> failed = {});
  void statement(const ast::Statement& statement);
  void assign(const ast::Expression& target, const ast::Expression& source, Span span);
  void demand(const ast::Statement& statement, Origin origin, Command ending);
  void choose(const std::vector<ast::Clause>& clauses);
  void iterate(const ast::Clause& clause);

  const Checked* file_;
  ProgramBuilder builder_;
  Label end_ = builder_.label();
  std::vector<OpenLoop> loops_;
  std::uint32_t depth_ = 0;
};

}  // namespace wp::syntax
