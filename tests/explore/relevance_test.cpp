#include "symbolic/relevance.hpp"

#include <catch2/catch.hpp>
#include <set>

#include "explore/explored.hpp"

namespace wp::test {
namespace {

TEST_CASE("Each value bears on the first concern that it can flow to", "[explore]") {
  using symbolic::Concern;
  const Explored subject(
      "fields: next, key, visits; precondition: x->x,_,_; postcondition: total >= 0 * true;"
      "while x.key > limit do x.visits := x.visits + unused; x.key := step; unused := unused + 1; copy := "
      "older;"
      "older := x; checked := checked + 1; assert(checked > 0); total := total + 1 od");
  Budget budget;
  const Program& program = subject.task.program;
  const symbolic::Relevance relevance(subject.task, subject.executor.liveness, budget);
  const auto names = [&](Concern concern) {
    const symbolic::Focus focus = relevance.at(PointId{0}, concern);
    std::set<std::string> found;
    for (const Var var : focus.variables) found.insert(program.variables[var.index()]);
    for (std::size_t slot = 0; slot < program.fields.size(); ++slot) {
      if (!focus.ignored_slots.front()[slot]) found.insert(program.fields[slot].name);
    }
    return found;
  };
  std::set<std::string> expected{"x", "limit", "step", "next", "key"};
  CHECK(names(Concern::course) == expected);
  expected.insert("checked");
  CHECK(names(Concern::checks) == expected);
  expected.insert({"total", "visits", "unused"});
  CHECK(names(Concern::postcondition) == expected);
}

}  // namespace
}  // namespace wp::test
