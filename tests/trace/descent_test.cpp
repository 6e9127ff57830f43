#include "trace/descent.hpp"

#include <catch2/catch.hpp>
#include <map>
#include <random>
#include <set>
#include <tuple>

namespace wp::trace {
namespace {

// The naive procedure, which shares nothing with the real one: collect the slopes of every path, and demand
// a strict slope from a measure to itself on each cycle that equals itself done twice.
using NaiveSlopes = std::map<std::pair<std::uint32_t, std::uint32_t>, bool>;
using NaivePath = std::tuple<std::uint32_t, std::uint32_t, NaiveSlopes>;

NaiveSlopes naive(const Edge& edge) {
  NaiveSlopes result;
  for (const Slope& slope : edge.slopes) result[{slope.from, slope.to}] |= slope.strict;
  return result;
}

NaiveSlopes compose(const NaiveSlopes& first, const NaiveSlopes& second) {
  NaiveSlopes result;
  for (const auto& [a, a_strict] : first) {
    for (const auto& [b, b_strict] : second) {
      if (a.second == b.first) result[{a.first, b.second}] |= a_strict || b_strict;
    }
  }
  return result;
}

bool shrinks_in_place(const NaiveSlopes& slopes) {
  return std::ranges::any_of(slopes,
                             [](const auto& s) { return s.second && s.first.first == s.first.second; });
}

bool naively_descends(const Graph& graph) {
  std::set<NaivePath> seen;
  std::vector<NaivePath> todo;
  for (const Edge& edge : graph.edges) todo.emplace_back(edge.source, edge.target, naive(edge));
  while (!todo.empty()) {
    const auto [source, target, slopes] = todo.back();
    todo.pop_back();
    if (!seen.emplace(source, target, slopes).second) continue;
    if (source == target && !shrinks_in_place(slopes) && compose(slopes, slopes) == slopes) return false;
    for (const Edge& edge : graph.edges) {
      if (edge.source == target) todo.emplace_back(source, edge.target, compose(slopes, naive(edge)));
    }
  }
  return true;
}

// The lasso is a path of the graph, and its cycle, taken as a graph of its own, does not descend.
void check_lasso(const Graph& graph, const Lasso& lasso) {
  REQUIRE_FALSE(lasso.cycle.empty());
  const std::uint32_t start = graph.edges.at(lasso.cycle.front()).source;
  std::uint32_t at = lasso.stem.empty() ? start : 0;
  const auto follow = [&](const std::vector<std::uint32_t>& path) {
    for (const std::uint32_t number : path) {
      REQUIRE(graph.edges.at(number).source == at);
      at = graph.edges[number].target;
    }
    REQUIRE(at == start);
  };
  follow(lasso.stem);
  follow(lasso.cycle);
  NaiveSlopes round = naive(graph.edges[lasso.cycle.front()]);
  for (std::size_t i = 1; i < lasso.cycle.size(); ++i)
    round = compose(round, naive(graph.edges[lasso.cycle[i]]));
  Edge loop;
  for (const auto& [ends, strict] : round) loop.slopes.push_back({ends.first, ends.second, strict});
  REQUIRE_FALSE(naively_descends({{graph.measure_counts[start]}, {loop}}));
}

std::optional<Lasso> lasso_of(const Graph& graph) {
  Budget budget;
  std::optional<Lasso> lasso = find_lasso(graph, budget);
  if (lasso) check_lasso(graph, *lasso);
  return lasso;
}

Graph random_graph(std::mt19937& random) {
  const auto below = [&](std::size_t limit) { return static_cast<std::uint32_t>(random() % limit); };
  Graph graph;
  graph.measure_counts.resize(1 + below(4));
  for (std::uint32_t& count : graph.measure_counts) count = below(20) == 0 ? 0 : 1 + below(3);
  const std::uint32_t density = 35 + below(50);
  graph.edges.resize(1 + below(6));
  for (Edge& edge : graph.edges) {
    edge.source = below(graph.measure_counts.size());
    edge.target = below(graph.measure_counts.size());
    for (std::uint32_t from = 0; from < graph.measure_counts[edge.source]; ++from) {
      for (std::uint32_t to = 0; to < graph.measure_counts[edge.target]; ++to) {
        if (below(100) < density) edge.slopes.push_back({from, to, below(2) == 0});
      }
    }
  }
  return graph;
}

// A ring with a chord from each vertex. Edge i shrinks measure i % 3 and lets the later ones grow. `turn`
// moves the measures to other positions at each vertex.
Graph lexicographic_ring(std::uint32_t size, std::uint32_t reach, std::uint32_t turn) {
  Graph graph{std::vector<std::uint32_t>(size, 3), {}};
  for (std::uint32_t i = 0; i < 2 * size; ++i) {
    Edge edge{i / 2, (i / 2 + 1 + (i % 2) * (i * i % reach)) % size, {}};
    for (std::uint32_t level = 0; level <= i % 3; ++level) {
      edge.slopes.push_back(
          {(level + turn * edge.source) % 3, (level + turn * edge.target) % 3, level == i % 3});
    }
    graph.edges.push_back(edge);
  }
  return graph;
}

TEST_CASE("Descent is decided on the classic graphs", "[trace]") {
  struct Row {
    std::string why;
    Graph graph;
    bool descends;
  };
  const Row row = GENERATE(values<Row>({
      {"no vertex", {}, true},
      {"no cycle", {{0, 0}, {{0, 1, {}}}}, true},
      {"a loop with no measure", {{0}, {{0, 0, {}}}}, false},
      {"a level loop", {{1}, {{0, 0, {{0, 0, false}}}}}, false},
      {"a shrinking loop", {{1}, {{0, 0, {{0, 0, true}}}}}, true},
      {"a trace that breaks off", {{2}, {{0, 0, {{0, 1, true}}}}}, false},
      {"two measures that swap", {{2}, {{0, 0, {{0, 1, true}, {1, 0, false}}}}}, true},
      {"lexicographic", {{2}, {{0, 0, {{0, 0, true}}}, {0, 0, {{0, 0, false}, {1, 1, true}}}}}, true},
      {"each loop descends, but not both in turn",
       {{2}, {{0, 0, {{0, 0, true}}}, {0, 0, {{1, 1, true}}}}},
       false},
      {"each simple cycle descends, but not the figure of eight",
       {{2, 1, 1},
        {{0, 1, {{0, 0, true}}}, {1, 0, {{0, 0, false}}}, {0, 2, {{1, 0, true}}}, {2, 0, {{0, 1, false}}}}},
       false},
      {"a flat cycle that vertex 0 does not reach", {{1, 1}, {{1, 1, {{0, 0, false}}}}}, false},
      {"measures in more than one word",
       {{130}, {{0, 0, {{3, 129, false}, {129, 64, true}, {64, 3, false}}}}},
       true},
      {"and with the trace broken",
       {{130}, {{0, 0, {{3, 129, false}, {129, 64, true}, {0, 3, false}}}}},
       false},
  }));
  CAPTURE(row.why);
  CHECK(lasso_of(row.graph).has_value() != row.descends);
}

TEST_CASE("The stem is a shortest way to the cycle", "[trace]") {
  const auto lasso = lasso_of({{0, 0, 0, 0}, {{0, 1, {}}, {1, 2, {}}, {2, 3, {}}, {3, 2, {}}, {0, 3, {}}}});
  REQUIRE(lasso);
  CHECK(lasso->stem == std::vector<std::uint32_t>{4});
  CHECK(lasso->cycle == std::vector<std::uint32_t>{3, 2});
}

TEST_CASE("Descent agrees with the naive procedure on random graphs", "[trace]") {
  std::mt19937 random(GENERATE(1U, 2U));
  constexpr int kGraphs = 2500;
  int descending = 0;
  int only_in_combination = 0;
  for (int round = 0; round < kGraphs; ++round) {
    CAPTURE(round);
    const Graph graph = random_graph(random);
    const std::optional<Lasso> lasso = lasso_of(graph);
    REQUIRE(lasso.has_value() != naively_descends(graph));
    descending += lasso ? 0 : 1;
    only_in_combination += lasso && lasso->cycle.size() > graph.measure_counts.size() ? 1 : 0;
  }
  CHECK(descending > kGraphs / 5);
  CHECK(descending < kGraphs - kGraphs / 5);
  CHECK(only_in_combination > 10);
}

TEST_CASE("Large components take a number of steps that is linear in their size", "[trace]") {
  constexpr std::uint32_t kSize = 5000;
  // Measures in the same positions suit the cheap test. Moved ones need the closure, on a narrow graph.
  Graph graph = GENERATE(lexicographic_ring(kSize, 4999, 0), lexicographic_ring(kSize, 2, 1));
  Budget budget;
  CHECK_FALSE(find_lasso(graph, budget));
  CHECK(budget.steps() < 200 * kSize);
  graph.edges.push_back({7, 6, {}});
  CHECK(lasso_of(graph));
}

TEST_CASE("Components join exactly the vertices that reach each other", "[trace]") {
  const auto component = components({{0, 0, 0, 0}, {{0, 1, {}}, {1, 2, {}}, {2, 1, {}}}});
  CHECK(component[1] == component[2]);
  CHECK(std::set(component.begin(), component.end()) == std::set<std::uint32_t>{0, 1, 2});
  CHECK(components({}).empty());
}

}  // namespace
}  // namespace wp::trace
