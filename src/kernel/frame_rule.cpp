// The frame rule: a region of the program runs on a part of the heap, and leaves the rest as it is.
#include <algorithm>
#include <unordered_set>

#include "kernel/rules.hpp"

namespace wp::kernel {
namespace {

struct RegionEffects {
  std::vector<Var> written;
  bool allocates = false;
};

// Of the commands that can run before an outlet of `inner`. The goal's own runs must not end among them.
RegionEffects effects_of(PointId start, const Postcondition& inner, const Postcondition& outer,
                         const Program& program) {
  RegionEffects effects;
  std::unordered_set<PointId> seen{start};
  for (std::vector<PointId> pending{start}; !pending.empty();) {
    const PointId point = pending.back();
    pending.pop_back();
    if (outlet_at(inner, point) != nullptr) continue;
    require(outlet_at(outer, point) == nullptr, Reason::leaves_region);
    const Command& command = program.at(point).command;
    if (const std::optional<Var> target = variable_written(command)) effects.written.push_back(*target);
    effects.allocates = effects.allocates || allocates(command);
    for (const PointId next : successors(program.at(point))) {
      if (seen.insert(next).second) pending.push_back(next);
    }
  }
  sort_unique(effects.written);
  return effects;
}

Premise footprint_of(const Heap& heap, const rule::Local& rule) {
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

}  // namespace

//   A |- p {q: B1 \/ .. \/ Bn}    F[x'/x] * Bi[s][x'/x in s] |- q {Q}, for each outlet q and each i
//   -----------------------------------------------------------------------------------------------  Local
//                                        F * A[s] |- p {Q}
//
// x stands for the variables that the region may write, and s moves no program variable. F keeps the pure
// facts, which speak of values. It cannot say that an address is free, since the region may allocate it.
Inference local(const Heap& heap, const ProgramGoal& goal, const rule::Local& rule, const Proof& proof,
                const Program& program) {
  require(rule.footprint.empty() || rule.footprint.back() < heap.atoms.size(), Reason::missing_atom);
  const Postcondition& inner = proof.postconditions[index(rule.postcondition)];
  const RegionEffects effects =
      effects_of(goal.point, inner, proof.postconditions[index(goal.postcondition)], program);

  Premise frame = unchanged(heap);
  remove_atoms(frame, rule.footprint);
  std::uint32_t existentials = frame.flow.first_fresh;
  for (const auto& [from, to] : rule.substitution.entries()) {
    require(from.kind() != VarKind::program, Reason::live_variable);
    if (to.kind() == VarKind::logical) existentials = std::max(existentials, to.index() + 1);
  }
  std::uint32_t fresh = existentials;
  for (const Outlet& outlet : inner) {
    for (const Heap& disjunct : outlet.formula.value())
      fresh = std::max(fresh, existentials + disjunct.next_index(VarKind::bound));
  }
  Substitution earlier;
  for (const Var var : effects.written) {
    earlier.set(var, Var(VarKind::logical, fresh++, var.sort()));
    frame.flow.overwrites.push_back({var, earlier(var)});
  }
  frame.heap = frame.heap.renamed(std::cref(earlier));
  std::ranges::transform(frame.apart, frame.apart.begin(), std::cref(earlier));
  Substitution images;
  for (const auto& [from, to] : rule.substitution.entries()) images.set(from, earlier(to));

  // A region that allocates nothing ends with no more cells than it began with.
  const Origin origin{effects.allocates ? Origin::Kind::allocated : Origin::Kind::regrouped};
  if (!effects.allocates) frame.flow.groups = {rule.footprint};
  frame.flow.runs_program = outlet_at(inner, goal.point) == nullptr;
  Inference inference;
  inference.premises.push_back(footprint_of(heap, rule));
  for (const Outlet& outlet : inner) {
    frame.point = outlet.point;
    for (const Heap& disjunct : outlet.formula.value())
      extend(inference.premises.emplace_back(frame), opened(disjunct, existentials, images), origin);
  }
  return inference;
}

}  // namespace wp::kernel
