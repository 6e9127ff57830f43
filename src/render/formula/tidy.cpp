#include "render/formula/tidy.hpp"

#include <algorithm>
#include <set>

#include "linear/form.hpp"
#include "render/formula/definition_shape.hpp"

namespace wp::render {
namespace {

bool is_reflexive(const VarPair& pair) { return pair.first == pair.second; }

bool is_plainly_false(const Heap& heap) {
  const auto allocates_nil = [](const Atom& atom) { return atom.is_cell() && atom.address().is_nil(); };
  return std::ranges::any_of(heap.atoms, allocates_nil) ||
         std::ranges::any_of(heap.disequalities, is_reflexive);
}

bool is_plainly_emp(const Heap& heap) {
  return heap.atoms.empty() && heap.facts.empty() && heap.disequalities.empty() && !heap.partial &&
         std::ranges::all_of(heap.equalities, is_reflexive);
}

bool is_plainly_true(const linear::Constraint& constraint) {
  using Kind = linear::Constraint::Kind;
  const std::int64_t value = constraint.form.constant;
  if (!constraint.form.terms.empty()) return false;
  return constraint.kind == Kind::non_negative ? value >= 0 : (value == 0) == (constraint.kind == Kind::zero);
}

// A logical variable that the fact determines, and its value. One that no atom holds is preferred.
std::optional<std::pair<Var, Expr>> solution_of(const Fact& fact, const std::set<Var>& in_atoms) {
  const std::optional<linear::Constraint> equation = linear::constraint_of(fact);
  if (!equation || equation->kind != linear::Constraint::Kind::zero) return std::nullopt;
  std::optional<linear::Form::Term> best;
  for (const linear::Form::Term& term : equation->form.terms) {
    const bool is_solvable = term.first.kind() == VarKind::logical && term.first.is_number() &&
                             (term.second == 1 || term.second == -1);
    if (is_solvable && (!best || in_atoms.contains(best->first))) best = term;
  }
  if (!best) return std::nullopt;
  try {
    const linear::Form value =
        linear::combination(1, linear::Form::of(best->first), -best->second, equation->form);
    return std::pair(best->first, linear::expr_of(value));
  } catch (const linear::Overflow&) {
    return std::nullopt;
  }
}

// A fact that mentions none of the variables stays as the user may have written it.
std::optional<Fact> fact_with_values(const Fact& fact, const Values& values) {
  std::vector<Var> variables;
  fact.collect_variables(variables);
  if (std::ranges::none_of(variables, [&](Var var) { return values.contains(var); })) return fact;
  Fact replaced{with_values(fact.left, values), fact.relation, with_values(fact.right, values)};
  const std::optional<linear::Constraint> constraint = linear::constraint_of(replaced);
  if (!constraint) return replaced;
  if (is_plainly_true(*constraint)) return std::nullopt;
  const bool gives_a_value = fact.relation == Relation::equal && replaced.left.op() == Expr::Op::variable;
  return gives_a_value ? replaced : linear::fact_of(*constraint);
}

// Orders atoms by their arguments, with all logical variables alike.
bool comes_before(const Atom& left, const Atom& right) {
  const auto key = [](const Atom& atom) {
    std::vector<std::uint32_t> words;
    for (const Var arg : atom.args) words.push_back(arg.kind() == VarKind::logical ? UINT32_MAX : arg.bits());
    return std::tuple(words, atom.is_cell(), atom.symbol);
  };
  return key(left) < key(right);
}

// For each atom, the others that start at one of its further arguments.
std::vector<std::vector<std::size_t>> atoms_pointed_to(const Heap& heap, const Definitions& definitions) {
  std::vector<std::optional<std::size_t>> roots;
  std::multimap<Var, std::size_t> starting_at;
  for (const Atom& atom : heap.atoms) {
    const std::optional<std::size_t> root = root_argument(atom, definitions);
    if (root && !atom.args[*root].is_nil()) starting_at.emplace(atom.args[*root], roots.size());
    roots.push_back(root);
  }
  std::vector<std::vector<std::size_t>> targets(heap.atoms.size());
  for (std::size_t atom = 0; atom < targets.size(); ++atom) {
    for (std::size_t position = 0; position < heap.atoms[atom].args.size(); ++position) {
      const auto [first, end] = starting_at.equal_range(heap.atoms[atom].args[position]);
      for (auto entry = first; entry != end && position != roots[atom]; ++entry) {
        if (entry->second != atom) targets[atom].push_back(entry->second);
      }
    }
  }
  return targets;
}

}  // namespace

bool is_plainly_empty(const Atom& atom, const Definitions& definitions) {
  if (atom.is_cell()) return false;
  const std::uint32_t fresh = Heap{.atoms = {atom}}.next_index(VarKind::logical);
  bool may_be_empty = false;
  for (const Heap& rule : definitions[index(atom.predicate())].rules) {
    const Heap body = instantiate(rule, atom.args, fresh);
    if (is_plainly_false(body)) continue;
    if (!is_plainly_emp(body)) return false;
    may_be_empty = true;
  }
  return may_be_empty;
}

Expr with_values(const Expr& expr, const Values& values) {
  const Expr replaced =
      expr.replaced([&](Var var) { return values.contains(var) ? values.at(var) : Expr::variable(var); });
  const std::optional<linear::Form> form = replaced == expr ? std::nullopt : linear::form_of(replaced);
  return form ? linear::expr_of(*form) : replaced;
}

Values solve_for_logical_integers(Heap& heap) {
  std::set<Var> in_atoms;
  for (const Atom& atom : heap.atoms) in_atoms.insert(atom.args.begin(), atom.args.end());
  Values values;
  std::vector<Fact> unsolved;
  for (const Fact& fact : heap.facts) {
    const std::optional<Fact> current = fact_with_values(fact, values);
    if (const auto solution = current ? solution_of(*current, in_atoms) : std::nullopt) {
      for (auto& entry : values) entry.second = with_values(entry.second, {*solution});
      values.insert(*solution);
    } else {
      unsolved.push_back(fact);
    }
  }
  heap.facts.clear();
  for (const auto& [var, value] : values) {
    if (in_atoms.contains(var)) heap.facts.push_back({Expr::variable(var), Relation::equal, value});
  }
  for (const Fact& fact : unsolved) {
    const std::optional<Fact> current = fact_with_values(fact, values);
    if (current && std::ranges::count(heap.facts, *current) == 0) heap.facts.push_back(*current);
  }
  return values;
}

void order_along_pointers(Heap& heap, const Definitions& definitions) {
  std::ranges::stable_sort(heap.atoms, comes_before);
  const std::vector<std::vector<std::size_t>> targets = atoms_pointed_to(heap, definitions);
  std::vector<bool> is_target(targets.size());
  for (const std::vector<std::size_t>& atoms : targets) {
    for (const std::size_t atom : atoms) is_target[atom] = true;
  }
  // A stack. The atoms that nothing points to are on top; those below are for rings.
  std::vector<std::size_t> pending;
  for (const bool pointed_to : {true, false}) {
    for (std::size_t atom = targets.size(); atom-- > 0;) {
      if (is_target[atom] == pointed_to) pending.push_back(atom);
    }
  }
  std::vector<bool> placed(targets.size());
  std::vector<Atom> ordered;
  while (!pending.empty()) {
    const std::size_t atom = pending.back();
    pending.pop_back();
    if (placed[atom]) continue;
    placed[atom] = true;
    ordered.push_back(heap.atoms[atom]);
    pending.insert(pending.end(), targets[atom].rbegin(), targets[atom].rend());
  }
  heap.atoms = std::move(ordered);
}

}  // namespace wp::render
