// syntax/tree_builder.hpp: assembles a file's syntax tree from the events that the grammar reports.
//
// Open blocks are kept on an explicit stack, so no input can exhaust the call stack, and a block that is
// closed wrongly can be shown with its opening.
#pragma once

#include <optional>
#include <vector>

#include "syntax/ast.hpp"
#include "syntax/expression_builder.hpp"
#include "syntax/reader.hpp"

namespace wp::syntax {

// Each event is about the token, expression or formula that was read last.
class TreeBuilder {
 public:
  using Kind = ast::Statement::Kind;
  using Take = ast::Expression (ExpressionBuilder::*)();

  TreeBuilder(const Reader& reader, const Lookahead& lookahead)
      : reader_(&reader), expressions_(reader, lookahead, file_.holes) {}
  ExpressionBuilder& expressions() { return expressions_; }
  ast::File finish();
  // Lets a bare specification lack its precondition, and the file lack a claim.
  void accept_draft() { is_draft_ = true; }
  bool demands_precondition() const { return lacks_precondition() && !is_draft_; }

  void begin_formula();
  void begin_heap();
  void begin_atom(Span start);
  void begin_call();
  void begin_cell();
  void name_record();
  void name_slot();
  void add_argument();
  void end_plain_atom();
  void end_atom();
  void note_ordinal();

  void begin_definition();
  void end_rule();
  void end_definition();

  void begin_fields();
  void add_field();
  void make_field_integer();
  void begin_record();
  void name_declaration();
  void end_record();
  void add_global();
  void begin_procedure();
  void add_formal(bool is_result);
  void end_header();
  void end_procedure();
  void assume_procedure();
  void track_cells() { file_.tracks_cells = true; }
  bool in_procedure() const { return in_procedure_; }

  void begin_lemma();
  void name_lemma();
  void end_premise();
  void end_lemma();
  // Of the open loop, or else of the procedure.
  void begin_cells();
  void end_cells();
  void add_measure();

  void begin_named_specification();
  void name_specification();
  void set_property(Property property);
  void end_named_specification();
  void begin_condition_line(bool is_precondition);
  void end_condition_line(bool is_precondition);
  bool lacks_precondition() const;  // The latest specification or contract does.
  bool lacks_main() const { return file_.specifications.empty(); }
  void require_contract();

  void begin_statement(Kind kind, Span start);
  void add_operand(Take take);
  void end_statement();
  void name_label() { current_block().back().label = reader_->last(); }
  void make_call();
  void end_assignment();
  void set_assertion();
  void open_block(Kind kind);
  void add_alternative();
  void set_condition();
  void add_loop_operand(Take take);
  void count_down();
  void set_invariant();
  void close_block(Kind kind);

 private:
  struct OpenBlock {
    ast::Statement statement;
    std::size_t depth = 0;
  };

  ast::Formula take_formula();
  std::vector<ast::Field>& current_fields() {
    return in_record_ ? file_.records.back().fields : file_.fields;
  }
  std::vector<ast::Specification>& specifications();
  std::vector<ast::Measure>& measures();
  void begin_contract_line(bool is_precondition);
  void require_closed(Span span, const std::string& found) const;
  ast::Block& current_block();
  ast::Clause& current_clause() { return open_.back().statement.clauses.back(); }
  void require_open(Kind kind) const;
  void deepen();
  [[noreturn]] void fail_unclosed(Span span, const std::string& found) const;

  const Reader* reader_;
  ast::File file_;
  ExpressionBuilder expressions_;
  ast::Formula formula_;
  ast::Atom atom_;
  bool in_named_specification_ = false;
  bool is_draft_ = false;
  bool in_record_ = false;
  bool in_procedure_ = false;
  std::vector<OpenBlock> open_;
  std::size_t open_loops_ = 0;
};

}  // namespace wp::syntax
