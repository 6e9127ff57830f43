#include "render/loops/ranking.hpp"

#include <algorithm>
#include <set>

namespace wp::render {
namespace {

bool keeps(const kernel::Passage& passage, std::uint32_t measure, bool strictly) {
  return std::ranges::any_of(passage.slopes, [&](const trace::Slope& slope) {
    return slope.from == measure && slope.to == measure && (slope.strict || !strictly);
  });
}

}  // namespace

Rankings::Rankings(const kernel::Theorem& theorem) : proof_(&theorem.proof()) {
  for (const kernel::Passage& passage : theorem.passages()) {
    std::set<PointId> points;
    for (const kernel::NodeId node : passage.nodes) {
      if (const std::optional<PointId> point = kernel::point_of(proof_->at(node).goal)) points.insert(*point);
    }
    if (!points.empty()) by_first_point_.emplace(*points.begin(), Stretch{&passage, *points.rbegin()});
  }
}

// Those whose lowest point is from `first` up to `end`, and whose highest is below `limit`.
void Rankings::add_within(PointId first, PointId end, PointId limit, Passages& passages) const {
  const auto stop = by_first_point_.lower_bound(end);
  for (auto entry = by_first_point_.lower_bound(first); entry != stop; ++entry) {
    if (entry->second.last < limit) passages.push_back(entry->second.passage);
  }
}

std::vector<Ranking> Rankings::through(PointId head, const Passages& passages) const {
  std::vector<Ranking> rankings;
  for (Passages& group : cycles_through(head, passages))
    rankings.push_back(ranking_of(head, std::move(group)));
  return rankings;
}

std::vector<Ranking> Rankings::of(const Loop& loop) const {
  Passages within;
  add_within(loop.head, loop.end, loop.end, within);
  return through(loop.head, within);
}

std::vector<Ranking> Rankings::of(const Procedure& procedure, const Program& program) const {
  Passages within;
  for (const Procedure& other : program.procedures) {
    if (other.circle == procedure.circle) add_within(other.entry, other.exit, exit_of(program), within);
  }
  return through(procedure.entry, within);
}

bool Rankings::stands_at(kernel::NodeId node, PointId point) const {
  return kernel::point_of(proof_->at(node).goal) == point;
}

// The passages that lie on cycles, by strongly connected component, for the components that visit the head.
std::vector<Rankings::Passages> Rankings::cycles_through(PointId head, const Passages& passages) const {
  std::map<kernel::NodeId, std::uint32_t> vertices;
  const auto vertex = [&](kernel::NodeId node) {
    return vertices.emplace(node, vertices.size()).first->second;
  };
  trace::Graph graph;
  for (const kernel::Passage* passage : passages) {
    graph.edges.push_back({vertex(passage->nodes.front()), vertex(passage->nodes.back()), {}});
  }
  graph.measure_counts.resize(vertices.size());
  const std::vector<std::uint32_t> component = trace::components(graph);
  std::map<std::uint32_t, Passages> groups;
  for (std::size_t edge = 0; edge < passages.size(); ++edge) {
    const std::uint32_t source = component[graph.edges[edge].source];
    if (source == component[graph.edges[edge].target]) groups[source].push_back(passages[edge]);
  }
  const auto visits_head = [&](const kernel::Passage* passage) {
    return std::ranges::any_of(passage->nodes, [&](kernel::NodeId node) { return stands_at(node, head); });
  };
  std::vector<Passages> cycles;
  for (auto& entry : groups) {
    if (std::ranges::any_of(entry.second, visits_head)) cycles.push_back(std::move(entry.second));
  }
  return cycles;
}

// The passages that still need a reason once this measure is counted: all of them, if it may grow.
Rankings::Passages Rankings::left_after(std::uint32_t measure, PointId head, const Passages& passages) const {
  Passages level;
  for (const kernel::Passage* passage : passages) {
    if (!keeps(*passage, measure, false)) return passages;
    if (!keeps(*passage, measure, true)) level.push_back(passage);
  }
  Passages left;
  for (const Passages& group : cycles_through(head, level))
    left.insert(left.end(), group.begin(), group.end());
  return left;
}

// With no measure given, every one that falls somewhere. Companions at the head speak for the rest.
Rank Rankings::rank_of(std::optional<std::uint32_t> measure, PointId head, const Passages& passages) const {
  std::set<Rank::Place> places;
  for (const kernel::Passage* passage : passages) {
    if (measure) places.insert({passage->nodes.front(), *measure});
    for (const trace::Slope& slope : passage->slopes) {
      if (!measure && slope.strict) places.insert({passage->nodes.front(), slope.from});
    }
  }
  const auto is_elsewhere = [&](const Rank::Place& place) { return !stands_at(place.companion, head); };
  if (!std::ranges::all_of(places, is_elsewhere)) std::erase_if(places, is_elsewhere);
  return {{places.begin(), places.end()}, measure.has_value()};
}

Ranking Rankings::ranking_of(PointId head, Passages passages) const {
  Ranking ranking;
  while (!passages.empty()) {
    std::optional<std::uint32_t> best;
    Passages fewest = passages;
    const std::size_t count = proof_->at(passages.front()->nodes.front()).measures.size();
    for (std::uint32_t measure = 0; measure < count; ++measure) {
      if (Passages left = left_after(measure, head, passages); left.size() < fewest.size()) {
        best = measure;
        fewest = std::move(left);
      }
    }
    ranking.push_back(rank_of(best, head, passages));
    passages = best ? std::move(fewest) : Passages();
  }
  return ranking;
}

}  // namespace wp::render
