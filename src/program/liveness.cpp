// Each variable is followed backwards from its reads until it is written, so the cost is the total size of
// the answer, however deeply loops nest.
#include "program/liveness.hpp"

#include <algorithm>
#include <boost/graph/compressed_sparse_row_graph.hpp>
#include <boost/range/iterator_range_core.hpp>

namespace wp {
namespace {

using ReversedFlow = boost::compressed_sparse_row_graph<boost::directedS>;

ReversedFlow reversed_flow(const Program& program) {
  std::vector<std::pair<std::size_t, std::size_t>> edges;
  for (std::size_t point = 0; point < program.points.size(); ++point) {
    for (const PointId next : successors(program.points[point])) edges.emplace_back(index(next), point);
  }
  return {boost::edges_are_unsorted_multi_pass, edges.begin(), edges.end(), program.points.size()};
}

// The variable that a command feeds, if it does nothing else.
std::optional<Var> sole_target(const Command& command) {
  return only_assigns(command) ? variable_written(command) : std::nullopt;
}

// Whether some test, cell or formula may depend on each variable, given the points that read it.
std::vector<bool> influential(const Program& program, const std::vector<std::vector<std::size_t>>& readers) {
  std::vector<bool> matters(readers.size());
  std::vector<std::vector<std::size_t>> sources(readers.size());
  std::vector<std::size_t> pending;
  for (std::size_t var = 0; var < readers.size(); ++var) {
    for (const std::size_t point : readers[var]) {
      const std::optional<Var> target = sole_target(program.points[point].command);
      (target ? sources[target->index()] : pending).push_back(var);
    }
  }
  while (!pending.empty()) {
    const std::size_t var = pending.back();
    pending.pop_back();
    if (!matters[var]) pending.insert(pending.end(), sources[var].begin(), sources[var].end());
    matters[var] = true;
  }
  return matters;
}

// The points that read each variable.
std::vector<std::vector<std::size_t>> readers_of(const Task& task, Liveness::IdleReads idle_reads) {
  const Program& program = task.program;
  std::vector<std::vector<std::size_t>> readers(program.variables.size());
  const auto note = [&](const std::vector<Var>& read, std::size_t point) {
    for (const Var var : read) readers[var.index()].push_back(point);
  };
  for (std::size_t point = 0; point < program.points.size(); ++point) {
    note(variables_read(program.points[point].command), point);
  }
  for (const Loop& loop : program.loops) {
    if (loop.invariant) note(free_variables(*loop.invariant), index(loop.head));
  }
  if (const auto& postcondition = task.specification.postcondition) {
    note(free_variables(*postcondition), program.points.size() - 1);
  }
  if (idle_reads == Liveness::IdleReads::count) return readers;
  const std::vector<bool> matters = influential(program, readers);
  for (std::vector<std::size_t>& points : readers) {
    std::erase_if(points, [&](std::size_t point) {
      const std::optional<Var> target = sole_target(program.points[point].command);
      return target && !matters[target->index()];
    });
  }
  return readers;
}

}  // namespace

Liveness::Liveness(const Task& task, Budget& budget, IdleReads idle_reads)
    : live_(task.program.points.size()) {
  const Program& program = task.program;
  const ReversedFlow flow = reversed_flow(program);
  std::vector<std::vector<std::size_t>> readers = readers_of(task, idle_reads);
  std::vector<Var> written;
  for (const Point& point : program.points) written.push_back(variable_written(point.command).value_or(kNil));
  for (std::size_t position = 0; position < readers.size(); ++position) {
    const Var var = program.variable(position);
    std::vector<std::size_t>& pending = readers[position];
    std::uint64_t visits = 0;
    for (; !pending.empty(); ++visits) {
      const std::size_t point = pending.back();
      pending.pop_back();
      if (!live_[point].empty() && live_[point].back() == var) continue;
      live_[point].push_back(var);
      for (const std::size_t before : boost::make_iterator_range(adjacent_vertices(point, flow))) {
        if (written[before] != var) pending.push_back(before);
      }
    }
    constexpr std::uint64_t kVisitsPerStep = 32;
    budget.spend(1 + visits / kVisitsPerStep);
  }
}

bool Liveness::is_live(PointId point, Var var) const { return std::ranges::binary_search(at(point), var); }

}  // namespace wp
