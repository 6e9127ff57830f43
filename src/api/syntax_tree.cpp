#include "api/access.hpp"

namespace while_prove {
namespace {

namespace ast = wp::syntax::ast;

Kind kind_of(ast::Expression::Kind kind) {
  using From = ast::Expression::Kind;
  // clang-format off
  switch (kind) {
    case From::variable: return Kind::variable;
    case From::existential: return Kind::existential;
    case From::wildcard: return Kind::wildcard;
    case From::nil: return Kind::nil;
    case From::integer: return Kind::integer;
    case From::field: return Kind::field;
    case From::allocation: return Kind::allocation;
    case From::any: return Kind::any;
    case From::negate: return Kind::negate;
    case From::add: return Kind::add;
    case From::subtract: return Kind::subtract;
    case From::multiply: return Kind::multiply;
    case From::divide: return Kind::divide;
    case From::modulo: return Kind::modulo;
    case From::equal: return Kind::equal;
    case From::unequal: return Kind::unequal;
    case From::less: return Kind::less;
    case From::less_equal: return Kind::less_equal;
    case From::greater: return Kind::greater;
    case From::greater_equal: return Kind::greater_equal;
    case From::truth: return Kind::truth;
    case From::falsity: return Kind::falsity;
    case From::logical_not: return Kind::logical_not;
    case From::logical_and: return Kind::logical_and;
    case From::logical_or: return Kind::logical_or;
    case From::value_hole: return Kind::value_hole;
    case From::field_hole: return Kind::field_hole;
    case From::condition_hole: return Kind::condition_hole;
    case From::choice_hole: return Kind::choice_hole;
    case From::call: return Kind::procedure_call;
    case From::minimum: return Kind::minimum;
    case From::maximum: return Kind::maximum;
    case From::absolute: return Kind::absolute;
    case From::old: return Kind::old;
    case From::chain: return Kind::chain;
    case From::list: return Kind::list;
    case From::concatenate: return Kind::concatenate;
    case From::reverse: return Kind::reverse;
    case From::size: return Kind::size;
    case From::sum: return Kind::sum;
    case From::permutation: return Kind::permutation;
    case From::member: return Kind::member;
    case From::non_member: return Kind::non_member;
  }
  // clang-format on
  throw InternalError("a syntax node of no known kind");
}

Kind kind_of(ast::Statement::Kind kind) {
  using From = ast::Statement::Kind;
  // clang-format off
  switch (kind) {
    case From::skip: return Kind::skip;
    case From::stop: return Kind::stop;
    case From::finish: return Kind::return_statement;
    case From::leave: return Kind::break_statement;
    case From::repeat: return Kind::continue_statement;
    case From::assignment: return Kind::assignment;
    case From::free: return Kind::free;
    case From::assumption: return Kind::assumption;
    case From::assertion: return Kind::assertion;
    case From::conditional: return Kind::conditional;
    case From::loop: return Kind::loop;
    case From::hole: return Kind::command_hole;
    case From::call: return Kind::call_statement;
    case From::heap_assertion: return Kind::heap_assertion;
    case From::count_up: return Kind::for_to;
    case From::count_down: return Kind::for_downto;
    case From::label: return Kind::label;
    case From::jump: return Kind::goto_statement;
    case From::run_limit: return Kind::limit_runs;
    case From::fault_limit: return Kind::limit_faults;
  }
  // clang-format on
  throw InternalError("a syntax node of no known kind");
}

class TreeCopier {
 public:
  explicit TreeCopier(const wp::Sources& sources) : sources_(&sources) {}

  Node copy(const ast::File& file) const {
    Node root = node(Kind::file, file.span, "", file.definitions);
    append(root, file.fields);
    append(root, file.records);
    append(root, Kind::global, file.globals);
    append(root, file.procedures);
    append(root, file.lemmas);
    append(root, file.specifications);
    root.children.push_back(copy(file.body));
    return root;
  }

 private:
  Node leaf(Kind kind, wp::Span span, std::string_view text = "") const {
    return {kind, std::string(text), range_of(span, *sources_), {}};
  }

  template <typename Part>
  Node node(Kind kind, wp::Span span, std::string_view text, const std::vector<Part>& parts) const {
    Node parent = leaf(kind, span, text);
    append(parent, parts);
    return parent;
  }

  template <typename Part>
  void append(Node& parent, const std::vector<Part>& parts) const {
    for (const Part& part : parts) parent.children.push_back(copy(part));
  }

  void append(Node& parent, Kind kind, const std::vector<ast::Name>& names) const {
    for (const ast::Name& name : names) parent.children.push_back(leaf(kind, name.span, name.text));
  }

  Node copy(const ast::Field& field) const {
    Node declaration = leaf(Kind::field_declaration, field.span, field.text);
    if (field.is_integer) declaration.children.push_back(leaf(Kind::integer_sort, field.span));
    return declaration;
  }

  Node copy(const ast::Record& record) const {
    return node(Kind::record, record.span, record.name.text, record.fields);
  }

