// Calls: by contracts, by inferred summaries, and through recursion.
#include <algorithm>
#include <catch2/catch.hpp>

#include "search/attempts.hpp"

namespace wp::search {
namespace {

Task main_of(const std::string& text, Property property = Property::termination) {
  return syntax::Module({"input.wl", "fields: next;" + text}).tasks(property).back();
}

// How often the proof runs the first procedure from its entry.
std::ptrdiff_t bodies_in(const Attempts& attempts) {
  const PointId entry = attempts.task.program.procedures.at(0).entry;
  return std::ranges::count_if(attempts.theorem.value().proof().nodes, [&](const kernel::Node& node) {
    return kernel::point_of(node.goal) == entry && std::holds_alternative<kernel::rule::Execute>(node.rule);
  });
}

TEST_CASE("A summary is proved once, and serves each call that it fits", "[search][calls]") {
  const std::string contract = GENERATE("", "precondition: ls(x, nil); postcondition: ls(r, nil);");
  std::string text = "proc push(x) returns (r) " + contract + " { r := new(); r.next := x }" +
                     "precondition: ls(a, nil) * ls(b, nil); postcondition: ls(a, nil) * ls(b, nil);";
  for (int i = 0; i < 20; ++i) text += "a := push(a); b := push(b);";
  CHECK(bodies_in(Attempts(main_of(text))) == 1);
}

TEST_CASE("A contract that is false, too weak or does not fit gives way to the body", "[search][calls]") {
  const std::string contract = GENERATE("precondition: ls(x, nil); postcondition: emp;",
                                        "precondition: ls(x, nil); postcondition: ls(r, nil);",
                                        "precondition: x->x; postcondition: r->e' * e'->e';");
  CHECK(Attempts(main_of("proc push(x) returns (r) " + contract + " { r := new(); r.next := x }" +
                         "precondition: ls(a, nil); postcondition: ls(a, nil);"
                         "b := push(push(a)); c := b.next; assert(c.next = a); free(b); free(c)"))
            .theorem);
}

TEST_CASE("A pointer into the callee's heap still has its cell after the call", "[search][calls]") {
  CHECK(Attempts(
            main_of(
                "proc reverse(x, done) returns (r) {"
                "  if x = nil then return done fi; rest := x.next; x.next := done; return reverse(rest, x) }"
                "precondition: a != nil * ls(a, nil); postcondition: ls(b, nil);"
                "b := reverse(a, nil); assert(a.next = nil)"))
            .theorem);
}

TEST_CASE("Procedures that call each other are ranked together, whichever a caller enters",
          "[search][calls]") {
  const std::string first = GENERATE("even", "odd");
  const std::string contract = GENERATE("", "precondition: n >= 0; postcondition: r = 1 - n % 2;");
  CHECK(Attempts(main_of("proc even(n) returns (r) " + contract +
                         " { if n = 0 then return 1 fi; return odd(n - 1) }" +
                         "proc odd(n) returns (r) { if n = 0 then return 0 fi; return even(n - 1) }"
                         "precondition: k >= 0; i := " +
                         first + "(k); j := odd(k) + even(k)"))
            .theorem);
}

TEST_CASE("A recursion that does not descend is proved safe, and no more", "[search][calls]") {
  const std::string contract = GENERATE("", "precondition: ls(x, nil); postcondition: ls(x, nil);");
  const Attempts attempts(main_of("proc spin(x) " + contract +
                                  " { if x != nil then y := x.next; spin(x) fi }" +
                                  "precondition: ls(a, nil); spin(a)"));
  CHECK(!attempts.theorem);
  CHECK(attempts.prover.safety());
  CHECK(attempts.prover.obstacle().value().kind == Obstacle::Kind::no_descent);
}

TEST_CASE("A size passes through a callee that allocates", "[search][calls]") {
  CHECK(Attempts(main_of("proc renew(x) returns (r) {"
                         "  if x = nil then return nil fi; r := new(); r.next := renew(x.next); free(x) }"
                         "precondition: ls(a, nil); postcondition: emp;"
                         "while a != nil do rest := renew(a.next); free(a); a := rest od"))
            .theorem);
}

TEST_CASE("A recursion may use only one case of its contract", "[search][calls]") {
  const syntax::Module module(
      {"input.wl",
       "fields: next; proc own(x) precondition: x = nil \\/ ls(x, nil);"
       "postcondition: ls(x, nil);"
       "{ if x = nil then return fi; j := *; assume(x = nil || x.next = nil); own(x.next) }"});
  CHECK(Attempts(module.tasks(Property::termination).front()).theorem);
}

TEST_CASE("The failure of a last assertion is blamed on what came before it", "[search]") {
  CHECK(Attempts(
            main_of("precondition: x != nil * ls(x, nil); postcondition: ls(x, nil);"
                    "y := x; while y.next != nil do y := y.next od; while * do skip od; assert(y.next = nil)",
                    Property::safety))
            .theorem);
}

TEST_CASE("Lengths are not negative, and a segment adds its own to any", "[search]") {
  const std::string rule = GENERATE("x->y' * len(y', n - 1)", "n > 0 * x->y' * len(y', n - 1)");
  const std::string length = "fields: next; len { x = nil => len(x, 0) | " + rule + " => len(x, n) };";
  CHECK(Attempts(length + "precondition: len(x, n); postcondition: len(x, n) * n >= 0; skip").theorem);
  CHECK(!Attempts(length + "precondition: len(x, n); postcondition: len(x, n) * n > 0; skip").theorem);
  CHECK(Attempts(length + "precondition: h != nil * len(h, n) * len(g, m); postcondition: len(h, n + m);"
                          "p := h; while p.next != nil do p := p.next od; p.next := g")
            .theorem);
}

}  // namespace
}  // namespace wp::search
