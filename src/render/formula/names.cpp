#include "render/formula/names.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "program/print.hpp"

namespace wp::render {
namespace {

// y, z, u, y1, z1, u1, y2, ...
std::string lettered(std::span<const std::string> letters, std::size_t position) {
  const std::size_t round = position / letters.size();
  return letters[position % letters.size()] + (round == 0 ? "" : std::to_string(round));
}

// `position` is where the last search among these letters ended, so that many names cost linear time.
std::string take_primed_name(std::span<const std::string> letters, std::size_t& position,
                             std::set<std::string>& taken) {
  for (;; ++position) {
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

Namer::Namer(const Task& task) : Namer(task.program) {
  for (const BoundNames* names :
       {&task.specification.precondition_names, &task.specification.postcondition_names}) {
    for (const std::vector<std::string>& disjunct : *names)
      reserved_.insert(disjunct.begin(), disjunct.end());
  }
}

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

bool Namer::is_temporary(Var var) const {
  return var.kind() == VarKind::program && program_->temporary[var.index()];
}

std::optional<std::string> Namer::path_in(Var var, std::optional<PointId> point) const {
  if (!point || !is_temporary(var) ||
      std::get_if<command::Load>(source_of(var, *point, *program_)) == nullptr)
    return std::nullopt;
  return operand_names(*point, *program_)(var);
}

std::span<const std::string> Namer::stems_for(Var var,
                                              std::span<const kernel::Flow::Overwrite> overwrites) const {
  const auto overwrite = std::ranges::find(overwrites, var, &kernel::Flow::Overwrite::earlier);
  if (overwrite != overwrites.end() && !is_temporary(overwrite->variable))
    return {&program_->variables[overwrite->variable.index()], 1};
  if (var.kind() == VarKind::bound) return bound_;
  return var.is_integer() ? integers_ : pointers_;
}

Scope Namer::extend(const Scope& outer, std::span<const Var> variables, std::optional<PointId> point,
                    std::span<const kernel::Flow::Overwrite> overwrites) const {
  Scope scope;
  std::set<std::string> taken;
  std::map<const std::string*, std::size_t> positions;
  for (const Var var : variables) {
    const bool needs_name =
        var.kind() == VarKind::logical || var.kind() == VarKind::bound || is_temporary(var);
    if (!needs_name || scope.contains(var)) continue;
    if (const std::optional<std::string> path = path_in(var, point)) {
      scope.emplace(var, *path);
      continue;
    }
    const auto known = outer.find(var);
    if (known != outer.end() && known->second.ends_with('\'') &&
        std::ranges::count(overwrites, var, &kernel::Flow::Overwrite::variable) == 0) {
      scope.insert(*known);
      continue;
    }
    if (taken.empty()) {
      taken = reserved_;
      for (const auto& entry : outer) taken.insert(entry.second);
    }
    const std::span<const std::string> stems = stems_for(var, overwrites);
    scope.emplace(var, take_primed_name(stems, positions[stems.data()], taken));
  }
  return scope;
}

Scope Namer::scope_of(const Heap& heap, const Scope& known, std::optional<PointId> point) const {
  return extend(known, reading_order(heap), point);
}

VarNames Namer::names(Scope scope) const {
  return [this, scope = std::move(scope)](Var var) -> std::string {
    if (const auto known = scope.find(var); known != scope.end()) return known->second;
    if (var.kind() == VarKind::program && !is_temporary(var)) return program_->variables[var.index()];
    if (var.kind() == VarKind::parameter) return lettered(parameters_, var.index());
    return var.is_nil() ? nil_name(*program_) : "_";
  };
}

Scope written_scope(const Heap& heap, VarKind kind, const BoundNames& names, std::size_t disjunct) {
  Scope scope;
  if (disjunct >= names.size()) return scope;
  for (const Var var : heap.variables()) {
    if (var.kind() == kind && var.index() < names[disjunct].size() && !names[disjunct][var.index()].empty())
      scope.emplace(var, names[disjunct][var.index()]);
  }
  return scope;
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

Tokens ReadableHeap::tokens(Var var) const {
  return is_inlined(var) ? tokens_of(values_.at(var), names_, true) : tokens_of(var, names_);
}

Tokens ReadableHeap::tokens(const Fact& fact) const {
  return tokens_of(Fact{expanded(fact.left), fact.relation, expanded(fact.right)}, names_);
}

Tokens ReadableHeap::tokens(const Atom& atom, const Definitions& definitions, unsigned tag) const {
  const Spelling arguments = [this](Var var) { return tokens(var); };
  return tokens_of(atom, definitions, arguments, tag);
}

Tokens ReadableHeap::tokens(const Definitions& definitions, std::span<const unsigned> tags) const {
  const Spelling arguments = [this](Var var) { return tokens(var); };
  return tokens_of(heap_, definitions, names_, arguments, tags);
}

std::vector<ReadableHeap> readable_disjuncts(const Formula& formula, const Namer& namer,
                                             const BoundNames& written, const Scope& free) {
  std::vector<ReadableHeap> disjuncts;
  for (const Heap& heap : formula) {
    Scope known = written_scope(heap, VarKind::bound, written, disjuncts.size());
    known.insert(free.begin(), free.end());
    disjuncts.emplace_back(heap, namer.names(namer.scope_of(heap, known)));
  }
  return disjuncts;
}

std::vector<Tokens> disjunct_tokens(const Formula& formula, const Definitions& definitions,
                                    const Namer& namer, const BoundNames& written, const Scope& free) {
  std::vector<Tokens> disjuncts;
  for (const ReadableHeap& heap : readable_disjuncts(formula, namer, written, free))
    disjuncts.push_back(heap.tokens(definitions));
  return disjuncts;
}

}  // namespace wp::render
