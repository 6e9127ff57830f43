#include "syntax/ast_json.hpp"

#include <array>
#include <nlohmann/json.hpp>

namespace wp::syntax {
namespace {

using Json = nlohmann::json;  // ordered_json would copy each subtree once per level.

constexpr int kAstVersion = 1;

// In the order of the enumerators.
constexpr auto kExpressionKinds = std::to_array<const char*>(
    {"variable",    "existential", "wildcard", "nil",        "integer",    "field",         "new",
     "any",         "negate",      "add",      "subtract",   "multiply",   "divide",        "modulo",
     "equal",       "unequal",     "less",     "less_equal", "greater",    "greater_equal", "true",
     "false",       "not",         "and",      "or",         "value_hole", "field_hole",    "condition_hole",
     "choice_hole", "call",        "min",      "max",        "abs",        "old",           "chain",
     "list",        "concatenate", "rev",      "size",       "sum",        "permutation",   "in",
     "notin"});
constexpr std::array kAtomKinds{"emp", "true", "false", "comparison", "cell", "call"};
constexpr std::array kStatementKinds{"skip",       "stop",  "return", "break",       "continue",
                                     "assign",     "free",  "assume", "assert",      "if",
                                     "while",      "hole",  "call",   "assert_heap", "for_to",
                                     "for_downto", "label", "goto",   "limit_runs",  "limit_faults"};
static_assert(kExpressionKinds.size() == index(ast::Expression::Kind::non_member) + 1);
static_assert(kAtomKinds.size() == index(ast::Atom::Kind::call) + 1);
static_assert(kStatementKinds.size() == index(ast::Statement::Kind::fault_limit) + 1);

class TreeWriter {
 public:
  explicit TreeWriter(const Sources& sources) : sources_(&sources) {}

  Json write(const ast::File& file) const {
    Json json = {{"format", "while_prove-ast"},
                 {"version", kAstVersion},
                 {"file", sources_->name(file.span.file)},
                 {"definitions", write(file.definitions)},
                 {"fields", write(file.fields)},
                 {"specifications", write(file.specifications)},
                 {"body", write(file.body)}};
    add_if_any(json, "records", file.records);
    add_if_any(json, "globals", file.globals);
    add_if_any(json, "procedures", file.procedures);
    add_if_any(json, "lemmas", file.lemmas);
    if (file.tracks_cells) json["tracks_cells"] = true;
    return json;
  }

 private:
  template <typename Node>
  Json write(const std::vector<Node>& nodes) const {
    Json list = Json::array();
    for (const Node& node : nodes) list.push_back(write(node));
    return list;
  }

  template <typename Node>
  Json write(const std::optional<Node>& node) const {
    return node ? write(*node) : Json();
  }

  // A file that uses nothing new keeps the very tree that it had before the member existed.
  template <typename Node>
  void add_if_any(Json& json, const char* member, const std::vector<Node>& nodes) const {
    if (!nodes.empty()) json[member] = write(nodes);
  }

  static Json write(ast::Expression::Kind kind) { return kExpressionKinds.at(index(kind)); }
  static Json write(const std::string& text) { return text; }
  static Json write(Property property) { return property == Property::safety ? "safety" : "termination"; }

  Json write(Span span) const {
    const Position begin = sources_->position(span);
    const Position end = sources_->position(span.file, span.end);
    return {{"begin", span.begin},    {"end", span.end},      {"line", begin.line},
            {"column", begin.column}, {"end_line", end.line}, {"end_column", end.column}};
  }

  Json write(const ast::Name& name) const { return {{"name", name.text}, {"span", write(name.span)}}; }

  Json write(const ast::Expression& expression) const {
    using enum ast::Expression::Kind;
    const auto kind = expression.kind;
    const bool has_text = kind == variable || kind == existential || kind == integer || kind == field ||
                          kind == call || (kind == allocation && !expression.text.empty());
    Json json = {{"kind", write(kind)},
                 {"span", write(expression.span)},
                 {"text", has_text ? Json(expression.text) : Json()},
                 {"operands", write(expression.operands)}};
    add_if_any(json, "relations", expression.relations);
    return json;
  }

  Json write(const ast::Atom& atom) const {
    Json json = {{"kind", kAtomKinds.at(index(atom.kind))},
                 {"span", write(atom.span)},
                 {"predicate", atom.kind == ast::Atom::Kind::call ? Json(atom.predicate.text) : Json()},
                 {"operands", write(atom.operands)}};
    if (atom.record) json["record"] = atom.record->text;
    add_if_any(json, "fields", atom.fields);
    return json;
  }

  Json write(const ast::Field& field) const {
    Json json = write(ast::Name{field.text, field.span});
    if (field.is_integer) json["sort"] = "int";
    return json;
  }

  Json write(const ast::Record& record) const {
    return {{"name", record.name.text}, {"span", write(record.span)}, {"fields", write(record.fields)}};
  }

  Json write(const ast::Procedure& procedure) const {
    Json json = {{"name", procedure.name.text},
                 {"span", write(procedure.span)},
                 {"parameters", write(procedure.parameters)},
                 {"results", write(procedure.results)},
                 {"contracts", write(procedure.contracts)},
                 {"body", write(procedure.body)}};
    add_if_any(json, "decreases", procedure.measures);
    if (procedure.is_assumed) json["assumed"] = true;
    return json;
  }

  Json write(const ast::Lemma& lemma) const {
    return {{"name", lemma.name.text},
            {"span", write(lemma.claim.front().span)},
            {"premise", write(lemma.premise())},
            {"conclusion", write(lemma.conclusion())}};
  }

  Json write(const ast::Measure& measure) const {
    return {{"kind", measure.counts_cells ? "cells" : "value"},
            {"span", write(measure.span)},
            {"operand", write(measure.value)}};
  }

  Json write(const ast::Heap& heap) const {
    return {{"span", write(heap.span)}, {"atoms", write(heap.atoms)}};
  }

  Json write(const ast::Formula& formula) const {
    return {{"span", write(formula.span)}, {"disjuncts", write(formula.disjuncts)}};
  }

  Json write(const ast::Rule& rule) const { return {{"body", write(rule.body)}, {"head", write(rule.head)}}; }

  Json write(const ast::Definition& definition) const {
    return {
        {"name", definition.name.text}, {"span", write(definition.span)}, {"rules", write(definition.rules)}};
  }

  Json write(const ast::Specification& specification) const {
    return {{"name", write(specification.name)},
            {"span", write(specification.span)},
            {"property", write(specification.property)},
            {"precondition", write(specification.precondition)},
            {"postcondition", write(specification.postcondition)}};
  }

  Json write(const ast::Clause& clause) const {
    Json json = {{"span", write(clause.span)},
                 {"condition", write(clause.condition)},
                 {"invariant", write(clause.invariant)},
                 {"body", write(clause.body)}};
    add_if_any(json, "decreases", clause.measures);
    return json;
  }

  Json write(const ast::Statement& statement) const {
    Json json = {{"kind", kStatementKinds.at(index(statement.kind))},
                 {"span", write(statement.span)},
                 {"operands", write(statement.operands)},
                 {"clauses", write(statement.clauses)}};
    if (statement.formula) json["formula"] = write(*statement.formula);
    if (!statement.label.text.empty()) json["label"] = statement.label.text;
    return json;
  }

  const Sources* sources_;
};

}  // namespace

std::string ast_json(const Module& module) {
  return TreeWriter(*module.sources())
             .write(module.tree())
             .dump(-1, ' ', false, Json::error_handler_t::replace) +
         "\n";
}

}  // namespace wp::syntax
