// syntax/lower_program.hpp: checked commands to the control-flow graph of core commands.
//
// A command of the pointer fragment becomes exactly one point. Operands are evaluated from left to right,
// the target's path before the right-hand side. A global is passed to each procedure that may use it, and
// handed back by each that may assign it. lower_expression.cpp has the values, conditions and calls.
#pragma once

#include <map>
#include <vector>

#include "program/builder.hpp"
#include "syntax/frame.hpp"
#include "syntax/lower_formula.hpp"

namespace wp::syntax {

// The file must have no holes.
Program lower_program(const Checked& file, const Claim& claim, const Grants& grants = {});

// Leaves holes to a subclass, which builds their meaning from the protected parts. A hole in a recursive
// procedure is met twice for that procedure's contract: in the main part, and in the callee.
class Lowering {
 public:
  explicit Lowering(const Checked& file) : file_(&file) {}
  Lowering(const Lowering&) = delete;
  Lowering& operator=(const Lowering&) = delete;
  virtual ~Lowering() = default;

  Program run(const Claim& claim,
              const Grants& grants = {});  // Once. The main program's claims all get the same.

 protected:
  using Kind = ast::Expression::Kind;
  using Origin = command::Branch::Origin;

  virtual void evaluate_hole(Var target, const ast::Expression& hole) = 0;
  virtual void assign_to_hole(const ast::Expression& hole, Var source) = 0;
  virtual void test_hole(const ast::Expression& hole, Origin origin, Label otherwise, bool wanted) = 0;
  virtual void command_hole(const ast::Statement& hole) = 0;

  const Checked& file() const { return *file_; }
  const Frame& frame() const { return frame_.value(); }  // Of the routine that is being lowered.
  // What a hole here may name, sorted; in the same order in every copy of a routine.
  std::vector<Var> variables_for_holes() const;
  bool is_counter(Var var) const;  // Of a `for` loop around this place, so nothing may assign it.
  const std::string& name_of(Var var) const { return builder_.name_of(var); }
  ProgramBuilder& builder() { return builder_; }
  void emit(Command command, Span span) { builder_.emit(std::move(command), span); }
  static Command copy(Var target, Var source);
  Var temporary(Sort sort) { return builder_.temporary(sort); }
  void evaluate_into(Var target, const ast::Expression& value, Span span);
  Var operand(const ast::Expression& value);

  // Control goes on if the condition's value is `wanted`, and to `otherwise` if not.
  void test(const ast::Expression& condition, Origin origin, Label otherwise, bool wanted = true);

 private:
  struct OpenLoop {
    Label next_round, exit;
    std::optional<Var> counter;
  };

  void number_callees(const Routine& start, const Grants& grants);
  void enter(Frame frame, Span span, bool has_header);
  void procedure(const Routine& routine, bool is_granted);

  void divert(Label failed, Command ending, Span span);  // To a command that ends the run.
  void begin_evaluation(std::span<const ast::Expression> expressions);
  Var operand(const ast::Expression& value, Sort sort);
  Var held(const ast::Expression& value, Sort sort);  // In a temporary, whatever it is.
  Var variable(const ast::Expression& name);
  Expr number(const ast::Expression& value);
  void select_into(Var target, const ast::Expression& value, Span span);
  void call(const ast::Expression& call, std::vector<Var> targets, Span span);
  void connective(const ast::Expression& condition, Origin origin, Label otherwise, bool wanted);
  void chain(const ast::Expression& condition, Origin origin, Label otherwise, bool wanted);
  command::Condition comparison(const ast::Expression& condition, bool wanted);

  LoweredFormula formula(const ast::Formula& written) const;
  void block(const ast::Block& statements);
  void nested_block(const ast::Block& statements);
  void add_line(Line::Kind kind, std::string text, Span span, PointId first,
                std::optional<Label> failed = {});
  void statement(const ast::Statement& statement);
  void assign(const ast::Expression& target, const ast::Expression& source, Span span);
  void call_command(const ast::Statement& statement);
  void give_back(const ast::Statement& statement);
  void demand(const ast::Statement& statement, Origin origin, Command ending);
  void limit(const ast::Statement& statement);
  void limit(const ast::Expression& condition, Span span, std::vector<Limit>& limits);
  void place_label(const ast::Statement& statement);
  void go_to(const ast::Statement& statement);
  void check_heap(const ast::Formula& asserted, Span span);
  void choose(const std::vector<ast::Clause>& clauses);
  void iterate(const ast::Statement& statement);
  bool is_stable(const ast::Expression& bound, const ast::Statement& loop) const;
  Var hidden_bound(const std::string& stem, Span loop);
  Expr begin_count(const ast::Statement& loop);

  const Checked* file_;
  ProgramBuilder builder_;
  std::map<std::size_t, ProcId> callees_;  // By position in Checked::routines.
  std::uint32_t depth_ = 0;

  std::optional<Frame> frame_;
  Label end_{};  // Where `return` leads.
  std::vector<OpenLoop> loops_;
  std::map<std::string_view, std::pair<Label, PointId>> labels_;  // With the point, once it is placed.
  std::size_t hidden_bounds_ = 1;                                 // Tells their names apart.
  std::set<const Variable*> bounds_in_hints_;

  std::uint32_t last_call_ = 0;  // The offset of the last call in what is being evaluated, or 0.
  std::size_t selections_ = 0;   // Conditions that are being turned into values.
  std::size_t olds_ = 0;         // Around the current value.
};

}  // namespace wp::syntax
