#include "learn/lessons.hpp"

#include <catch2/catch.hpp>

#include "logic/print.hpp"
#include "shape/vocabulary.hpp"
#include "syntax/module.hpp"

namespace wp::learn {
namespace {

using Catch::Contains;

// The definitions, one to a line.
std::string learned_from(const std::string& text, Effort effort = Effort::usual) {
  const Task task = syntax::Module({"in.wl", text}, std::nullopt).tasks(Property::safety).front();
  Budget budget;
  smt::Solver solver(budget);
  const Lessons lessons =
      learn_from_runs(task, FlowGraph(task.program), task.definitions, {}, effort, solver, budget);
  Definitions all = task.definitions;
  shape::Vocabulary(all, budget).define(lessons.predicates);
  std::string lines;
  for (std::size_t i = task.definitions.size(); i < all.size(); ++i) lines += to_string(all[i], all) + "\n";
  return lines;
}

std::string learned_from_pushes(const std::string& fields, const std::string& push,
                                const std::string& rest = "skip") {
  return learned_from("fields: " + fields + "; precondition: emp; h := nil; while * do c := new();" + push +
                      "; h := c od; while h != nil do " + rest + "; h := h.next od");
}

TEST_CASE("A pointer that owns nothing becomes a parameter", "[learn]") {
  CHECK_THAT(learned_from_pushes("next, prev", "c.next := h; c.prev := nil; if h != nil then h.prev := c fi"),
             Contains("first->e', prev * cell_dlist(e', first) => cell_dlist(first, prev)"));
  CHECK_THAT(learned_from_pushes("next, owner", "c.next := h; c.owner := o"),
             Contains("first->e', owner * cell_list(e', owner) => cell_list(first, owner)"));
}

TEST_CASE("Only the integers that the program tests make a pattern", "[learn]") {
  const std::string push = "c.next := h; c.key := 7";
  CHECK_THAT(learned_from_pushes("next, key", push, "assert(h.key = 7)"), Contains("f' = 7 * first->e', f'"));
  CHECK_THAT(learned_from_pushes("next, key", push), !Contains("7"));
}

TEST_CASE("An even length shows as two predicates that take turns", "[learn]") {
  CHECK_THAT(learned_from_pushes("next", "d := new(); d.next := h; c.next := d"),
             Contains("cell_list2 { first->e' * cell_list3(e') => cell_list2(first) }"));
}

TEST_CASE("What the file defines is not defined again, however it is written", "[learn]") {
  const std::string definition =
      GENERATE("own { x = nil => own(x) | x->a', b' * own(a') * own(b') => own(x) };",
               "own { own(r') * t != nil * own(l') * t->l', r' => own(t) | nil = t => own(t) };");
  CHECK(learned_from(definition + "fields: l, r; precondition: own(x);"
                                  "while x != nil do if * then x := x.l else x := x.r fi od")
            .empty());
}

TEST_CASE("Thorough runs show the lanes between the towers of a skip list", "[learn]") {
  const std::string lessons = learned_from(
      "fields: l1, l2, l3; precondition: emp; h := new(); h.l1 := nil; h.l2 := nil; h.l3 := nil;"
      "while * do c := new(); c.l1 := h.l1; c.l2 := nil; c.l3 := nil; h.l1 := c;"
      "  if * then c.l2 := h.l2; h.l2 := c; if * then c.l3 := h.l3; h.l3 := c fi fi od",
      Effort::thorough);
  CHECK_THAT(lessons, Catch::Matches(R"([^]*\* \w+\(e', f'\) \* \w+\(f', g'\) \* \w+\(g'\) =>[^]*)"));
}

TEST_CASE("A heap with no pattern teaches nothing", "[learn]") {
  CHECK(learned_from("fields: next; precondition: emp; while * do c := new(); c.next := c; free(c) od")
            .empty());
}

}  // namespace
}  // namespace wp::learn
