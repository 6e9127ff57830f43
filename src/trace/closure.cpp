#include "trace/closure.hpp"

#include <algorithm>
#include <deque>
#include <map>
#include <set>

#include "trace/slopes.hpp"

namespace wp::trace {
namespace {

struct Path {
  Slopes slopes;
  std::uint32_t edge = 0;  // The path is this edge, or else `first` followed by `second`.
  const Path* first = nullptr;
  const Path* second = nullptr;
};

// Paths with the same ends, of which none has all the slopes of another.
using Weakest = std::vector<const Path*>;

struct Vertex {
  Weakest loops;
  std::map<std::uint32_t, Weakest> paths_to;  // Other vertices only.
  std::set<std::uint32_t> sources;

  std::size_t cost() const { return sources.size() * paths_to.size(); }
};

// Removes one vertex after another, and lets paths stand for the ways through it. Every cycle is tested at
// the last of its vertices to go, where it is a sequence of loops.
class Closure {
 public:
  Closure(const Graph& graph, std::span<const std::uint32_t> edges, Budget& budget) : budget_(&budget) {
    for (const std::uint32_t number : edges) {
      const Edge& edge = graph.edges[number];
      Slopes slopes(graph.measure_counts[edge.source], graph.measure_counts[edge.target], edge.slopes);
      keep(between(edge.source, edge.target), {std::move(slopes), number});
    }
  }

  // Vertices with few neighbours go first, so that a structured program costs linear time.
  const Path* flat_cycle() {
    std::set<std::pair<std::size_t, std::uint32_t>> queue;
    for (const auto& [number, vertex] : vertices_) queue.emplace(vertex.cost(), number);
    while (!queue.empty()) {
      const auto [cost, number] = queue.extract(queue.begin()).value();
      Vertex& vertex = vertices_[number];
      if (vertex.cost() > cost) {
        queue.emplace(vertex.cost(), number);
        continue;
      }
      if (const Path* cycle = close_loops(vertex)) return cycle;
      remove(number);
    }
    return nullptr;
  }

 private:
  Weakest& between(std::uint32_t source, std::uint32_t target) {
    if (source == target) return vertices_[source].loops;
    vertices_[target].sources.insert(source);
    return vertices_[source].paths_to[target];
  }

  // Whether the path is new, in that no path of the set is as weak.
  bool keep(Weakest& set, Path path) {
    budget_->spend(1 + set.size() / 32);
    if (std::ranges::any_of(set, [&](const Path* old) { return old->slopes.within(path.slopes); }))
      return false;
    std::erase_if(set, [&](const Path* old) { return path.slopes.within(old->slopes); });
    set.push_back(&paths_.emplace_back(std::move(path)));
    return true;
  }

  Path join(const Path* first, const Path* second) {
    return {first->slopes.then(second->slopes, *budget_), 0, first, second};
  }

  // Makes the loops closed under composition, unless it meets one that does not descend.
  const Path* close_loops(Vertex& vertex) {
    const Weakest generators = vertex.loops;
    for (std::deque fresh(generators.begin(), generators.end()); !fresh.empty(); fresh.pop_front()) {
      const Path* loop = fresh.front();
      if (std::ranges::find(vertex.loops, loop) == vertex.loops.end()) continue;  // A weaker one is to come.
      if (!loop->slopes.descends(*budget_)) return loop;
      for (const Path* next : generators) {
        if (keep(vertex.loops, join(loop, next))) fresh.push_back(vertex.loops.back());
      }
    }
    return nullptr;
  }

  void join_all(const Weakest& firsts, const Weakest& seconds, Weakest& results) {
    for (const Path* first : firsts) {
      for (const Path* second : seconds) keep(results, join(first, second));
    }
  }

  void remove(std::uint32_t number) {
    const Vertex vertex = std::move(vertices_.extract(number).mapped());
    for (const auto& [target, exits] : vertex.paths_to) vertices_[target].sources.erase(number);
    for (const std::uint32_t source : vertex.sources) {
      const Weakest entries = std::move(vertices_[source].paths_to.extract(number).mapped());
      Weakest arrivals = entries;
      join_all(entries, vertex.loops, arrivals);
      for (const auto& [target, exits] : vertex.paths_to) join_all(arrivals, exits, between(source, target));
    }
  }

  Budget* budget_;
  std::deque<Path> paths_;  // A deque keeps pointers to them valid.
  std::map<std::uint32_t, Vertex> vertices_;
};

}  // namespace

std::optional<std::vector<std::uint32_t>> find_flat_cycle(const Graph& graph,
                                                          std::span<const std::uint32_t> edges,
                                                          Budget& budget) {
  Closure closure(graph, edges, budget);
  const Path* cycle = closure.flat_cycle();
  if (cycle == nullptr) return std::nullopt;
  std::vector<std::uint32_t> steps;
  for (std::vector<const Path*> rest{cycle}; !rest.empty(); budget.spend()) {
    const Path* path = rest.back();
    rest.pop_back();
    if (path->first == nullptr) {
      steps.push_back(path->edge);
    } else {
      rest.insert(rest.end(), {path->second, path->first});
    }
  }
  return steps;
}

}  // namespace wp::trace
