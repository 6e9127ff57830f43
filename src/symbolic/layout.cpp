#include "symbolic/layout.hpp"

namespace wp::symbolic {

Layout::Layout(const Program& program) : program_(program), graph_(program), tests_(program.points.size()) {
  for (std::uint32_t at = 0; at < program.loops.size(); ++at) {
    const Loop& loop = program.loops[at];
    std::size_t point = index(loop.head);
    do {
      tests_[point++] = at;
    } while (point < index(loop.end) && program.points[point].span.begin < loop.span.end);
  }
}

std::optional<std::size_t> Layout::loop_headed_by(PointId point) const {
  const std::optional<std::size_t> loop = loop_tested_at(point);
  return loop && program_.loops[*loop].head == point ? loop : std::nullopt;
}

std::optional<std::size_t> Layout::head_at(PointId point) const {
  const Procedure* procedure = procedure_at(program_, point);
  if (procedure == nullptr || procedure->entry != point) return loop_headed_by(point);
  return program_.loops.size() + static_cast<std::size_t>(procedure - program_.procedures.data());
}

PointId Layout::point_of(std::size_t head) const {
  const std::size_t loops = program_.loops.size();
  return head < loops ? program_.loops[head].head : program_.procedures[head - loops].entry;
}

std::optional<std::size_t> Layout::iteration_begun(PointId from, PointId to) const {
  const std::optional<std::size_t> loop = loop_tested_at(from);
  if (!loop || !contains(program_.loops[*loop], to)) return std::nullopt;
  return to <= from || loop_tested_at(to) != loop ? loop : std::nullopt;
}

// It follows the last test of its condition. Where a constant needs no test, it still spans the point before.
bool Layout::breaks_assumption(PointId point) const {
  if (point == PointId{0} || !std::holds_alternative<command::Stop>(program_.at(point).command)) return false;
  const Point& before = program_.points[index(point) - 1];
  const auto* test = std::get_if<command::Branch>(&before.command);
  return (test != nullptr && test->origin == command::Branch::Origin::assumption) ||
         (!program_.wording && program_.at(point).span.begin < before.span.begin);
}

}  // namespace wp::symbolic
