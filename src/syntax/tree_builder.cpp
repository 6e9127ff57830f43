#include "syntax/tree_builder.hpp"

#include <algorithm>
#include <utility>

namespace wp::syntax {
namespace {

using Context = ExpressionBuilder::Context;

constexpr const char* kEachContract = "each contract has one precondition, and at most one postcondition";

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
  require_closed({last.file, last.end, last.end}, "the end of the file");
  if (in_procedure_) {
    reader_->fail({{last.file, last.end, last.end},
                   "expected '}', found the end of the file",
                   "a procedure's body ends with '}'",
                   {{file_.procedures.back().header, "this procedure is still open"}}});
  }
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

void TreeBuilder::name_record() {
  atom_.record = reader_->last();
  expressions_.enter(Context::arguments);
}

void TreeBuilder::name_slot() { atom_.fields.push_back(reader_->last()); }

void TreeBuilder::add_argument() {
  atom_.operands.push_back(expressions_.take_value());
  if (!atom_.fields.empty() && atom_.fields.size() + 1 != atom_.operands.size()) {
    reader_->fail({atom_.operands.back().span, "a cell names the field of every value, or of none",
                   "write x->Node{next: a, key: k} or x->Node{a, k}"});
  }
}

void TreeBuilder::note_ordinal() {
  if (!file_.ordinal) file_.ordinal = reader_->last().span;
}

void TreeBuilder::end_plain_atom() {
  using enum ast::Atom::Kind;
  ast::Expression tree = expressions_.take();
  const std::string_view word = tree.kind == ast::Expression::Kind::variable ? tree.text : "";
  if (tree.compares()) {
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

// Other declarations.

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
  current_fields().push_back({reader_->last()});
  if (!in_record_) file_.fields_span = reader_->since(file_.fields_span.value_or(reader_->last().span));
}

void TreeBuilder::make_field_integer() { current_fields().back().is_integer = true; }

void TreeBuilder::begin_record() {
  file_.records.push_back({.span = reader_->last().span});
  in_record_ = true;
}

void TreeBuilder::name_declaration() {
  (in_record_ ? file_.records.back().name : file_.procedures.back().name) = reader_->last();
}

void TreeBuilder::end_record() {
  Span& span = file_.records.back().span;
  span = reader_->since(span);
  in_record_ = false;
}

void TreeBuilder::add_global() { file_.globals.push_back(reader_->last()); }

void TreeBuilder::begin_procedure() {
  file_.procedures.push_back({.span = reader_->last().span});
  in_procedure_ = true;
}

void TreeBuilder::add_formal(bool is_result) {
  ast::Procedure& procedure = file_.procedures.back();
  (is_result ? procedure.results : procedure.parameters).push_back(reader_->last());
}

void TreeBuilder::end_header() {
  file_.procedures.back().header = reader_->since(file_.procedures.back().span);
}

void TreeBuilder::end_procedure() {
  require_closed(reader_->last().span, "'}'");
  Span& span = file_.procedures.back().span;
  span = reader_->since(span);
  in_procedure_ = false;
  expressions_.enter(Context::formula);
}

void TreeBuilder::assume_procedure() {
  ast::Procedure& procedure = file_.procedures.back();
  const auto is_whole = [](const ast::Specification& contract) { return contract.postcondition.has_value(); };
  if (procedure.contracts.empty() || !std::ranges::all_of(procedure.contracts, is_whole)) {
    reader_->fail({procedure.header, "a procedure with no body needs a whole contract",
                   "give it a 'precondition:' and a 'postcondition:'"});
  }
  procedure.is_assumed = true;
  end_procedure();
}

void TreeBuilder::begin_lemma() {
  file_.lemmas.emplace_back().claim.push_back({.span = reader_->last().span});
}

void TreeBuilder::name_lemma() { file_.lemmas.back().name = reader_->last(); }

void TreeBuilder::end_premise() { file_.lemmas.back().claim.front().precondition = take_formula(); }

void TreeBuilder::end_lemma() {
  ast::Specification& claim = file_.lemmas.back().claim.front();
  claim.postcondition = take_formula();
  claim.span = reader_->since(claim.span);
}

std::vector<ast::Measure>& TreeBuilder::measures() {
  return open_.empty() ? file_.procedures.back().measures : current_clause().measures;
}

void TreeBuilder::begin_cells() { measures().push_back({reader_->last().span, true}); }

void TreeBuilder::end_cells() {
  ast::Measure& measure = measures().back();
  measure.value = expressions_.take_value();
  measure.span = reader_->since(measure.span);
}

void TreeBuilder::add_measure() {
  ast::Expression value = expressions_.take_value();
  const Span span = value.span;
  measures().push_back({span, false, std::move(value)});
}

std::vector<ast::Specification>& TreeBuilder::specifications() {
  return in_procedure_ ? file_.procedures.back().contracts : file_.specifications;
}

void TreeBuilder::begin_named_specification() {
  if (in_procedure_ && lacks_precondition())
    reader_->fail({reader_->last().span, "expected 'precondition:', found 'spec'", kEachContract});
  if (!in_procedure_ && !lacks_main() && !file_.specifications.front().name) {
    reader_->fail({reader_->last().span,
                   "a named specification cannot stand beside a bare one",
                   "give each specification a name",
                   {{file_.specifications.front().span, "the bare specification"}}});
  }
  specifications().push_back({.span = reader_->last().span});
  in_named_specification_ = true;
}

void TreeBuilder::name_specification() {
  specifications().back().name_span = reader_->last().span;
  std::string name = unquoted(reader_->last().text);
  if (name.empty())
    reader_->fail({reader_->last().span, "the name is empty", "--spec needs one to select it"});
  specifications().back().name = std::move(name);
}

void TreeBuilder::set_property(Property property) { specifications().back().property = property; }

void TreeBuilder::end_named_specification() {
  Span& span = specifications().back().span;
  span = reader_->since(span);
  in_named_specification_ = false;
}

// A bare line that the latest contract already has starts the next contract.
void TreeBuilder::begin_contract_line(bool is_precondition) {
  std::vector<ast::Specification>& contracts = specifications();
  if (lacks_precondition()) return;
  if (is_precondition || contracts.empty() || contracts.back().name || contracts.back().postcondition)
    contracts.push_back({.span = reader_->last().span});
}

void TreeBuilder::begin_condition_line(bool is_precondition) {
  const ast::Name& word = reader_->last();
  if (in_procedure_ && !in_named_specification_) begin_contract_line(is_precondition);
  if (specifications().empty()) specifications().push_back({.span = word.span});
  const ast::Specification& specification = specifications().back();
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
  ast::Specification& specification = specifications().back();
  (is_precondition ? specification.precondition : specification.postcondition.emplace()) = take_formula();
  specification.span = reader_->since(specification.span);
}

bool TreeBuilder::lacks_precondition() const {
  if (!in_procedure_) return lacks_main() || file_.specifications.back().precondition.disjuncts.empty();
  const std::vector<ast::Specification>& contracts = file_.procedures.back().contracts;
  return !contracts.empty() && contracts.back().precondition.disjuncts.empty();
}

void TreeBuilder::require_contract() {
  const auto has_contract = [](const ast::Procedure& procedure) {
    return !procedure.contracts.empty() && !procedure.is_assumed;
  };
  if (!file_.lemmas.empty() || (is_draft_ && !file_.procedures.empty())) return;
  if (file_.procedures.empty())
    reader_->fail_expected("'precondition:'", reader_->text().substr(reader_->text().size()), false);
  if (std::ranges::any_of(file_.procedures, has_contract)) return;
  reader_->fail({file_.procedures.back().header, "the file has no claim, so there is nothing to prove",
                 "give a procedure a 'precondition:', or add a main program with one"});
}

// Commands.

ast::Block& TreeBuilder::current_block() {
  if (!open_.empty()) return current_clause().body;
  return in_procedure_ ? file_.procedures.back().body : file_.body;
}

void TreeBuilder::begin_statement(Kind kind, Span start) {
  if ((kind == Kind::leave || kind == Kind::repeat) && open_loops_ == 0) {
    reader_->fail({start, in_quotes(reader_->last().text) + " stands outside any loop",
                   in_procedure_ ? "'return' ends the procedure" : "'return' ends the program"});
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

void TreeBuilder::make_call() { current_block().back().kind = Kind::call; }

void TreeBuilder::end_assignment() {
  const std::vector<ast::Expression>& operands = current_block().back().operands;
  if (operands.size() == 2) return;
  if (operands.back().kind != ast::Expression::Kind::call) {
    reader_->fail({operands.back().span, "only a call gives values to several targets",
                   "assign one variable at a time"});
  }
  make_call();
}

void TreeBuilder::set_assertion() {
  current_block().back().kind = Kind::heap_assertion;
  current_block().back().formula = take_formula();
  expressions_.enter(Context::command);
}

void TreeBuilder::deepen() {
  if (++open_.back().depth > ast::kNestingLimit) {
    reader_->fail_too_deep(reader_->last().span, "each 'if', 'elif', 'while' and 'for' counts");
  }
}

void TreeBuilder::open_block(Kind kind) {
  const Span keyword = reader_->last().span;
  open_.push_back({{.kind = kind, .span = keyword}, open_.empty() ? 0 : open_.back().depth});
  open_.back().statement.clauses.push_back({.span = keyword});
  deepen();
  if (open_.back().statement.is_loop()) ++open_loops_;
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

void TreeBuilder::add_loop_operand(Take take) {
  open_.back().statement.operands.push_back((expressions_.*take)());
  current_clause().span = reader_->since(current_clause().span);
}

void TreeBuilder::count_down() { open_.back().statement.kind = Kind::count_down; }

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
  if (open_.back().statement.is_loop() != (kind == Kind::loop))
    fail_unclosed(word.span, in_quotes(word.text));
}

void TreeBuilder::require_closed(Span span, const std::string& found) const {
  if (!open_.empty()) fail_unclosed(span, found);
}

void TreeBuilder::fail_unclosed(Span span, const std::string& found) const {
  const ast::Statement& block = open_.back().statement;
  const Span keyword = block.span;  // Until the block is closed.
  const std::string opener = in_quotes(reader_->text().substr(keyword.begin, keyword.end - keyword.begin));
  const std::string closer = block.is_loop() ? "'od'" : "'fi'";
  const ast::Clause& last = block.clauses.back();
  const bool has_else_if = !block.is_loop() && !last.condition && !last.body.empty() &&
                           last.body.front().kind == Kind::conditional;
  reader_->fail({span,
                 "expected " + closer + ", found " + found,
                 "every " + opener + " ends with " + closer +
                     (has_else_if ? "; 'elif' needs no 'fi' of its own, as 'else if' does" : ""),
                 {{block.span, "this " + opener + " is still open"}}});
}

}  // namespace wp::syntax
