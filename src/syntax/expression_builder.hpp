// syntax/expression_builder.hpp: turns the operands and operators that the grammar reads into a tree.
//
// Precedence and brackets are kept on explicit stacks, so no input can exhaust the call stack.
#pragma once

#include <vector>

#include "syntax/ast.hpp"
#include "syntax/lookahead.hpp"
#include "syntax/reader.hpp"

namespace wp::syntax {

class ExpressionBuilder {
 public:
  using Kind = ast::Expression::Kind;
  enum class Context : std::uint8_t { command, formula, arguments };

  enum class Opening : std::uint8_t { parenthesis, choice, call, list };

  ExpressionBuilder(const Reader& reader, const Lookahead& lookahead, std::vector<Span>& holes)
      : reader_(&reader), lookahead_(&lookahead), holes_(&holes) {}

  void enter(Context context) { context_ = context; }
  bool in_command() const { return context_ == Context::command; }
  bool in_brackets() const { return !brackets_.empty(); }
  bool in_parentheses() const {
    return in_brackets() && !in_choice() && !in_sequence();
  }  // Those of a call too.
  bool in_choice() const { return in_brackets() && brackets_.back().opening == Opening::choice; }
  bool in_formula() const { return !in_command(); }
  bool in_sequence() const { return in_brackets() && brackets_.back().opening == Opening::list; }
  bool in_list() const { return in_brackets() && brackets_.back().opening != Opening::parenthesis; }
  bool is_bare_call() const;  // Whether the expression that was just read is a call, and no more.
  bool at_call(std::string_view unread) const;
  bool star_multiplies() const { return context_ != Context::formula || !brackets_.empty(); }

  // Each is about the token that was read last.
  void leaf(Kind kind);
  void name();
  void name_record();
  void extend_leaf();
  void select(Kind kind);
  void prefix(Kind kind);
  void infix(Kind kind);
  void open(Opening opening);
  void next_option();
  void close();

  // Each ends the expression, and checks that it can stand in that role.
  ast::Expression take();
  ast::Expression take_value();
  ast::Expression take_condition();
  ast::Expression take_target();
  ast::Expression take_source();

 private:
  struct Operand {
    ast::Expression tree;
    Span outer;  // With its parentheses.
    std::size_t height = 0;
  };
  struct Operator {
    Kind kind;
    Span span;
  };
  struct Bracket {
    Opening opening;
    ast::Name token;
    std::size_t operators, operands;  // How many lie outside it.
  };

  void reduce_down_to(int precedence);
  void combine(Kind kind, Span span, std::size_t count);
  void extend_chain(Kind relation, Span sign);
  void close_call(const ast::Name& name, std::size_t count);
  void check_callee() const;
  void check_context(Kind kind) const;
  void check_literal() const;
  void note_hole();
  void require_value(const ast::Expression& tree) const;
  void require_target(const ast::Expression& tree) const;
  void require_source(const ast::Expression& tree) const;
  void make_condition(ast::Expression& tree) const;

  const Reader* reader_;
  const Lookahead* lookahead_;
  std::vector<Span>* holes_;
  Context context_ = Context::formula;
  std::vector<Operand> operands_;
  std::vector<Operator> operators_;
  std::vector<Bracket> brackets_;
  std::size_t pending_prefixes_ = 0;
};

}  // namespace wp::syntax
