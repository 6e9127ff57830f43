#include "search/contexts.hpp"

#include <algorithm>
#include <set>

#include "entail/simplify.hpp"
#include "kernel/knowledge.hpp"
#include "search/footprint.hpp"
#include "search/survey.hpp"

namespace wp::search {
namespace {

bool is_overwritten(const Atom& atom, std::size_t position, const Command& next, const command::Call& call,
                    const kernel::Knowledge& known, const Program& program) {
  const auto* store = std::get_if<command::Store>(&next);
  return store != nullptr && atom.is_cell() && std::ranges::count(call.targets, store->base) == 0 &&
         known.equal(store->base, atom.address()) && position > 0 &&
         slot_of(program, atom.record(), store->field) == position - 1;
}

// The values that the caller can still get at after the call, apart from the footprint.
std::set<Var> kept_by_caller(NodeId node, const std::vector<bool>& is_framed, Workspace& workspace) {
  const Program& program = workspace.task.program;
  const Heap& heap = workspace.derivation.heap(node);
  const kernel::Knowledge known(heap);
  auto goal = std::get<kernel::ProgramGoal>(workspace.derivation.node(node).goal);
  const auto& call = std::get<command::Call>(program.at(goal.point).command);
  goal.point = program.at(goal.point).next;
  std::set<Var> kept;
  for (const Var var : workspace.derivation.pinned(goal)) {
    if (std::ranges::count(call.targets, var) == 0) kept.insert(known.representative(var));
  }
  for (AtomIndex i = 0; i < heap.atoms.size(); ++i) {
    for (std::size_t k = 0; is_framed[i] && k < heap.atoms[i].args.size(); ++k) {
      if (!is_overwritten(heap.atoms[i], k, program.at(goal.point).command, call, known, program))
        kept.insert(heap.atoms[i].args[k]);
    }
  }
  kept.erase(kNil);
  return kept;
}

// Those that facts tie to one that is kept.
std::vector<Var> integers_tied_to(const std::set<Var>& kept, const Heap& heap) {
  Components components(Heap{.facts = heap.facts});
  std::vector<Var> tied;
  std::ranges::copy_if(kept, std::back_inserter(tied), &Var::is_integer);
  std::set<std::size_t> parts;
  for (const Var var : tied) parts.insert(components.of(var));
  std::ranges::copy_if(components.variables(), std::back_inserter(tied),
                       [&](Var var) { return parts.contains(components.of(var)); });
  return tied;
}

}  // namespace

Context context_of(NodeId goal, Workspace& workspace, std::vector<Var>& needed_integers) {
  const Program& program = workspace.task.program;
  const Heap& heap = workspace.derivation.heap(goal);
  const kernel::Knowledge known(heap);
  const auto& call = std::get<command::Call>(
      program.at(kernel::point_of(workspace.derivation.node(goal).goal).value()).command);
  const Procedure& callee = program.at(call.callee);
  std::vector<Var> values;
  for (std::size_t i = 0; i < call.arguments.size(); ++i) {
    const bool is_read = workspace.derivation.liveness().is_live(callee.entry, callee.parameters[i]);
    values.push_back(is_read ? known.representative(call.arguments[i]) : kNil);
  }
  std::vector<Var> roots = values;
  sort_unique(roots);
  const Survey survey(heap, roots, workspace.theory.vocabulary());
  Context context{.is_framed = survey.reachable()};
  context.is_framed.flip();
  std::vector<AtomIndex> order =
      Survey(heap, values, workspace.theory.vocabulary()).walk(Survey::Order::nearest_first);
  for (AtomIndex i = 0; i < heap.atoms.size(); ++i) {
    if (!context.is_framed[i] && std::ranges::count(order, i) == 0) order.push_back(i);
  }
  Heap inside{.disequalities = heap.disequalities, .facts = heap.facts};
  for (const AtomIndex i : order) {
    const Atom& atom = inside.atoms.emplace_back(heap.atoms[i]);
    values.insert(values.end(), atom.args.begin(), atom.args.end());
  }

  const std::set<Var> kept = kept_by_caller(goal, context.is_framed, workspace);
  Substitution names;
  for (std::uint32_t i = 0, next = static_cast<std::uint32_t>(call.arguments.size()); i < values.size();
       ++i) {
    if (values[i].is_integer() || !kept.contains(values[i]) || names.find(values[i]) != nullptr) continue;
    names.set(values[i],
              context.parameters.emplace_back(VarKind::parameter, i < call.arguments.size() ? i : next++));
    context.cutpoints.set(context.parameters.back(), values[i]);
  }
  std::uint32_t fresh = 0;
  const auto name_of = [&](Var var) {
    if (!var.is_nil() && names.find(var) == nullptr)
      names.set(var, Var(VarKind::logical, fresh++, var.sort()));
    return names(var);
  };
  std::ranges::for_each(values, name_of);
  context.heap = inside.renamed(name_of);
  std::vector<Var> pinned = context.parameters;
  for (std::size_t i = 0; i < call.arguments.size(); ++i) {
    const Var formal = callee.parameters[i];
    if (!workspace.derivation.liveness().is_live(callee.entry, formal)) continue;
    pinned.push_back(formal);
    if (formal.is_integer()) {
      context.heap.facts.push_back(
          {Expr::variable(formal), Relation::equal, Expr::variable(names(values[i]))});
    } else {
      context.heap.equalities.emplace_back(formal, names(values[i]));
    }
  }
  sort_unique(pinned);
  context.heap = entail::simplified(std::move(context.heap), pinned);
  forget_stale_integers(context.heap, pinned, workspace.budget);
  for (const Var var : integers_tied_to(kept, heap)) needed_integers.push_back(name_of(var));
  return context;
}

void name_integers(Context& context, const Procedure& callee, std::span<const Var> needed,
                   Workspace& workspace) {
  const std::span<const Var> formals = workspace.derivation.liveness().at(callee.entry);
  Heap& heap = context.heap;
  forget_stale_integers(heap, formals, workspace.budget);
  std::uint32_t next = static_cast<std::uint32_t>(callee.parameters.size());
  if (!context.parameters.empty()) next = std::max(next, context.parameters.back().index() + 1);
  Substitution names;
  for (Atom& atom : heap.atoms) {
    for (Var& arg : atom.args) {
      if (!arg.is_integer() || (atom.is_cell() && std::ranges::count(needed, arg) == 0)) continue;
      const Var parameter = context.parameters.emplace_back(VarKind::parameter, next++, Sort::integer);
      if (entail::is_logical(arg) && names.find(arg) == nullptr) {
        names.set(arg, parameter);
      } else {
        heap.facts.push_back({Expr::variable(parameter), Relation::equal, Expr::variable(arg)});
      }
      arg = parameter;
    }
  }
  heap = heap.renamed(std::cref(names));
  for (std::uint32_t i = 0; i < callee.parameters.size(); ++i) {
    const Var formal = callee.parameters[i];
    if (!formal.is_integer() || !std::ranges::binary_search(formals, formal)) continue;
    const Var parameter = context.parameters.emplace_back(VarKind::parameter, i, Sort::integer);
    heap.facts.push_back({Expr::variable(parameter), Relation::equal, Expr::variable(formal)});
  }
  sort_unique(context.parameters);
}

kernel::ProgramGoal entry_goal(const Procedure& procedure, std::span<const Var> parameters,
                               Workspace& workspace) {
  std::vector<Var> variables;
  for (std::size_t i = procedure.first_variable; i < procedure.end_variable; ++i)
    variables.push_back(workspace.task.program.variable(i));
  variables.insert(variables.end(), parameters.begin(), parameters.end());
  return {procedure.entry,
          workspace.derivation.add_postcondition({{procedure.exit, Formula()}}, std::move(variables))};
}

}  // namespace wp::search
