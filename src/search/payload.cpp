#include "search/payload.hpp"

#include <algorithm>

namespace wp::search {

bool moves_payload(PointId point, Workspace& workspace) {
  if (!workspace.has_payload()) return false;
  const learn::Flows& flows = workspace.flows();
  const Point& here = workspace.task.program.at(point);
  if (const auto* load = std::get_if<command::Load>(&here.command))
    return flows.is_payload(learn::Flows::of(load->field));
  return flows.is_payload(here.next, variable_written(here.command).value()) &&
         std::ranges::all_of(variables_read(here.command),
                             [&](Var var) { return flows.is_payload(point, var); });
}

bool matters_at_entry(Var parameter, const Procedure& procedure, Workspace& workspace) {
  return workspace.derivation.liveness().is_live(procedure.entry, parameter) &&
         !(workspace.has_payload() && workspace.flows().is_payload(procedure.entry, parameter));
}

NodeId without_payload(NodeId node, PointId point, Workspace& workspace) {
  const Program& program = workspace.task.program;
  const auto* store = std::get_if<command::Store>(&program.at(point).command);
  if (store == nullptr || !store->value.is_integer() || !workspace.has_payload() ||
      !workspace.flows().is_payload(learn::Flows::of(store->field)))
    return node;
  Heap heap = workspace.derivation.heap(node);
  const Var name(VarKind::logical, heap.next_index(VarKind::logical), Sort::integer);
  for (Atom& atom : heap.atoms) {
    const std::optional<std::size_t> slot =
        atom.is_cell() ? slot_of(program, atom.record(), store->field) : std::nullopt;
    if (!slot || *slot + 1 >= atom.args.size() || atom.args[*slot + 1] != store->value) continue;
    atom.args[*slot + 1] = name;
    Substitution undo;
    undo.set(name, store->value);
    return workspace.derivation.advance(node, kernel::rule::Subst{std::move(undo)}, std::move(heap));
  }
  return node;
}

}  // namespace wp::search
