#include "verify/broken_hint.hpp"

#include <algorithm>

#include "refute/refuter.hpp"
#include "support/tuning.hpp"

namespace wp::verify {
namespace {

// The same program, with no postcondition, but with the hint as a heap assertion just before the head.
// The assertion takes the head's number, so later points move up by one.
Task asserting_hint(PointId head, Task task) {
  Program& program = task.program;
  command::Check check{*hint_at(program, head), {}};
  for (Heap& disjunct : check.formula) disjunct.partial = true;
  task.specification.postcondition.reset();
  task.property = Property::safety;

  const auto shift = [head](PointId& one, PointId& other) {
    for (PointId* point : {&one, &other}) *point = *point > head ? id_at<PointId>(index(*point) + 1) : *point;
  };
  for (Point& point : program.points) shift(point.next, point.otherwise);
  for (Loop& loop : program.loops) shift(loop.head, loop.end);
  for (Procedure& procedure : program.procedures) shift(procedure.entry, procedure.exit);
  program.lines.clear();
  const Point assertion{std::move(check), id_at<PointId>(index(head) + 1), {}, program.at(head).span};
  program.points.insert(program.points.begin() + static_cast<std::ptrdiff_t>(index(head)), assertion);
  return task;
}

// Whether the run came to its last point from a later one of the same procedure.
bool has_gone_round(const Program& program, std::span<const PointId> points) {
  std::size_t calls_around = 0;
  for (std::size_t at = points.size() - 1; at-- > 0;) {
    const Command& command = program.at(points[at]).command;
    if (std::holds_alternative<command::Return>(command)) ++calls_around;
    if (std::holds_alternative<command::Call>(command) && calls_around > 0) --calls_around;
    if (calls_around == 0) return points[at] > points.back();
  }
  return false;
}

}  // namespace

void look_for_breach(Obstacle& obstacle, const Task& task, smt::Solver& solver, Budget& budget) {
  using Kind = Obstacle::Kind;
  if (obstacle.kind != Kind::hint_on_entry && obstacle.kind != Kind::hint_after_body) return;
  const PointId head = obstacle.point;
  const Task cut = asserting_hint(head, task);
  const Log silent;
  refute::Refuter refuter(cut, solver, budget, silent);
  refuter.run(tuning::verify::kStepsToBreakHint);
  const std::optional<interpret::Replayed>& run = refuter.fault();
  if (!run || run->points().back() != head) return;
  obstacle.kind = has_gone_round(cut.program, run->points()) ? Kind::hint_after_body : Kind::hint_on_entry;
  obstacle.breach = run->final_state();
}

}  // namespace wp::verify
