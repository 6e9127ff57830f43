// The variables are followed backwards from their reads until they are written, a word of them at a time. So
// the cost is at most the total size of the answer, however deeply loops nest.
#include "program/liveness.hpp"

#include <algorithm>
#include <bit>
#include <boost/graph/compressed_sparse_row_graph.hpp>
#include <boost/range/iterator_range_core.hpp>
#include <queue>

namespace wp {
namespace {

using Mask = std::uint64_t;
constexpr std::size_t kMaskBits = 64;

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
  for (const Procedure& procedure : program.procedures) {
    if (procedure.is_granted) note(procedure.parameters, index(procedure.entry));
    for (const OfferedMeasure& measure : procedure.measures)
      note(measure.variables(), index(procedure.entry));
  }
  for (const Loop& loop : program.loops) {
    if (loop.invariant) note(free_variables(*loop.invariant), index(loop.head));
    for (const OfferedMeasure& measure : loop.measures) note(measure.variables(), index(loop.head));
  }
  if (const auto& postcondition = task.specification.postcondition) {
    note(free_variables(*postcondition), program.points.size() - 1);
  }
  for (std::size_t point = 0; task.specification.keepers && point < program.points.size(); ++point) {
    if (ends_run(program.points[point].command) && procedure_at(program, id_at<PointId>(point)) == nullptr)
      note(*task.specification.keepers, point);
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
  std::vector<std::vector<Var>> written;
  for (const Point& point : program.points) written.push_back(variables_written(point.command));
  std::vector<Mask> masks(program.points.size());
  for (std::size_t first = 0; first < readers.size(); first += kMaskBits) {
    std::vector<std::size_t> reached;
    std::priority_queue<std::size_t> pending;  // The last point first, so that most are visited once.
    const auto add = [&](std::size_t point, Mask more) {
      if ((more & ~masks[point]) == 0) return;
      if (masks[point] == 0) reached.push_back(point);
      masks[point] |= more;
      pending.push(point);
    };
    for (std::size_t bit = 0; bit < std::min(kMaskBits, readers.size() - first); ++bit) {
      for (const std::size_t point : readers[first + bit]) add(point, Mask{1} << bit);
    }
    while (!pending.empty()) {
      const std::size_t point = pending.top();
      pending.pop();
      for (const std::size_t before : boost::make_iterator_range(adjacent_vertices(point, flow))) {
        Mask killed = 0;
        for (const Var var : written[before]) {
          if (const std::size_t bit = var.index() - first; bit < kMaskBits) killed |= Mask{1} << bit;
        }
        add(before, masks[point] & ~killed);
      }
    }
    for (const std::size_t point : reached) {
      for (Mask& mask = masks[point]; mask != 0; mask &= mask - 1)
        live_[point].push_back(program.variable(first + static_cast<std::size_t>(std::countr_zero(mask))));
    }
    budget.spend(1 + reached.size() / 8);
  }
}

bool Liveness::is_live(PointId point, Var var) const { return std::ranges::binary_search(at(point), var); }

}  // namespace wp
