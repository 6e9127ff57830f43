#include "program/flow_graph.hpp"

#include <catch2/catch.hpp>
#include <random>

#include "syntax/module.hpp"

namespace wp {
namespace {

// The order, with each cycle in parentheses, a bar after each block, and a star at each join.
std::string picture_of(const Program& program) {
  const FlowGraph graph(program);
  std::string text;
  for (const PointId point : graph.order()) {
    if (graph.cycle_at(point) != nullptr) text += "(";
    text += std::to_string(index(point)) + (graph.is_join(point) ? "*" : "");
    const FlowGraph::Rank next = graph.rank(point) + 1;
    text.append(static_cast<std::size_t>(std::ranges::count(graph.cycles(), next, &FlowGraph::Range::end)),
                ')');
    text += std::ranges::count(graph.blocks(), next, &FlowGraph::Range::end) > 0 ? " | " : " ";
  }
  return text.substr(0, text.size() - 1);
}

TEST_CASE("Cycles, joins and blocks are read off the edges", "[flow]") {
  const auto [text, expected] = GENERATE(table<std::string, std::string>({
      {"skip; skip", "0 | 1 | 2"},
      {"if * then skip fi; skip", "0 1 | 2* | 3"},
      {"while * do while * do skip od; skip od", "(0 (1 2) 3) | 4"},
      {"while * do if * then skip; break fi; skip od; skip", "(0 1 4) 2 3 | 5* | 6"},
      {"while * do break od; skip", "0 1 | 2* | 3"},
      {"if * then return fi; skip", "0 1 | 2 | 3*"},
      {"assert(n > 0); stop; skip", "0 1 | 2 |"},
      {"while * do od", "(0) | 1"},
  }));
  CAPTURE(text);
  CHECK(picture_of(syntax::parse_task("precondition: emp; " + text).program) == expected);
}

TEST_CASE("In any graph an edge leads forward, or to the head of a cycle around it", "[flow]") {
  std::mt19937 dice(1);
  for (int round = 0; round < 500; ++round) {
    Program program;
    const std::size_t size = 2 + dice() % 12;
    for (std::size_t i = 0; i + 1 < size; ++i) {
      program.points.push_back({dice() % 2 == 0 ? Command(command::Skip{}) : command::Branch{},
                                id_at<PointId>(dice() % size), id_at<PointId>(dice() % size)});
    }
    program.points.push_back({command::Exit{}});
    CAPTURE(round, picture_of(program));
    const FlowGraph graph(program);
    std::size_t in_blocks = 0;
    for (const FlowGraph::Range block : graph.blocks()) {
      for (const PointId point : graph.points(block)) {
        ++in_blocks;
        for (const PointId next : successors(program.at(point))) {
          const FlowGraph::Range* cycle = graph.cycle_at(next);
          REQUIRE((graph.rank(next) > graph.rank(point) || (cycle && cycle->contains(graph.rank(point)))));
          REQUIRE(
              (block.contains(graph.rank(next)) || graph.rank(next) == block.end || index(next) == size - 1));
        }
      }
    }
    REQUIRE(in_blocks + (graph.rank(id_at<PointId>(size - 1)) == FlowGraph::kUnreachable ? 0 : 1) ==
            graph.order().size());
  }
}

}  // namespace
}  // namespace wp