  Node copy(const ast::Procedure& procedure) const {
    Node parent = leaf(Kind::procedure, procedure.span, procedure.name.text);
    append(parent, Kind::parameter, procedure.parameters);
    append(parent, Kind::result, procedure.results);
    append(parent, procedure.contracts);
    append(parent, procedure.measures);
    if (!procedure.is_assumed) parent.children.push_back(copy(procedure.body));
    return parent;
  }

  Node copy(const ast::Lemma& lemma) const {
    Node parent = copy(lemma.claim.front());
    parent.kind = Kind::lemma;
    parent.text = lemma.name.text;
    return parent;
  }

  Node copy(const ast::Measure& measure) const {
    Node parent = leaf(measure.counts_cells ? Kind::cells_measure : Kind::measure, measure.span);
    parent.children.push_back(copy(measure.value));
    return parent;
  }

  Node record_cell(const ast::Atom& atom, std::string_view record) const {
    Node cell = node(Kind::record_cell, atom.span, record, atom.operands);
    for (std::size_t at = 0; at < atom.fields.size(); ++at) {
      Node slot = leaf(Kind::named_slot, atom.fields[at].span, atom.fields[at].text);
      slot.range.end = cell.children[at + 1].range.end;
      slot.children.push_back(std::move(cell.children[at + 1]));
      cell.children[at + 1] = std::move(slot);
    }
    return cell;
  }

  Node formula(Kind kind, const ast::Formula& written) const {
    return node(kind, written.span, "", written.disjuncts);
  }

  Node copy(const ast::Expression& expression) const {
    const Kind kind = kind_of(expression.kind);
    const bool named = kind == Kind::variable || kind == Kind::existential || kind == Kind::integer ||
                       kind == Kind::field || kind == Kind::allocation || kind == Kind::procedure_call;
    std::string text(named ? expression.text : "");
    for (const ast::Expression::Kind relation : expression.relations)
      text.append(text.empty() ? "" : " ").append(ast::sign_of(relation));
    return node(kind, expression.span, text, expression.operands);
  }

  Node copy(const ast::Atom& atom) const {
    switch (atom.kind) {
      case ast::Atom::Kind::emp:
        return leaf(Kind::emp, atom.span);
      case ast::Atom::Kind::truth:
        return leaf(Kind::truth, atom.span);
      case ast::Atom::Kind::falsity:
        return leaf(Kind::falsity, atom.span);
      case ast::Atom::Kind::comparison:
        return copy(atom.operands.front());
      case ast::Atom::Kind::cell:
        if (atom.record) return record_cell(atom, atom.record->text);
        return node(Kind::cell, atom.span, "", atom.operands);
      case ast::Atom::Kind::call:
        break;
    }
    return node(Kind::call, atom.span, atom.predicate.text, atom.operands);
  }

  Node copy(const ast::Heap& heap) const { return node(Kind::heap, heap.span, "", heap.atoms); }

  Node copy(const ast::Rule& rule) const {
    Node parent{Kind::rule, "", {}, {copy(rule.body), copy(rule.head)}};
    parent.range = {parent.children.front().range.begin, parent.children.back().range.end};
    return parent;
  }

  Node copy(const ast::Definition& definition) const {
    return node(Kind::definition, definition.span, definition.name.text, definition.rules);
  }

  Node copy(const ast::Specification& written) const {
    Node parent = leaf(Kind::specification, written.span, written.name.value_or(""));
    parent.children.push_back(formula(Kind::precondition, written.precondition));
    if (written.postcondition)
      parent.children.push_back(formula(Kind::postcondition, *written.postcondition));
    return parent;
  }

  Node copy(const ast::Block& statements) const {
    Node block{Kind::block, "", {}, {}};
    for (const ast::Statement& statement : statements) block.children.push_back(copy(statement));
    if (!statements.empty())
      block.range = {block.children.front().range.begin, block.children.back().range.end};
    return block;
  }

  Node copy(const ast::Clause& clause) const {
    Node branch = leaf(Kind::branch, clause.span);
    if (clause.condition) branch.children.push_back(copy(*clause.condition));
    if (clause.invariant) branch.children.push_back(formula(Kind::invariant, *clause.invariant));
    append(branch, clause.measures);
    branch.children.push_back(copy(clause.body));
    if (!clause.body.empty()) branch.range.end = branch.children.back().range.end;
    return branch;
  }

  Node copy(const ast::Statement& statement) const {
    const Kind kind = kind_of(statement.kind);
    if (kind == Kind::conditional) return node(kind, statement.span, "", statement.clauses);
    Node parent = node(kind, statement.span, statement.label.text, statement.operands);
    if (statement.formula) append(parent, statement.formula->disjuncts);
    if (!statement.is_loop()) return parent;
    Node clause = copy(statement.clauses.front());
    for (Node& child : clause.children) parent.children.push_back(std::move(child));
    return parent;
  }

  const wp::Sources* sources_;
};

}  // namespace

Node Program::syntax_tree() const {
  return TreeCopier(*state_->module.sources()).copy(state_->module.tree());
}

}  // namespace while_prove
