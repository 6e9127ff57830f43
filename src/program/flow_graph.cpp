#include "program/flow_graph.hpp"

#include <algorithm>
#include <boost/graph/compressed_sparse_row_graph.hpp>
#include <boost/graph/strong_components.hpp>
#include <queue>
#include <utility>

namespace wp {
namespace {

using Arc = std::pair<std::uint32_t, std::uint32_t>;

std::vector<PointId> reachable_points(const Program& program, PointId entry) {
  std::vector<bool> seen(program.points.size());
  std::vector<PointId> found{entry};
  seen[index(entry)] = true;
  for (std::size_t i = 0; i < found.size(); ++i) {
    for (const PointId next : successors(program.at(found[i]))) {
      if (!seen[index(next)]) found.push_back(next);
      seen[index(next)] = true;
    }
  }
  std::ranges::sort(found);
  return found;
}

// A strongly connected component.
struct Knot {
  std::vector<PointId> points;  // Sorted.
  PointId entry{};              // The lowest with an edge from elsewhere.
  bool is_cycle = false;
};

// Of the graph on these sorted points, without the edges into `cut`. Every edge leads to a later knot.
std::vector<Knot> knots_of(const Program& program, const std::vector<PointId>& points, PointId entry,
                           std::optional<PointId> cut) {
  std::vector<Arc> arcs;
  for (std::uint32_t from = 0; from < points.size(); ++from) {
    for (const PointId next : successors(program.at(points[from]))) {
      const auto place = std::ranges::lower_bound(points, next);
      if (place != points.end() && *place == next && next != cut)
        arcs.emplace_back(from, static_cast<std::uint32_t>(place - points.begin()));
    }
  }
  const boost::compressed_sparse_row_graph<> graph(boost::edges_are_sorted, arcs.begin(), arcs.end(),
                                                   points.size());
  std::vector<std::uint32_t> number(points.size());
  std::vector<Knot> knots(boost::strong_components(
      graph, boost::make_iterator_property_map(number.begin(), get(boost::vertex_index, graph))));
  std::vector<std::vector<std::uint32_t>> later(knots.size());
  std::vector<std::uint32_t> waits_for(knots.size());
  std::uint32_t first = 0;
  for (std::size_t i = 0; i < points.size(); ++i) {
    knots[number[i]].points.push_back(points[i]);
    if (points[i] == entry) first = number[i];
  }
  knots[first].entry = entry;
  for (const auto& [from, to] : arcs) {
    Knot& knot = knots[number[to]];
    knot.is_cycle = knot.is_cycle || number[from] == number[to];
    if (number[from] == number[to]) continue;
    later[number[from]].push_back(number[to]);
    if (waits_for[number[to]]++ == 0 || points[to] < knot.entry) knot.entry = points[to];
  }
  std::vector<Knot> sorted;
  using Ready = std::pair<PointId, std::uint32_t>;
  std::priority_queue<Ready, std::vector<Ready>, std::greater<>> ready;
  for (ready.emplace(entry, first); !ready.empty();) {
    const std::uint32_t at = ready.top().second;
    ready.pop();
    sorted.push_back(std::move(knots[at]));
    for (const std::uint32_t next : later[at]) {
      if (--waits_for[next] == 0) ready.emplace(knots[next].entry, next);
    }
  }
  return sorted;
}

}  // namespace

FlowGraph::FlowGraph(const Program& program) : places_(program.points.size()) {
  add_routine(program, PointId{0});
  for (const Procedure& procedure : program.procedures) add_routine(program, procedure.entry);
}

void FlowGraph::add_routine(const Program& program, PointId entry) {
  const auto begin = static_cast<Rank>(order_.size());
  arrange(program, reachable_points(program, entry), entry, kNoCycle);
  const Range range{begin, static_cast<Rank>(order_.size())};
  for (const PointId point : points(range)) {
    for (const PointId next : successors(program.at(point))) {
      if (rank(next) > rank(point)) ++places_[index(next)].forward_edges;
    }
  }
  routines_.emplace(entry, Routine{range, cut_into_blocks(program, range)});
}

// It recurses once for each level of nested cycles.
void FlowGraph::arrange(const Program& program, const std::vector<PointId>& points, PointId entry,
                        std::uint32_t cycle) {
  for (const Knot& knot :
       knots_of(program, points, entry, cycle == kNoCycle ? std::nullopt : std::optional(entry))) {
    const auto here = static_cast<Rank>(order_.size());
    if (knot.is_cycle) {
      cycles_.push_back({here, here + static_cast<Rank>(knot.points.size())});
      arrange(program, knot.points, knot.entry, static_cast<std::uint32_t>(cycles_.size() - 1));
    } else {
      places_[index(knot.entry)] = {here, cycle};
      order_.push_back(knot.entry);
    }
  }
}

std::vector<FlowGraph::Range> FlowGraph::cut_into_blocks(const Program& program, Range range) const {
  const auto is_exit = [exit = exit_of(program, order_[range.begin])](PointId point) {
    return point == exit;
  };
  std::vector<Range> blocks;
  Rank begin = range.begin;
  Rank reach = 0;  // No block can start before it.
  for (Rank at = begin; at < range.end && !is_exit(order_[at]); ++at) {
    if (const Range* cycle = cycle_at(order_[at])) reach = std::max(reach, cycle->end);
    for (const PointId next : successors(program.at(order_[at]))) {
      if (!is_exit(next)) reach = std::max(reach, rank(next));
    }
    if (reach <= at + 1) blocks.push_back({std::exchange(begin, at + 1), at + 1});
  }
  return blocks;
}

const FlowGraph::Range* FlowGraph::cycle_around(PointId point) const {
  const std::uint32_t cycle = places_[index(point)].cycle;
  return cycle == kNoCycle ? nullptr : &cycles_[cycle];
}

const FlowGraph::Range* FlowGraph::cycle_at(PointId head) const {
  const Range* cycle = cycle_around(head);
  return cycle != nullptr && cycle->begin == rank(head) ? cycle : nullptr;
}

}  // namespace wp
