#include "syntax/lower_formula.hpp"

#include <unordered_set>

namespace wp::syntax {
namespace {

// Lowers one disjunct or one rule.
class HeapLowering {
 public:
  explicit HeapLowering(const Checked& file) : file_(&file) {}

  Heap disjunct(const ast::Heap& heap) && {
    for (const ast::Atom& part : heap.atoms) atom(part);
    return std::move(heap_);
  }

  std::vector<std::string> bound_names(const ast::Heap& heap) && {
    for (const ast::Atom& part : heap.atoms) atom(part);
    std::vector<std::string> names(bound_);
    for (const auto& [name, var] : locals_) names[var.index()] = name;
    return names;
  }

  // A variable's first place of its own in the head makes it that parameter. Any other argument is an
  // equality.
  Heap rule(const ast::Rule& rule, const Predicate& predicate) && {
    in_rule_ = true;
    const std::vector<ast::Expression>& head = rule.head.operands;
    std::vector<std::size_t> others;
    for (std::size_t at = 0; at < head.size(); ++at) {
      const bool named = head[at].kind == Kind::variable || head[at].kind == Kind::existential;
      if (head[at].kind == Kind::wildcard) continue;
      if (!named || !locals_.try_emplace(head[at].text, predicate.parameter(at)).second) others.push_back(at);
    }
    for (const std::size_t at : others) equate(predicate.parameter(at), head[at]);
    return std::move(*this).disjunct(rule.body);
  }

 private:
  using Kind = ast::Expression::Kind;

  void atom(const ast::Atom& atom) {
    switch (atom.kind) {
      case ast::Atom::Kind::emp:
        return;
      case ast::Atom::Kind::truth:
        heap_.partial = true;
        return;
      case ast::Atom::Kind::falsity:
        heap_.disequalities.emplace_back(kNil, kNil);
        return;
      case ast::Atom::Kind::comparison:
        return comparison(atom.operands.front());
      case ast::Atom::Kind::cell:
      case ast::Atom::Kind::call:
        break;
    }
    Atom spatial{kUnnamedRecord};
    if (atom.kind == ast::Atom::Kind::call) spatial.symbol = file_->scope.value().id_of(atom.predicate.text);
    for (const ast::Expression& operand : atom.operands) spatial.args.push_back(term(operand));
    heap_.atoms.push_back(std::move(spatial));
  }

  void comparison(const ast::Expression& test) {
    if (file_->sort_of(test.operands[0]) == Sort::integer) {
      heap_.facts.push_back({number(test.operands[0]), relation_of(test), number(test.operands[1])});
    } else {
      auto& pairs = test.kind == Kind::equal ? heap_.equalities : heap_.disequalities;
      pairs.push_back({term(test.operands[0]), term(test.operands[1])});
    }
  }

  void equate(Var var, const ast::Expression& value) {
    if (var.is_integer()) {
      heap_.facts.push_back({Expr::variable(var), Relation::equal, number(value)});
    } else {
      heap_.equalities.emplace_back(var, term(value));
    }
  }

  Var term(const ast::Expression& value) {
    if (value.kind == Kind::nil) return kNil;
    if (value.kind == Kind::variable && !in_rule_) return file_->variables.at(value.text);
    if (value.kind == Kind::variable || value.kind == Kind::existential) {
      const auto [entry, is_new] = locals_.try_emplace(value.text);
      if (is_new) entry->second = fresh(value);
      return entry->second;
    }
    const Var var = fresh(value);
    if (value.kind != Kind::wildcard) equate(var, value);
    return var;
  }

  Expr number(const ast::Expression& value) {
    if (auto digits = literal_value(value)) return Expr::literal(std::move(*digits));
    if (!value.is_arithmetic()) return Expr::variable(term(value));
    Expr left = number(value.operands[0]);
    if (value.kind == Kind::negate) return Expr::negate(std::move(left));
    return Expr::binary(operator_of(value), std::move(left), number(value.operands[1]));
  }

  Var fresh(const ast::Expression& value) { return {VarKind::bound, bound_++, file_->sort_of(value)}; }

  const Checked* file_;
  Heap heap_;
  std::unordered_map<std::string_view, Var> locals_;
  std::uint32_t bound_ = 0;
  bool in_rule_ = false;
};

// Distinct names, from the rules' heads where they offer one.
std::vector<Parameter> parameters_of(const ast::Definition& definition, const std::vector<Sort>& sorts) {
  std::vector<Parameter> parameters(sorts.size());
  std::unordered_set<std::string> taken;
  for (const ast::Rule& rule : definition.rules) {
    for (std::size_t at = 0; at < sorts.size(); ++at) {
      const ast::Expression& argument = rule.head.operands[at];
      if (!parameters[at].name.empty() || argument.kind != ast::Expression::Kind::variable) continue;
      if (taken.emplace(argument.text).second) parameters[at].name = argument.text;
    }
  }
  std::size_t serial = 0;
  for (std::size_t at = 0; at < sorts.size(); ++at) {
    parameters[at].sort = sorts[at];
    while (parameters[at].name.empty()) {
      const std::string name = "arg" + std::to_string(++serial);
      if (!taken.contains(name)) parameters[at].name = name;
    }
  }
  return parameters;
}

}  // namespace

Formula lower_formula(const ast::Formula& formula, const Checked& file) {
  Formula lowered;
  for (const ast::Heap& heap : formula.disjuncts) lowered.push_back(HeapLowering(file).disjunct(heap));
  return lowered;
}

BoundNames bound_names(const ast::Formula& formula, const Checked& file) {
  BoundNames names;
  for (const ast::Heap& heap : formula.disjuncts) names.push_back(HeapLowering(file).bound_names(heap));
  return names;
}

Definitions lower_definitions(const Checked& file) {
  Definitions definitions;
  for (const ast::Definition* definition : file.scope.value().reached()) {
    Predicate predicate{.name = std::string(definition->name.text),
                        .parameters = parameters_of(*definition, file.parameter_sorts[definitions.size()]),
                        .span = definition->name.span};
    for (const ast::Rule& rule : definition->rules) {
      predicate.rules.push_back(HeapLowering(file).rule(rule, predicate));
    }
    definitions.push_back(std::move(predicate));
  }
  return definitions;
}

Relation relation_of(const ast::Expression& comparison) {
  using Kind = ast::Expression::Kind;
  static_assert(index(Kind::greater_equal) - index(Kind::equal) == index(Relation::greater_equal));
  return id_at<Relation>(index(comparison.kind) - index(Kind::equal));
}

Expr::Op operator_of(const ast::Expression& arithmetic) {
  using Kind = ast::Expression::Kind;
  static_assert(index(Kind::modulo) - index(Kind::negate) ==
                index(Expr::Op::modulo) - index(Expr::Op::negate));
  return id_at<Expr::Op>(index(arithmetic.kind) - index(Kind::negate) + index(Expr::Op::negate));
}

}  // namespace wp::syntax
