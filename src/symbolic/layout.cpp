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

// Unlike a `stop`, it spans the point before it, which is the end of its condition.
bool Layout::breaks_assumption(PointId point) const {
  return point != PointId{0} && std::holds_alternative<command::Stop>(program_.at(point).command) &&
         program_.at(point).span.begin < program_.points[index(point) - 1].span.begin;
}

}  // namespace wp::symbolic
