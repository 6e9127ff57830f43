#include "syntax/tree_builder.hpp"

#include <utility>

namespace wp::syntax {
namespace {

using Context = ExpressionBuilder::Context;

// Only \" and \\ are escapes, so that a name such as "\input{x}" is kept as it was typed.
std::string unquoted(std::string_view literal) {
  std::string text;
  for (std::size_t at = 1; at + 1 < literal.size(); ++at) {
    if (literal[at] == '\\' && (literal[at + 1] == '"' || literal[at + 1] == '\\')) ++at;
    text += literal[at];
  }
  return text;
}

}  // namespace

ast::File TreeBuilder::finish() {
  const Span last = reader_->last().span;
  if (!open_.empty()) fail_unclosed({last.file, last.end, last.end}, "the end of the file");
  file_.span = {last.file, 0, last.end};
  return std::move(file_);
}

// Formulas.

void TreeBuilder::begin_formula() { expressions_.enter(Context::formula); }

void TreeBuilder::begin_heap() { formula_.disjuncts.emplace_back(); }

void TreeBuilder::begin_atom(Span start) { atom_ = {.span = start}; }

void TreeBuilder::begin_call() {
  atom_ = {ast::Atom::Kind::call, reader_->last().span, reader_->last(), {}};
  expressions_.enter(Context::arguments);
}

void TreeBuilder::begin_cell() {
  atom_.kind = ast::Atom::Kind::cell;
  add_argument();
}

void TreeBuilder::add_argument() { atom_.operands.push_back(expressions_.take_value()); }

void TreeBuilder::end_plain_atom() {
  using enum ast::Atom::Kind;
  ast::Expression tree = expressions_.take();
  const std::string_view word = tree.kind == ast::Expression::Kind::variable ? tree.text : "";
  if (tree.is_comparison()) {
    atom_.kind = comparison;
    atom_.operands.push_back(std::move(tree));
  } else if (word == "true" || word == "false") {
    atom_.kind = word == "true" ? truth : falsity;
  } else if (word != "emp") {
    reader_->refuse_foreign_sequel("a comparison or '->'", false);
    const bool beside_star = !formula_.disjuncts.back().atoms.empty() || reader_->rest().starts_with('*');
    reader_->fail({tree.span, "expected an atom, found a value",
                   std::string("an atom is emp, true, a comparison, a cell or a predicate") +
                       (beside_star ? "; a product needs parentheses" : "")});
  }
}

void TreeBuilder::end_atom() {
  expressions_.enter(Context::formula);
  atom_.span = reader_->since(atom_.span);
  ast::Heap& heap = formula_.disjuncts.back();
  heap.atoms.push_back(std::move(atom_));
  heap.span = reader_->since(heap.atoms.front().span);
}

ast::Formula TreeBuilder::take_formula() {
  formula_.span = reader_->since(formula_.disjuncts.front().span);
  return std::exchange(formula_, {});
}

// Definitions.

void TreeBuilder::begin_definition() {
  file_.definitions.push_back({reader_->last().span, reader_->last(), {}});
  begin_formula();
}

void TreeBuilder::end_rule() {
  expressions_.enter(Context::formula);
  atom_.span = reader_->since(atom_.span);
  file_.definitions.back().rules.push_back({std::move(formula_.disjuncts.back()), std::move(atom_)});
  formula_.disjuncts.clear();
}

void TreeBuilder::end_definition() {
  Span& span = file_.definitions.back().span;
  span = reader_->since(span);
}

// Fields and specifications.

void TreeBuilder::begin_fields() {
  if (file_.fields_span) {
    reader_->fail({reader_->last().span,
                   "the fields are declared twice",
                   "list them all on one line",
                   {{*file_.fields_span, "first declared here"}}});
  }
  file_.fields_span = reader_->last().span;
}

void TreeBuilder::add_field() {
  file_.fields.push_back(reader_->last());
  file_.fields_span = reader_->since(file_.fields_span.value_or(reader_->last().span));
}

void TreeBuilder::begin_named_specification() {
  if (!file_.specifications.empty() && !file_.specifications.front().name) {
    reader_->fail({reader_->last().span,
                   "a named specification cannot stand beside a bare one",
                   "give each specification a name",
                   {{file_.specifications.front().span, "the bare specification"}}});
  }
  file_.specifications.push_back({.span = reader_->last().span});
  in_named_specification_ = true;
}

void TreeBuilder::name_specification() {
  std::string name = unquoted(reader_->last().text);
  if (name.empty())
    reader_->fail({reader_->last().span, "the name is empty", "--spec needs one to select it"});
  file_.specifications.back().name = std::move(name);
}

void TreeBuilder::set_property(Property property) { file_.specifications.back().property = property; }

void TreeBuilder::end_named_specification() {
  Span& span = file_.specifications.back().span;
  span = reader_->since(span);
  in_named_specification_ = false;
}

void TreeBuilder::begin_condition_line(bool is_precondition) {
  const ast::Name& word = reader_->last();
  if (file_.specifications.empty()) file_.specifications.push_back({.span = word.span});
  const ast::Specification& specification = file_.specifications.back();
  if (specification.name && !in_named_specification_) {
    reader_->fail({word.span,
                   "a bare " + std::string(word.text) + " cannot stand beside a named specification",
                   "move it into a 'spec'",
                   {{specification.span, "the named specification"}}});
  }
  const ast::Formula* earlier = specification.postcondition ? &*specification.postcondition : nullptr;
  if (is_precondition) earlier = lacks_precondition() ? nullptr : &specification.precondition;
  if (earlier != nullptr) {
    reader_->fail({word.span,
                   "the " + std::string(word.text) + " is given twice",
                   "join the formulas with '*' or '\\/'",
                   {{earlier->span, "first given here"}}});
  }
}

void TreeBuilder::end_condition_line(bool is_precondition) {
  ast::Specification& specification = file_.specifications.back();
  (is_precondition ? specification.precondition : specification.postcondition.emplace()) = take_formula();
  specification.span = reader_->since(specification.span);
}

bool TreeBuilder::lacks_precondition() const {
  return file_.specifications.empty() || file_.specifications.back().precondition.disjuncts.empty();
}

// Commands.

ast::Block& TreeBuilder::current_block() { return open_.empty() ? file_.body : current_clause().body; }

void TreeBuilder::begin_statement(Kind kind, Span start) {
  if ((kind == Kind::leave || kind == Kind::repeat) && open_loops_ == 0) {
    reader_->fail(
        {start, in_quotes(reader_->last().text) + " stands outside any loop", "'return' ends the program"});
  }
  if (kind == Kind::hole) file_.holes.push_back(start);
  current_block().push_back({.kind = kind, .span = start});
  if (kind == Kind::assignment) current_block().back().operands.reserve(2);
}

void TreeBuilder::add_operand(Take take) {
  current_block().back().operands.push_back((expressions_.*take)());
}

void TreeBuilder::end_statement() {
  Span& span = current_block().back().span;
  span = reader_->since(span);
}

void TreeBuilder::deepen() {
  if (++open_.back().depth > ast::kNestingLimit) {
    reader_->fail_too_deep(reader_->last().span, "each 'if', 'elif' and 'while' counts");
  }
}

void TreeBuilder::open_block(Kind kind) {
  const Span keyword = reader_->last().span;
  open_.push_back({{.kind = kind, .span = keyword}, open_.empty() ? 0 : open_.back().depth});
  open_.back().statement.clauses.push_back({.span = keyword});
  deepen();
  if (kind == Kind::loop) ++open_loops_;
}

void TreeBuilder::add_alternative() {
  require_open(Kind::conditional);
  const ast::Name& word = reader_->last();
  if (!current_clause().condition) fail_unclosed(word.span, in_quotes(word.text));
  open_.back().statement.clauses.push_back({.span = word.span});
  if (word.text == "elif") deepen();
}

void TreeBuilder::set_condition() {
  ast::Clause& clause = current_clause();
  clause.condition = expressions_.take_condition();
  clause.span = reader_->since(clause.span);
}

void TreeBuilder::set_invariant() {
  current_clause().invariant = take_formula();
  expressions_.enter(Context::command);
}

void TreeBuilder::close_block(Kind kind) {
  require_open(kind);
  if (kind == Kind::loop) --open_loops_;
  ast::Statement statement = std::move(open_.back().statement);
  open_.pop_back();
  current_block().push_back(std::move(statement));
  end_statement();
}

void TreeBuilder::require_open(Kind kind) const {
  const ast::Name& word = reader_->last();
  if (open_.empty()) {
    reader_->fail({word.span,
                   in_quotes(word.text) + " has no matching " + (kind == Kind::loop ? "'while'" : "'if'"),
                   "no block is open here"});
  }
  if (open_.back().statement.kind != kind) fail_unclosed(word.span, in_quotes(word.text));
}

void TreeBuilder::fail_unclosed(Span span, const std::string& found) const {
  const ast::Statement& block = open_.back().statement;
  const std::string opener = block.kind == Kind::loop ? "'while'" : "'if'";
  const std::string closer = block.kind == Kind::loop ? "'od'" : "'fi'";
  const ast::Clause& last = block.clauses.back();
  const bool has_else_if =
      !last.condition && !last.body.empty() && last.body.front().kind == Kind::conditional;
  reader_->fail({span,
                 "expected " + closer + ", found " + found,
                 "every " + opener + " ends with " + closer +
                     (has_else_if ? "; 'elif' needs no 'fi' of its own, as 'else if' does" : ""),
                 {{block.span, "this " + opener + " is still open"}}});
}

}  // namespace wp::syntax
