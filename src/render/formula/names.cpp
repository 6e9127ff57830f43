#include "render/formula/names.hpp"

#include <algorithm>
#include <set>

#include "render/words.hpp"

namespace wp::render {
namespace {

// y, z, u, y1, z1, u1, y2, ...
std::string lettered(std::span<const std::string> letters, std::size_t position) {
  const std::size_t round = position / letters.size();
  return letters[position % letters.size()] + (round == 0 ? "" : std::to_string(round));
}

std::string take_primed_name(std::span<const std::string> letters, std::set<std::string>& taken) {
  for (std::size_t position = 0;; ++position) {
    std::string name = lettered(letters, position) + "'";
    if (taken.insert(name).second) return name;
  }
}

bool mentions(const Expr& expr, Var var) {
  std::vector<Var> variables;
  expr.collect_variables(variables);
  return std::ranges::find(variables, var) != variables.end();
}

}  // namespace

Namer::Namer(const Program& program)
    : program_(&program),
      pointers_(letters("yzuvwst")),
      integers_(letters("kmnij")),
      parameters_(letters("abcdpqr")),
      bound_(letters("efgh")) {}

Namer::Letters Namer::letters(std::string_view wanted) const {
  const auto is_free = [&](const std::string& stem) {
    return std::ranges::none_of(program_->variables, [&](const std::string& name) {
      return name.starts_with(stem) && name.find_first_not_of("0123456789", stem.size()) == std::string::npos;
    });
  };
  Letters stems;
  for (std::size_t length = 1; stems.empty(); ++length) {
    for (const char letter : wanted) {
      if (std::string stem(length, letter); is_free(stem)) stems.push_back(std::move(stem));
    }
  }
  return stems;
}

Scope Namer::extend(const Scope& outer, std::span<const Var> variables,
                    std::span<const kernel::Flow::Overwrite> overwrites) const {
  Scope scope;
  std::set<std::string> taken;
  for (const Var var : variables) {
    if (var.kind() != VarKind::logical || scope.contains(var)) continue;
    if (const auto known = outer.find(var); known != outer.end()) {
      scope.insert(*known);
      continue;
    }
    if (taken.empty()) {
      for (const auto& entry : outer) taken.insert(entry.second);
    }
    std::span<const std::string> stems = var.is_integer() ? integers_ : pointers_;
    if (const auto overwrite = std::ranges::find(overwrites, var, &kernel::Flow::Overwrite::earlier);
        overwrite != overwrites.end())
      stems = {&program_->variables[overwrite->variable.index()], 1};
    scope.emplace(var, take_primed_name(stems, taken));
  }
  return scope;
}

Scope Namer::scope_of(const Heap& heap) const { return extend({}, reading_order(heap)); }

VarNames Namer::names(Scope scope) const {
  return [this, scope = std::move(scope)](Var var) -> std::string {
    switch (var.kind()) {
      case VarKind::program:
        return program_->variables[var.index()];
      case VarKind::parameter:
        return lettered(parameters_, var.index());
      case VarKind::bound:
        return lettered(bound_, var.index()) + "'";
      case VarKind::logical: {
        const auto known = scope.find(var);
        return known == scope.end() ? "_" : known->second;
      }
      case VarKind::nil:
        break;
    }
    return "nil";
  };
}

std::vector<Var> reading_order(const Heap& heap) {
  std::vector<Var> order;
  for (const Atom& atom : heap.atoms) order.insert(order.end(), atom.args.begin(), atom.args.end());
  const std::vector<Var> all = heap.variables();
  order.insert(order.end(), all.begin(), all.end());
  return order;
}

ReadableHeap::ReadableHeap(Heap heap, VarNames names) : heap_(std::move(heap)), names_(std::move(names)) {
  std::vector<Fact> kept;
  for (const Fact& fact : heap_.facts) {
    const bool defines = fact.relation == Relation::equal &&
                         (try_to_inline(fact.left, fact.right) || try_to_inline(fact.right, fact.left));
    if (!defines) kept.push_back(fact);
  }
  for (Fact& fact : kept) fact = {expanded(fact.left), fact.relation, expanded(fact.right)};
  heap_.facts = std::move(kept);
}

// Only a name that stands in an atom is inlined, and never into another's value, so the text cannot swell.
bool ReadableHeap::try_to_inline(const Expr& name, const Expr& value) {
  if (name.op() != Expr::Op::variable) return false;
  const Var var = name.var();
  const auto holds_it = [&](const Atom& atom) { return std::ranges::count(atom.args, var) > 0; };
  const auto is_entangled = [&](const auto& entry) {
    return entry.first == var || mentions(entry.second, var) || mentions(value, entry.first);
  };
  const bool made_up = var.kind() == VarKind::logical || var.kind() == VarKind::bound;
  if (!made_up || mentions(value, var) || std::ranges::none_of(heap_.atoms, holds_it) ||
      std::ranges::any_of(values_, is_entangled)) {
    return false;
  }
  values_.emplace(var, value);
  return true;
}

Expr ReadableHeap::expanded(const Expr& expr) const {
  if (values_.empty()) return expr;
  return expr.replaced([&](Var var) { return is_inlined(var) ? values_.at(var) : Expr::variable(var); });
}

std::string ReadableHeap::text(Var var) const {
  if (!is_inlined(var)) return names_(var);
  const std::string value = to_string(values_.at(var), names_);
  return value.find('*') == std::string::npos ? value : "(" + value + ")";  // A bare * separates atoms.
}

std::string ReadableHeap::text(const Expr& expr) const { return to_string(expanded(expr), names_); }

std::string ReadableHeap::text(const Fact& fact) const {
  return to_string(Fact{expanded(fact.left), fact.relation, expanded(fact.right)}, names_);
}

std::string ReadableHeap::text(const Atom& atom, const Definitions& definitions, unsigned tag) const {
  return to_string(
      atom, definitions, [this](Var var) { return text(var); }, tag);
}

std::string ReadableHeap::text(const Definitions& definitions, std::span<const unsigned> tags) const {
  return to_string(
      heap_, definitions, [this](Var var) { return text(var); }, tags);
}

std::string formula_text(const Formula& formula, const Definitions& definitions, const VarNames& names) {
  if (formula.empty()) return to_string(formula, definitions, names);
  Words disjuncts;
  for (const Heap& heap : formula) disjuncts.push_back(ReadableHeap(heap, names).text(definitions));
  return join(disjuncts, " \\/ ");
}

}  // namespace wp::render
