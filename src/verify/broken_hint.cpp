#include "verify/broken_hint.hpp"

#include <algorithm>

#include "refute/refuter.hpp"
#include "support/tuning.hpp"

namespace wp::verify {
namespace {

// The same program, but it may jump to its end whenever it comes to the head, and only so does it end.
// Its postcondition is the hint. The jump takes the head's number, so later points move up by one.
Task ending_at(PointId head, Task task) {
  Program& program = task.program;
  Formula hint = *hint_at(program, head);
  for (Heap& disjunct : hint) disjunct.partial = true;
  task.specification.postcondition = std::move(hint);
  task.property = Property::safety;

  const auto shift = [head](PointId& point) {
    point = point > head ? id_at<PointId>(index(point) + 1) : point;
  };
  for (Point& point : program.points) {
    shift(point.next);
    shift(point.otherwise);
  }
  for (Loop& loop : program.loops) {
    shift(loop.head);
    shift(loop.end);
  }
  program.lines.clear();
  program.points.push_back(program.points.back());
  program.points[program.points.size() - 2].command = command::Stop{};
  const Point jump{command::Branch{command::Choice{}}, id_at<PointId>(program.points.size()),
                   id_at<PointId>(index(head) + 1), program.at(head).span};
  program.points.insert(program.points.begin() + static_cast<std::ptrdiff_t>(index(head)), jump);
  return task;
}

}  // namespace

void look_for_breach(Obstacle& obstacle, const Task& task, smt::Solver& solver, Budget& budget) {
  using Kind = Obstacle::Kind;
  if (obstacle.kind != Kind::hint_on_entry && obstacle.kind != Kind::hint_after_body) return;
  const PointId head = obstacle.point;
  const Task cut = ending_at(head, task);
  const Log silent;
  refute::Refuter refuter(cut, solver, budget, silent);
  refuter.run(tuning::verify::kStepsToBreakHint);
  const std::optional<interpret::Replayed>& run = refuter.fault();
  if (!run || run->points().back() != exit_of(cut.program)) return;
  // The run ends with the point before the head, if there is one, the head, and the exit.
  const std::vector<PointId>& points = run->points();
  const bool has_gone_round = points.size() > 2 && points[points.size() - 3] > head;
  obstacle.kind = has_gone_round ? Kind::hint_after_body : Kind::hint_on_entry;
  obstacle.breach = run->final_state();
}

}  // namespace wp::verify
