// The frame rule and the call rule: a region of the program, or a procedure, runs on a part of the heap, and
// leaves the rest as it is.
#include <algorithm>
#include <unordered_set>

#include "kernel/rules.hpp"

namespace wp::kernel {
namespace {

struct RegionEffects {
  std::vector<Var> written;
  bool allocates = false;
  bool is_empty = false;
};

// Of the commands that can run before an outlet of `inner`. The goal's own runs must not end among them.
RegionEffects effects_of(PointId start, const Postcondition& inner, const Postcondition& outer,
                         const Program& program) {
  RegionEffects effects{.is_empty = outlet_at(inner, start) != nullptr};
  std::unordered_set<PointId> seen{start};
  for (std::vector<PointId> pending{start}; !pending.empty();) {
    const PointId point = pending.back();
    pending.pop_back();
    if (outlet_at(inner, point) != nullptr) continue;
    require(outlet_at(outer, point) == nullptr, Reason::leaves_region);
    const Command& command = program.at(point).command;
    std::ranges::copy(variables_written(command), std::back_inserter(effects.written));
    effects.allocates = effects.allocates || allocates(command, program);
    for (const PointId next : successors(program.at(point))) {
      if (seen.insert(next).second) pending.push_back(next);
    }
  }
  sort_unique(effects.written);
  return effects;
}

Premise footprint_of(const Heap& heap, const rule::Local& rule) {
  require(rule.footprint.empty() || rule.footprint.back() < heap.atoms.size(), Reason::missing_atom);
  std::vector<AtomIndex> frame;
  for (AtomIndex i = 0; i < heap.atoms.size(); ++i) {
    if (!std::ranges::binary_search(rule.footprint, i)) frame.push_back(i);
  }
  Premise inside = unchanged(heap);
  remove_atoms(inside, frame);
  inside.heap.partial = false;
  inside.postcondition = rule.postcondition;
  inside.flow.substitution = rule.substitution;
  return inside;
}

// An index above those of the logical variables in the heap and in the substitution's images.
std::uint32_t first_unused(const Heap& heap, const rule::Local& rule) {
  std::uint32_t unused = heap.next_index(VarKind::logical);
  for (const auto& [from, to] : rule.substitution.entries()) {
    require(from.kind() != VarKind::program, Reason::live_variable);
    if (to.kind() == VarKind::logical) unused = std::max(unused, to.index() + 1);
  }
  return unused;
}

// Gives the present values of these variables new names from `fresh` on, and returns the names.
Substitution overwrite(Premise& premise, std::span<const Var> written, std::uint32_t fresh) {
  Substitution earlier;
  for (const Var var : written) {
    earlier.set(var, Var(VarKind::logical, fresh++, var.sort()));
    premise.flow.overwrites.push_back({var, earlier(var)});
  }
  premise.heap = premise.heap.renamed(std::cref(earlier));
  std::ranges::transform(premise.apart, premise.apart.begin(), std::cref(earlier));
  return earlier;
}

// Adds a premise for each disjunct of each outlet, with the frame beside it. `images` renames its variables.
void go_on_beside_frame(const Heap& heap, const rule::Local& rule, const Postcondition& outlets,
                        const RegionEffects& effects, Substitution images, Inference& inference) {
  Premise frame = unchanged(heap);
  remove_atoms(frame, rule.footprint);
  const std::uint32_t existentials = first_unused(heap, rule);
  std::uint32_t fresh = existentials;
  for (const Outlet& outlet : outlets) {
    for (const Heap& disjunct : outlet.formula.value())
      fresh = std::max(fresh, existentials + disjunct.next_index(VarKind::bound));
  }
  const Substitution earlier = overwrite(frame, effects.written, fresh);
  for (const auto& [from, to] : rule.substitution.entries()) images.set(from, earlier(to));

  // Code that allocates nothing ends with no more cells than it began with.
  const Origin origin{effects.allocates ? Origin::Kind::allocated : Origin::Kind::regrouped};
  if (!effects.allocates) frame.flow.groups = {rule.footprint};
  frame.flow.runs_program = !effects.is_empty;
  for (const Outlet& outlet : outlets) {
    frame.point = outlet.point;
    for (const Heap& disjunct : outlet.formula.value())
      extend(inference.premises.emplace_back(frame), opened(disjunct, existentials, images), origin);
  }
}

// The footprint as the callee finds it: none of the caller's variables, and its parameters equal to the
// arguments.
Premise entering(const Heap& heap, const rule::Call& rule, const command::Call& command,
                 const Program& program) {
  const Procedure& callee = program.at(command.callee);
  Premise inside = footprint_of(heap, rule);
  std::vector<Var> hidden = heap.variables();
  hidden.insert(hidden.end(), command.arguments.begin(), command.arguments.end());
  for (const auto& [from, to] : rule.substitution.entries()) hidden.push_back(to);
  for (std::size_t at = callee.first_variable; at < callee.end_variable; ++at)
    hidden.push_back(program.variable(at));
  std::erase_if(hidden, [](Var var) { return var.kind() != VarKind::program; });
  sort_unique(hidden);
  const Substitution earlier = overwrite(inside, hidden, first_unused(heap, rule));
  for (const auto& [from, to] : rule.substitution.entries()) inside.flow.substitution.set(from, earlier(to));
  Heap passed;
  for (std::size_t at = 0; at < callee.parameters.size(); ++at) {
    const Var parameter = callee.parameters[at];
    const Var argument = earlier(command.arguments[at]);
    if (parameter.is_integer()) {
      passed.facts.push_back({Expr::variable(parameter), Relation::equal, Expr::variable(argument)});
    } else {
      passed.equalities.emplace_back(parameter, argument);
    }
  }
  extend(inside, passed, {});
  inside.point = callee.entry;
  inside.flow.runs_program = true;
  return inside;
}

}  // namespace

//   A |- p {q: B1 \/ .. \/ Bn}    F[x'/x] * Bi[s][x'/x in s] |- q {Q}, for each outlet q and each i
//   -----------------------------------------------------------------------------------------------  Local
//                                        F * A[s] |- p {Q}
//
// x stands for the variables that the region may write, and s moves no program variable. F keeps the pure
// facts, which speak of values. It cannot say that an address is free, since the region may allocate it.
Inference local(const Heap& heap, const ProgramGoal& goal, const rule::Local& rule, const Proof& proof,
                const Program& program) {
  const Postcondition& inner = proof.postconditions[index(rule.postcondition)];
  Inference inference{{footprint_of(heap, rule)}};
  go_on_beside_frame(heap, rule, inner,
                     effects_of(goal.point, inner, proof.postconditions[index(goal.postcondition)], program),
                     {}, inference);
  return inference;
}

std::vector<Var> written_by_region(const ProgramGoal& goal, const rule::Local& rule, const Proof& proof,
                                   const Program& program) {
  return effects_of(goal.point, proof.postconditions[index(rule.postcondition)],
                    proof.postconditions[index(goal.postcondition)], program)
      .written;
}

//   A |- body of f {B1 \/ .. \/ Bn}    F[x'/x] * Bi[s][x'/x in s][x/r] |- C, for each i
//   --------------------------------------------------------------------------------------  Call
//                           F * A[s][e/p] |- x := f(e); C
//
// p stands for the parameters of f, and r for its results, which are all that is live at its Return.
Inference call(const Heap& heap, PointId point, const rule::Call& rule, const Postcondition& postcondition,
               const Program& program) {
  const auto* command = std::get_if<command::Call>(&program.at(point).command);
  if (command == nullptr) throw Refusal(Reason::wrong_rule, "the command is no call");
  const Procedure& callee = program.at(command->callee);
  require(postcondition.size() == 1 && postcondition.front().point == callee.exit, Reason::leaves_region);
  Substitution results;
  for (std::size_t at = 0; at < callee.results.size(); ++at)
    results.set(callee.results[at], command->targets[at]);
  Inference inference{{entering(heap, rule, *command, program)}};
  go_on_beside_frame(heap, rule, {{program.at(point).next, postcondition.front().formula}},
                     {command->targets, callee.allocates}, std::move(results), inference);
  return inference;
}

}  // namespace wp::kernel
