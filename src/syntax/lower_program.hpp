// syntax/lower_program.hpp: checked commands to the control-flow graph of core commands.
//
// A command of the pointer fragment becomes exactly one point. Operands are evaluated from left to right,
// the target's path before the right-hand side.
#pragma once

#include <array>
#include <vector>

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
  // An edge whose target is not known yet.
  struct Edge {
    std::size_t point;
    PointId Point::*target;
  };
  using Edges = std::vector<Edge>;

  virtual void evaluate_hole(Var target, const ast::Expression& hole) = 0;
  virtual void assign_to_hole(const ast::Expression& hole, Var source) = 0;
  virtual Edges test_hole(const ast::Expression& hole, Origin origin, bool wanted) = 0;
  virtual void command_hole(const ast::Statement& hole) = 0;

  const Checked& file() const { return *file_; }
  Edges& open() { return open_; }
  PointId here() const;  // The next point.
  static void merge(Edges& into, Edges& from);
  void emit(Command command, Span span);
  void emit_final(Command command, Span span);  // Leaves no edge open.
  Var temporary(Sort sort);
  void evaluate_into(Var target, const ast::Expression& value, Span span);
  Var operand(const ast::Expression& value);

  // Both leave open the edges on which the condition holds (or is `wanted`), and return the others.
  Edges branch(command::Condition condition, Origin origin, Span span);
  Edges test(const ast::Expression& condition, Origin origin, bool wanted = true);

 private:
  struct OpenLoop {
    PointId head;
    Edges exits;
  };

  void jump_to(PointId target);
  void divert(Edges edges, Command ending, Span span);  // To a command that ends the run.
  Var declare(std::string name, Sort sort, bool temporary);
  Var operand(const ast::Expression& value, Sort sort);
  Expr number(const ast::Expression& value);
  Edges connective(const ast::Expression& condition, Origin origin, bool wanted);
  command::Condition comparison(const ast::Expression& condition, bool wanted);
  void block(const ast::Block& statements);
  void statement(const ast::Statement& statement);
  void assign(const ast::Expression& target, const ast::Expression& source, Span span);
  void choose(const std::vector<ast::Clause>& clauses);
  void iterate(const ast::Clause& clause);

  const Checked* file_;
  Program program_;
  Edges open_;  // They lead to the next point.
  Edges returns_;
  std::vector<OpenLoop> loops_;
  std::array<std::vector<Var>, 2> temporaries_;  // By sort.
  std::array<std::size_t, 2> temporaries_used_{};
  std::size_t temporary_serial_ = 0;
};

}  // namespace wp::syntax
