#include "program/task.hpp"

#include <algorithm>
#include <utility>

namespace wp {

void for_each_fact(const Task& task, const std::function<void(const Fact&)>& visit) {
  const auto visit_all = [&](const Formula& formula) {
    for (const Heap& heap : formula) std::ranges::for_each(heap.facts, visit);
  };
  for (const Predicate& predicate : task.definitions) visit_all(predicate.rules);
  visit_all(task.specification.precondition);
  visit_all(task.specification.postcondition.value_or(Formula()));
  for (std::size_t at = 0; at < task.program.points.size(); ++at) {
    if (const Formula* hint = hint_at(task.program, id_at<PointId>(at))) visit_all(*hint);
    if (const auto* check = std::get_if<command::Check>(&task.program.points[at].command))
      visit_all(check->formula);
  }
  for (const Procedure& procedure : task.program.procedures) {
    for (const Contract& contract : procedure.contracts) {
      visit_all(contract.precondition);
      visit_all(contract.postcondition);
    }
  }
}

Task within_limits(Task task, RunKind kind) {
  for (Limit& limit : std::exchange(task.program.limits, {})) {
    if (kind == RunKind::endless && !limit.binds_endless_runs) continue;
    Point& point = task.program.points[index(limit.point)];
    point.command = command::Branch{std::move(limit.fact), command::Branch::Origin::assumption};
    point.otherwise = limit.stop;
  }
  return task;
}

bool uses_sequences(const Task& task) {
  bool found = std::ranges::count(task.program.sorts, Sort::sequence) > 0;
  for_each_fact(task, [&](const Fact& fact) { found = found || fact.has_sequence(); });
  return found;
}

}  // namespace wp
