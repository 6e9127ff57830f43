// One rule per command: the strongest heap that holds after it.
#include "kernel/knowledge.hpp"
#include "kernel/rules.hpp"

namespace wp::kernel {
namespace {

// The goal's heap with the target's present value renamed to a fresh variable, so that nothing captures.
Premise overwriting(const Heap& heap, Var target) {
  Premise premise = unchanged(heap);
  const Var earlier(VarKind::logical, premise.flow.first_fresh, target.sort());
  premise.heap = heap.renamed([&](Var var) { return var == target ? earlier : var; });
  premise.flow.overwrites.push_back({target, earlier});
  return premise;
}

//   H[x'/x] * x=t[x'/x] |- C
//   ------------------------  Assign
//       H |- x := t; C
Premise assign(const Heap& heap, Var target, const Expr& value) {
  Premise premise = overwriting(heap, target);
  const Var earlier(VarKind::logical, premise.flow.first_fresh, target.sort());
  const Expr before = value.renamed([&](Var var) { return var == target ? earlier : var; });
  extend(premise, {.facts = {{Expr::variable(target), Relation::equal, before}}}, {});
  return premise;
}

Premise assign(const Heap& heap, Var target, Var source) {
  require(target.sort() == source.sort(), Reason::malformed, "a pointer meets an integer");
  if (target.is_integer()) return assign(heap, target, Expr::variable(source));
  Premise premise = overwriting(heap, target);
  premise.heap.equalities.emplace_back(
      target, source == target ? Var(VarKind::logical, premise.flow.first_fresh) : source);
  return premise;
}

AtomIndex owned_cell(const Heap& heap, Var address) {
  const std::optional<AtomIndex> cell = Knowledge(heap).cell_at(address);
  if (!cell) throw Refusal(Reason::no_such_cell);
  return *cell;
}

// The cell, and the position of the field among its arguments.
std::pair<AtomIndex, std::size_t> owned_slot(const Heap& heap, Var address, std::uint32_t field,
                                             const Program& program) {
  const AtomIndex cell = owned_cell(heap, address);
  const std::optional<std::size_t> slot = slot_of(program, heap.atoms[cell].record(), field);
  if (!slot || *slot + 1 >= heap.atoms[cell].args.size()) throw Refusal(Reason::missing_slot);
  return {cell, *slot + 1};
}

//    H * y->..v.. |- x := v; C
//   ---------------------------  Load
//   H * y->..v.. |- x := y.f; C
Premise load(const Heap& heap, const command::Load& command, const Program& program) {
  const auto [cell, position] = owned_slot(heap, command.base, command.field, program);
  return assign(heap, command.target, heap.atoms[cell].args[position]);
}

//        H * x->..t.. |- C
//   ---------------------------  Store
//   H * x->..v.. |- x.f := t; C
Premise store(const Heap& heap, const command::Store& command, const Program& program) {
  const auto [cell, position] = owned_slot(heap, command.base, command.field, program);
  Premise premise = unchanged(heap);
  premise.heap.atoms[cell].args[position] = command.value;
  return premise;
}

//   H[x'/x] * x->v1', .., vn' |- C
//   ------------------------------  New. Nothing sets the cell apart from a dangling pointer.
//         H |- x := new(); C
Premise allocate(const Heap& heap, const command::New& command, const Program& program) {
  Premise premise = overwriting(heap, command.target);
  Atom cell{command.record, {command.target}};
  std::uint32_t fresh = premise.flow.first_fresh;
  for (const Sort sort : program.at(command.record).sorts)
    cell.args.emplace_back(VarKind::logical, ++fresh, sort);
  extend(premise, {.atoms = {cell}}, {Origin::Kind::allocated});
  return premise;
}

//           H |- C
//   ----------------------  Free
//   H * x->v |- free(x); C
Premise dispose(const Heap& heap, const command::Free& command) {
  Premise premise = unchanged(heap);
  const AtomIndex cell = owned_cell(heap, command.base);
  remove_atoms(premise, {&cell, 1});
  return premise;
}

//   H * c |- C1    H * !c |- C2
//   ---------------------------  If, While
//    H |- if c then C1 else C2
Inference branch(const Heap& heap, const command::Condition& condition) {
  if (const auto* fact = std::get_if<Fact>(&condition)) return split(heap, rule::SplitIntegers{*fact});
  if (const auto* test = std::get_if<command::PointerTest>(&condition)) {
    Inference inference = split(heap, rule::SplitPointers{test->left, test->right});
    if (!test->equal) std::swap(inference.premises[0], inference.premises[1]);
    return inference;
  }
  return {{unchanged(heap), unchanged(heap)}};
}

//   H |- C    H |- F * true
//   -----------------------  Assert
//      H |- assert(F); C
Inference check(const Heap& heap, const command::Check& command) {
  Inference inference{{unchanged(heap), unchanged(heap)}};
  inference.premises.back().conclusion = &command.formula;
  return inference;
}

Inference only(Premise premise) {
  Inference inference;
  inference.premises.push_back(std::move(premise));
  return inference;
}

}  // namespace

Inference execute(const Heap& heap, PointId point, const Program& program) {
  const Point& here = program.at(point);
  Inference inference = std::visit(
      Overloaded{
          [&](const command::Skip&) { return only(unchanged(heap)); },
          [&](const command::Stop&) { return Inference{}; },
          [&](const command::Exit&) -> Inference { throw Refusal(Reason::leaves_region); },
          [&](const command::Fail&) -> Inference { throw Refusal(Reason::reachable_fault); },
          [&](const command::Assign& command) { return only(assign(heap, command.target, command.source)); },
          [&](const command::Compute& command) { return only(assign(heap, command.target, command.value)); },
          [&](const command::Havoc& command) { return only(overwriting(heap, command.target)); },
          [&](const command::Load& command) { return only(load(heap, command, program)); },
          [&](const command::Store& command) { return only(store(heap, command, program)); },
          [&](const command::New& command) { return only(allocate(heap, command, program)); },
          [&](const command::Free& command) { return only(dispose(heap, command)); },
          [&](const command::Branch& command) { return branch(heap, command.condition); },
          [&](const command::Check& command) { return check(heap, command); },
          [&](const command::Call&) -> Inference {
            throw Refusal(Reason::wrong_rule, "the command is a call");
          },
          [&](const command::Return&) -> Inference { throw Refusal(Reason::leaves_region); },
      },
      here.command);
  for (std::size_t i = 0; i < inference.premises.size(); ++i) {
    if (inference.premises[i].conclusion == nullptr)
      inference.premises[i].point = i == 0 ? here.next : here.otherwise;
    inference.premises[i].flow.runs_program = true;
  }
  return inference;
}

}  // namespace wp::kernel
