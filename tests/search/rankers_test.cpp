// The two rankers, each alone, on the cycles of a proof of safety.
#include <catch2/catch.hpp>

#include "logic/print.hpp"
#include "search/attempts.hpp"
#include "search/cell_ranking.hpp"
#include "search/value_ranking.hpp"

namespace wp::search {
namespace {

// The program has one loop.
struct Cycles : Attempts {
  explicit Cycles(const std::string& text) : Attempts(text, Property::safety) {
    std::vector<const kernel::Route*> all;
    for (const kernel::Route& route : routes) {
      if (kernel::point_of(proof.at(route.node_before(0)).goal)) all.push_back(&route);
    }
    component = components_of(all).at(0);
  }
  ValueRanker values() { return {proof, component, budget}; }
  std::string term_of(const std::optional<Ranking>& ranking) const {
    if (!ranking) return "none";
    return to_string(std::get<kernel::measure::Value>(ranking->measures.front()).term,
                     standard_names(task.program.variables));
  }

  const kernel::Proof& proof = theorem.value().proof();
  Liveness liveness{task, budget, Liveness::IdleReads::ignore};
  kernel::Flows flows = kernel::flows_of(task, proof, liveness, budget);
  std::vector<kernel::Route> routes = routes_of(proof, flows, budget);
  Component component;
};

TEST_CASE("Cells rank a loop exactly when it uses them up", "[search][ranking]") {
  const auto [body, is_ranked] = GENERATE(table<std::string, bool>({
      {"x := x.next", true},
      {"t := x.next; x := y; y := t", true},
      {"t := x; x := y; y := t", false},
      {"t := new(); t.next := x; x := t", false},
  }));
  CAPTURE(body);
  Cycles cycles("fields: next; precondition: ls(x,nil) * ls(y,nil); while x != nil do " + body + " od");
  const std::optional<Ranking> ranking = rank_by_cells(cycles.proof, cycles.component, cycles.budget);
  CHECK((ranking && ranking->rest.empty()) == is_ranked);
}

TEST_CASE("A bound of the loop gives a measure without the solver", "[search][ranking]") {
  Cycles cycles("precondition: emp; while i < n do i := i + 1 od");
  CHECK(cycles.term_of(cycles.values().by_bounds()) == "n - i");
}

TEST_CASE("Synthesis finds a sum that no test mentions", "[search][ranking]") {
  Cycles cycles("precondition: emp; while a > 0 && b > 0 do t := a; a := b - 1; b := t od");
  CHECK_FALSE(cycles.values().by_bounds());
  const std::optional<Ranking> ranking = cycles.values().by_synthesis(cycles.solver);
  CHECK(ranking.value().rest.empty());
  CHECK_THAT(cycles.term_of(ranking), Catch::Matches(R"(a \+ b.*|b \+ a.*)"));
}

TEST_CASE("A term that falls with no bound ranks nothing, but may end a phase", "[search][ranking]") {
  Cycles cycles("precondition: emp; while a > 0 do a := a + b; b := b - 1 od");
  CHECK_FALSE(cycles.values().by_bounds());
  CHECK_FALSE(cycles.values().by_synthesis(cycles.solver));
  const std::vector<linear::Form> terms = cycles.values().falling_terms();
  REQUIRE(terms.size() == 1);
  CHECK(to_string(linear::fact_of({terms.front()}), standard_names(cycles.task.program.variables)) ==
        "0 <= b");
}

}  // namespace
}  // namespace wp::search
