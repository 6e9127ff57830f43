// A run that the check calls confined must really go on.
#include <catch2/catch.hpp>
#include <map>
#include <random>

#include "explore/random_programs.hpp"
#include "interpret/endless.hpp"
#include "interpret/states.hpp"
#include "syntax/module.hpp"

namespace wp::interpret {
namespace {

// The choices that a Confined stands for, with each `*` left to chance.
class ConfinedChoices : public Chooser {
 public:
  explicit ConfinedChoices(std::uint32_t seed) : random_(seed) {}
  std::optional<bool> branch() override { return random_() % 2 == 0; }
  std::optional<Value> value(Sort /*sort*/) override { return kNilAddress; }
  std::optional<Allocation> allocation(const Record& /*record*/) override {
    return Allocation{Address{++last_address_}, {kNilAddress, kNilAddress}};
  }

 private:
  std::mt19937 random_;
  std::uint32_t last_address_ = 100;
};

struct Forever {
  Forever(const std::string& body, const std::string& initial)
      : task(syntax::parse_task(
            "fields: l, r; precondition: true; if false then x := y; z := y fi; while true do " + body +
            " od")),
        state(test::state_of(task.program, initial)) {}

  bool is_confined() const {
    Budget budget;
    smt::Solver solver(budget);
    return !check_confinement(task, PointId{0}, state, {}, solver, budget);
  }

  Task task;
  State state;
};

TEST_CASE("A confined run's facts may lapse between tests of integers", "[interpret]") {
  const auto [body, is_confined] = GENERATE(table<std::string, bool>({
      {"m := n - 1; if m < 0 then m := m + 8 fi; n := m", true},
      {"m := n - 1; if m < -1 then m := m + 8 fi; n := m", false},
      {"n := n - 1; if n < 0 then stop fi; n := n + 1", false},
      {"n := n + 1; if n < 0 then stop fi; n := n - 1", true},
  }));
  CAPTURE(body);
  const Task task = syntax::parse_task("precondition: n >= 0; while true do assume(n >= 0); " + body + " od");
  const ending::Confined claim{.facts = task.specification.precondition.front().facts};
  Budget budget;
  smt::Solver solver(budget);
  CHECK(check_confinement(task, PointId{0}, test::state_of(task.program, "n=0"), claim, solver, budget)
            .has_value() != is_confined);
}

TEST_CASE("A confined run may free a cell, through its last pointer only", "[interpret]") {
  struct Row {
    std::string why, body, initial;
    bool is_confined;
  };
  const std::string pop = "if x != nil then z := x.l; free(x); x := z fi";
  const std::string use_y = "; if y != nil then y.r := nil fi";
  const Row row = GENERATE_COPY(values<Row>({
      {"a cell of its own", "x := new(); free(x)", "", true},
      {"a list", pop + use_y, "x=a1 y=a3 a1:a2,nil a2:nil,nil a3:nil,nil", true},
      {"push and pop", "z := new(); z.l := x; x := z;" + pop, "", true},
      {"a ring", pop, "x=a1 a1:a2,nil a2:a1,nil", false},
      {"a lasso", pop, "x=a1 a1:a2,nil a2:a2,nil", false},
      {"an alias at the start", pop + use_y, "x=a1 y=a1 a1:nil,nil", false},
      {"a variable further down", pop + use_y, "x=a1 y=a2 a1:a2,nil a2:nil,nil", false},
      {"a copy", "x := new(); y := x; free(x)" + use_y, "", false},
      {"a slot", "x := new(); y := new(); y.l := x; free(x); y := y.l" + use_y, "", false},
      {"a slot that was cleared",
       "y := new(); y.l := new(); x := y.l; y.l := nil; if x != nil then free(x) fi" + use_y, "", true},
      {"one of two slots",
       "y := new(); x := new(); y.l := x; y.r := x; x := y.l; y.l := nil; free(x); y := y.r" + use_y, "",
       false},
      {"the variable itself", "x := new(); free(x); x.l := nil", "", false},
      {"nil", "x := nil; free(x)", "", false},
      {"cases kept apart",
       "if * then x := new(); y := nil else x := nil; y := new() fi; if x = nil then y.l := nil fi", "",
       true},
  }));
  CAPTURE(row.why);
  CHECK(Forever(row.body, row.initial).is_confined() == row.is_confined);
}

// S and T stand for variables, and F and G for fields.
std::string random_commands(std::mt19937& random) {
  const std::vector<std::string> patterns{"S := T",
                                          "S := nil",
                                          "S := *",
                                          "S := new()",
                                          "S := new(); S.F := T",
                                          "if * then S := T fi",
                                          "if S != nil then T := S.F fi",
                                          "if S != nil then S.F := T fi",
                                          "if S != nil then S.F := nil fi",
                                          "if S != nil then free(S); S := nil fi",
                                          "if S != nil && * then T := S.F; free(S); S := T fi",
                                          "if S != nil then T := S.F; S.G := nil fi",
                                          "if S != nil && T != nil then z := S.F; S.F := T; T := z fi"};
  std::string text = "skip";
  for (auto count = 2 + random() % 5; count > 0; --count) {
    const std::map<char, char> names{{'S', "xyz"[random() % 3]},
                                     {'T', "xyz"[random() % 3]},
                                     {'F', "lr"[random() % 2]},
                                     {'G', "lr"[random() % 2]}};
    for (const char letter : "; " + patterns[random() % patterns.size()])
      text += names.contains(letter) ? names.at(letter) : letter;
  }
  return text;
}

TEST_CASE("No random loop that is called confined ever faults", "[interpret]") {
  int accepted_with_free = 0;
  int refused = 0;
  for (std::uint32_t seed = 0; seed < test::random_programs(1500); ++seed) {
    std::mt19937 random(seed);
    const auto pointer = [&] { return random() % 2 == 0 ? "nil" : "a" + std::to_string(1 + random() % 4); };
    std::string initial;
    for (const char* holder : {" x=", " y=", " z=", " a1:", ",", " a2:", ",", " a3:", ",", " a4:", ","})
      initial += holder + pointer();
    const std::string body = random_commands(random);
    CAPTURE(seed, body, initial);
    Forever loop(body, initial);
    if (!loop.is_confined()) {
      ++refused;
      continue;
    }
    accepted_with_free += body.find("free") != std::string::npos ? 1 : 0;
    const Program& program = loop.task.program;
    ConfinedChoices choices(seed);
    PointId point{};
    for (int step = 0; step < 200; ++step) {
      if (execute(program, point, loop.state, choices) != Status::running) FAIL("it ends");
    }
  }
  CHECK(accepted_with_free >= 100);
  CHECK(refused >= 100);
}

}  // namespace
}  // namespace wp::interpret
