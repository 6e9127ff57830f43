#include "search/contexts.hpp"

#include <algorithm>
#include <set>

#include "entail/simplify.hpp"
#include "kernel/knowledge.hpp"
#include "search/footprint.hpp"
#include "search/payload.hpp"
#include "search/survey.hpp"
#include "support/tuning.hpp"

namespace wp::search {
namespace {

// Whether the straight-line code from this point overwrites the field of the cell, or frees it, before any
// read.
bool is_dead(Var address, std::uint32_t field, PointId point, std::vector<Var> changed,
             const kernel::Knowledge& known, const Program& program) {
  const auto is_cell = [&](Var base) {
    return known.equal(base, address) && std::ranges::count(changed, base) == 0;
  };
  for (std::size_t ahead = 0; ahead < tuning::search::kLookAhead && successors(program.at(point)).size() == 1;
       ++ahead) {
    const Command& command = program.at(point).command;
    const auto* load = std::get_if<command::Load>(&command);
    const auto* store = std::get_if<command::Store>(&command);
    const auto* free = std::get_if<command::Free>(&command);
    if ((store != nullptr && store->field == field && is_cell(store->base)) ||
        (free != nullptr && is_cell(free->base)))
      return true;
    if (load != nullptr ? load->field == field
                        : store == nullptr && std::ranges::any_of(variables_read(command), is_cell))
      return false;
    std::ranges::copy(variables_written(command), std::back_inserter(changed));
    point = program.at(point).next;
  }
  return false;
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
      const Atom& atom = heap.atoms[i];
      const std::optional<std::uint32_t> field =
          atom.is_cell() && k > 0 ? field_at(program, atom.record(), k - 1) : std::nullopt;
      if (!field || !is_dead(atom.address(), *field, goal.point, call.targets, known, program))
        kept.insert(atom.args[k]);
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

// Or handed on in the same place to the procedure itself.
bool is_only_compared(std::size_t position, ProcId id, const Program& program) {
  const Procedure& callee = program.at(id);
  const Var formal = callee.parameters[position];
  for (std::size_t at = index(callee.entry); at <= index(callee.exit); ++at) {
    Command command = program.points[at].command;
    if (auto* call = std::get_if<command::Call>(&command); call != nullptr && call->callee == id)
      call->arguments[position] = kNil;
    if (!std::holds_alternative<command::Branch>(command) &&
        std::ranges::count(variables_read(command), formal) > 0)
      return false;
  }
  return true;
}

// All the atoms, in an order that depends only on the shape, so that like calls number their parameters
// alike.
std::vector<AtomIndex> in_order_from(std::span<const Var> roots, const Heap& heap,
                                     const Workspace& workspace) {
  std::vector<AtomIndex> order =
      Survey(heap, roots, workspace.theory.vocabulary()).walk(Survey::Order::nearest_first);
  for (AtomIndex i = 0; i < heap.atoms.size(); ++i) {
    if (std::ranges::count(order, i) == 0) order.push_back(i);
  }
  return order;
}

}  // namespace

Context context_of(NodeId goal, bool spares_ends, Workspace& workspace) {
  const Program& program = workspace.task.program;
  const Heap& heap = workspace.derivation.heap(goal);
  const kernel::Knowledge known(heap);
  const auto& call = std::get<command::Call>(
      program.at(kernel::point_of(workspace.derivation.node(goal).goal).value()).command);
  const Procedure& callee = program.at(call.callee);
  std::vector<Var> values;
  std::vector<Var> ends;
  for (std::size_t i = 0; i < call.arguments.size(); ++i) {
    const bool is_read = matters_at_entry(callee.parameters[i], callee, workspace);
    values.push_back(is_read ? known.representative(call.arguments[i]) : kNil);
    if (spares_ends && !values.back().is_integer() && is_only_compared(i, call.callee, program))
      ends.push_back(values.back());
  }
  std::vector<Var> roots = values;
  sort_unique(roots);
  const Survey survey(heap, roots, workspace.theory.vocabulary());
  Context context{.is_framed = survey.reachable(ends)};
  context.is_framed.flip();
  Heap inside{.disequalities = heap.disequalities, .facts = heap.facts};
  for (const AtomIndex i : in_order_from(values, heap, workspace)) {
    if (context.is_framed[i]) continue;
    const Atom& atom = inside.atoms.emplace_back(heap.atoms[i]);
    values.insert(values.end(), atom.args.begin(), atom.args.end());
  }

  // The cells that stay behind tell these apart no longer.
  for (const Var end : ends) {
    for (const Var value : values) {
      if (!value.is_integer() && known.distinct(end, value)) inside.disequalities.emplace_back(end, value);
    }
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
    if (!matters_at_entry(formal, callee, workspace)) continue;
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
  for (const Var var : integers_tied_to(kept, heap)) context.needed_integers.push_back(name_of(var));
  return context;
}

void name_integers(Context& context, const Procedure& callee, bool counts, Workspace& workspace) {
  const std::span<const Var> formals = workspace.derivation.liveness().at(callee.entry);
  Heap& heap = context.heap;
  forget_stale_integers(heap, formals, workspace.budget);
  std::vector<Atom> atoms;
  for (const AtomIndex i : in_order_from(callee.parameters, heap, workspace)) atoms.push_back(heap.atoms[i]);
  heap.atoms = std::move(atoms);
  std::uint32_t next = static_cast<std::uint32_t>(callee.parameters.size());
  if (!context.parameters.empty()) next = std::max(next, context.parameters.back().index() + 1);
  Substitution names;
  for (Atom& atom : heap.atoms) {
    for (Var& arg : atom.args) {
      if (!arg.is_integer() ||
          (atom.is_cell() && !counts && std::ranges::count(context.needed_integers, arg) == 0))
        continue;
      const Var parameter = context.parameters.emplace_back(VarKind::parameter, next++, arg.sort());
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
    if (!formal.is_integer() || !matters_at_entry(formal, callee, workspace)) continue;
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
