#include "symbolic/relevance.hpp"

#include <algorithm>

namespace wp::symbolic {
namespace {

// The variables through which a command itself bears on the concern.
std::vector<Var> deciding_variables(const Task& task, const Command& command, Concern concern) {
  using namespace command;
  using Vars = std::vector<Var>;
  const auto only_for = [&](Concern own, const Vars& vars) { return own == concern ? vars : Vars(); };
  return std::visit(
      Overloaded{
          [&](const OneOf<Load, Free> auto& access) { return only_for(Concern::course, {access.base}); },
          [&](const Store& store) {
            return only_for(Concern::course, {store.base, store.value.is_integer() ? kNil : store.value});
          },
          [&](const Branch& branch) {
            const bool checks =
                branch.origin == Branch::Origin::assertion || branch.origin == Branch::Origin::divisor;
            return only_for(checks ? Concern::checks : Concern::course, variables_read(command));
          },
          [&](const OneOf<Call, Return> auto&) { return only_for(Concern::course, variables_read(command)); },
          [&](const Check&) { return only_for(Concern::checks, variables_read(command)); },
          [&](const Exit&) {
            const std::optional<Formula>& postcondition = task.specification.postcondition;
            return only_for(Concern::postcondition, postcondition ? free_variables(*postcondition) : Vars());
          },
          [](const OneOf<Skip, Stop, Fail, Assign, Compute, Havoc, New> auto&) { return Vars(); },
      },
      command);
}

}  // namespace

// Follows values backwards from where they decide something, through the commands that make them.
class Relevance::Tracer {
 public:
  Tracer(const Task& task, Relevance& result)
      : task_(task),
        result_(result),
        before_(task.program.points.size()),
        stores_(task.program.fields.size()) {
    for (std::size_t at = 0; at < before_.size(); ++at) {
      const Point& point = task.program.points[at];
      for (const PointId next : successors(point)) before_[index(next)].push_back(id_at<PointId>(at));
      if (const auto* store = std::get_if<command::Store>(&point.command)) {
        stores_[store->field].emplace_back(id_at<PointId>(at), store->value);
      }
    }
  }

  void trace(Concern concern, Budget& budget) {
    concern_ = concern;
    const Program& program = task_.program;
    const bool reads_cells = concern == Concern::postcondition
                                 ? task_.specification.postcondition.has_value()
                                 : concern == Concern::checks && has_heap_assertion(program);
    for (std::size_t slot = 0; slot < program.fields.size(); ++slot) {
      if (reads_cells || program.fields[slot].sort == Sort::pointer) need_slot(slot);
    }
    for (std::size_t at = 0; at < program.points.size(); ++at) {
      for (const Var var : deciding_variables(task_, program.points[at].command, concern)) {
        pending_.emplace_back(id_at<PointId>(at), var);
      }
    }
    constexpr std::uint64_t kVisitsPerStep = 16;
    for (std::uint64_t visits = 1; !pending_.empty(); ++visits) {
      if (visits % kVisitsPerStep == 0) budget.spend();
      const auto [point, var] = pending_.back();
      pending_.pop_back();
      if (!var.is_nil()) need(point, var);
    }
  }

 private:
  void need(PointId point, Var var) {
    const std::span<const Var> live = result_.liveness_.at(point);
    const auto position = static_cast<std::size_t>(std::ranges::lower_bound(live, var) - live.begin());
    Concern& first = result_.of_variables_[index(point)].at(position);
    if (first != kNothing) return;
    first = concern_;
    for (const PointId earlier : before_[index(point)]) {
      const Command& command = task_.program.at(earlier).command;
      if (std::ranges::count(variables_written(command), var) == 0) {
        pending_.emplace_back(earlier, var);
        continue;
      }
      for (const Var source : variables_read(command)) pending_.emplace_back(earlier, source);
      if (const auto* load = std::get_if<command::Load>(&command)) need_slot(load->field);
    }
  }

  void need_slot(std::size_t slot) {
    if (result_.of_slots_[slot] != kNothing) return;
    result_.of_slots_[slot] = concern_;
    pending_.insert(pending_.end(), stores_[slot].begin(), stores_[slot].end());
  }

  using Values = std::vector<std::pair<PointId, Var>>;  // Each as the point's command finds it.

  const Task& task_;
  Relevance& result_;
  std::vector<std::vector<PointId>> before_;  // By point.
  std::vector<Values> stores_;                // By slot.
  Values pending_;
  Concern concern_ = Concern::course;
};

Relevance::Relevance(const Task& task, const Liveness& liveness, Budget& budget)
    : program_(task.program), liveness_(liveness), of_slots_(task.program.fields.size(), kNothing) {
  for (std::size_t at = 0; at < task.program.points.size(); ++at) {
    of_variables_.emplace_back(liveness.at(id_at<PointId>(at)).size(), kNothing);
  }
  Tracer tracer(task, *this);
  for (const Concern concern : {Concern::course, Concern::checks, Concern::postcondition})
    tracer.trace(concern, budget);
}

Focus Relevance::at(PointId point, Concern concern) const {
  Focus focus;
  const std::span<const Var> live = liveness_.at(point);
  for (std::size_t position = 0; position < live.size(); ++position) {
    if (of_variables_[index(point)][position] <= concern) focus.variables.push_back(live[position]);
  }
  for (const Record& record : program_.records) {
    std::vector<bool>& ignored = focus.ignored_slots.emplace_back();
    for (const std::uint32_t field : record.fields) ignored.push_back(of_slots_[field] > concern);
  }
  return focus;
}

}  // namespace wp::symbolic
