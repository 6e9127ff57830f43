#include "kernel/tracking.hpp"

#include <algorithm>
#include <ranges>

#include "kernel/reach.hpp"
#include "kernel/rules.hpp"

namespace wp::kernel {
namespace {

using Vars = Reach::Vars;

// What the frames around a goal give and need, in terms of the parameters of its postcondition.
struct Surroundings {
  Vars held;             // They lead to these values, whatever the goal's code does.
  Vars needed;           // All their cells are reached if these values are,
  bool is_lost = false;  // unless this is set.
  auto operator<=>(const Surroundings&) const = default;
};

struct Visit {
  NodeId node{};
  Surroundings around;
  bool is_intact = false;  // It is already known that no cell is lost.
  auto operator<=>(const Visit&) const = default;
};

// A temporary holds nothing once it has been read.
bool may_drop_pointer(const Command& command, const Program& program) {
  const auto is_temporary = [&](Var var) {
    return !var.is_nil() && !var.is_integer() && program.temporary[var.index()];
  };
  if (std::ranges::any_of(variables_read(command), is_temporary)) return true;
  if (const auto* store = std::get_if<command::Store>(&command)) return !store->value.is_integer();
  return std::holds_alternative<command::Free>(command) ||
         !std::ranges::all_of(variables_written(command), &Var::is_integer);
}

class Tracker {
 public:
  Tracker(const Task& task, const Proof& proof, const Liveness& liveness, Budget& budget)
      : task_(task), proof_(proof), liveness_(liveness), reach_(proof.definitions, budget) {}

  std::optional<NodeId> run() {
    for (schedule({}); !pending_.empty();) {
      const Visit visit = std::move(pending_.back());
      pending_.pop_back();
      if (!follow(visit)) return visit.node;
    }
    return std::nullopt;
  }

 private:
  void schedule(const Visit& visit) {
    if (point_of(proof_.at(visit.node).goal) && seen_.insert(visit).second) pending_.push_back(visit);
  }

  Vars live_at(PointId point) const { return {liveness_.at(point).begin(), liveness_.at(point).end()}; }

  bool reaches_all(Vars roots, const Heap& heap, const Surroundings& around) {
    roots.insert(around.held.begin(), around.held.end());
    const Reach::Result reached = reach_.from(roots, heap);
    return !around.is_lost && reached.covers && std::ranges::includes(reached.values, around.needed);
  }

  bool follow(const Visit& visit) {
    const Node& node = proof_.at(visit.node);
    const auto goal = std::get<ProgramGoal>(node.goal);
    const Command& command = task_.program.at(goal.point).command;
    const bool executes = std::holds_alternative<rule::Execute>(node.rule);
    if (executes && outlet_at(proof_.postconditions[index(goal.postcondition)], goal.point) != nullptr) {
      const std::vector<Var>& keepers = task_.specification.keepers.value();
      return goal.postcondition != kOwnPostcondition ||
             reaches_all({keepers.begin(), keepers.end()}, node.heap, visit.around);
    }
    const bool is_intact = visit.is_intact || reaches_all(live_at(goal.point), node.heap, visit.around);
    const Procedure* procedure = procedure_at(task_.program, goal.point);
    if (procedure != nullptr && procedure->is_granted && !procedure->is_assumed) return false;
    if (std::holds_alternative<rule::Backlink>(node.rule) || (executes && ends_run(command))) {
      if (!is_intact) return false;
    }

    const rule::Local* framing = std::get_if<rule::Call>(&node.rule);
    if (framing == nullptr) framing = std::get_if<rule::Local>(&node.rule);
    if (framing != nullptr) schedule({node.premises.front(), surroundings(visit, *framing), is_intact});
    const bool stays_intact =
        is_intact && framing == nullptr && !(executes && may_drop_pointer(command, task_.program));
    for (const NodeId premise : std::span(node.premises).subspan(framing != nullptr ? 1 : 0))
      schedule({premise, visit.around, stays_intact});
    return true;
  }

  // The variables that keep their values while the region or the callee runs.
  Vars steady_variables(const Node& node, const rule::Local& rule) const {
    const auto goal = std::get<ProgramGoal>(node.goal);
    const Point& point = task_.program.at(goal.point);
    Vars steady = live_at(goal.point);
    const bool is_call = std::holds_alternative<rule::Call>(node.rule);
    for (const Var var :
         is_call ? variables_written(point.command) : written_by_region(goal, rule, proof_, task_.program))
      steady.erase(var);
    // One that only carries an argument is none of the user's.
    std::erase_if(steady, [&](Var var) {
      return is_call && task_.program.temporary[var.index()] && !liveness_.is_live(point.next, var);
    });
    return steady;
  }

  Surroundings surroundings(const Visit& visit, const rule::Local& rule) {
    const Node& node = proof_.at(visit.node);
    Heap frame = node.heap;
    for (const AtomIndex atom : std::views::reverse(rule.footprint))
      frame.atoms.erase(frame.atoms.begin() + atom);
    Vars roots = steady_variables(node, rule);
    roots.insert(visit.around.held.begin(), visit.around.held.end());
    const Vars held = reach_.from(roots, frame).values;

    Surroundings inner;
    for (const Outlet& outlet : proof_.postconditions[index(rule.postcondition)]) {
      for (const Var var : free_variables(outlet.formula.value())) {
        if (var.kind() == VarKind::parameter && !var.is_integer())
          (held.contains(rule.substitution(var)) ? inner.held : inner.needed).insert(var);
      }
    }
    const auto suffices = [&](const Vars& needed) {
      Vars all = roots;
      for (const Var var : needed) all.insert(rule.substitution(var));
      return reaches_all(std::move(all), frame, visit.around);
    };
    inner.is_lost = !suffices(inner.needed);
    for (const Var var : Vars(inner.needed)) {
      inner.needed.erase(var);
      if (!suffices(inner.needed)) inner.needed.insert(var);
    }
    return inner;
  }

  const Task& task_;
  const Proof& proof_;
  const Liveness& liveness_;
  Reach reach_;
  std::set<Visit> seen_;
  std::vector<Visit> pending_;
};

}  // namespace

std::optional<NodeId> find_loss(const Task& task, const Proof& proof, const Liveness& liveness,
                                Budget& budget) {
  return Tracker(task, proof, liveness, budget).run();
}

}  // namespace wp::kernel
