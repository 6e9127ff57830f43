#include <algorithm>
#include <catch2/catch.hpp>

#include "search/attempts.hpp"

namespace wp::search {
namespace {

using Kind = Obstacle::Kind;

const std::string kOnList = "fields: next; precondition: ls(x,nil);";

template <typename Rule>
std::ptrdiff_t uses_of(const kernel::Proof& proof) {
  return std::ranges::count_if(
      proof.nodes, [](const kernel::Node& node) { return std::holds_alternative<Rule>(node.rule); });
}

kernel::Proof proof_of(const std::string& text) {
  const Attempts attempts(text);
  if (!attempts.theorem) FAIL("not proved: " << text);
  return attempts.theorem ? attempts.theorem->proof() : kernel::Proof();
}

TEST_CASE("A traversal needs seven nodes, one back-link and no derived predicate", "[search]") {
  const kernel::Proof proof = proof_of(kOnList + "while x!=nil do x := x.next od");
  CHECK(proof.nodes.size() == 7);
  CHECK(uses_of<kernel::rule::Backlink>(proof) == 1);
  CHECK(proof.definitions.size() == 1);
  CHECK(proof.nodes[0].measures == std::vector<kernel::Measure>{kernel::measure::Height{0}});
}

TEST_CASE("A state that a more general one replaces leaves nothing in the proof", "[search]") {
  const kernel::Proof proof = proof_of(kOnList +
                                       "y := nil; while x!=nil do t := x.next; x.next := y; y := x; x := t "
                                       "od; x := y; if x!=nil then x := x.next fi");
  CHECK(uses_of<kernel::rule::Backlink>(proof) == 1);
}

TEST_CASE("Branches that rejoin cost their number, not their combinations", "[search]") {
  const std::string between = GENERATE("", "while z!=nil do z := z.next od;");
  const auto size_with = [&](int count) {
    std::string text = "fields: next; precondition: x->nil * y->nil * z=nil;";
    for (int i = 0; i < count; ++i) text += "if * then p := x else p := y fi;" + between + "p.next := nil;";
    return proof_of(text).nodes.size();
  };
  CHECK(size_with(12) - size_with(8) == size_with(8) - size_with(4));
}

TEST_CASE("A framed loop may end in a stop, under an exact postcondition", "[search]") {
  CHECK(Attempts("fields: next; precondition: x->x * n = 1 * ls(y,nil); postcondition: emp;"
                 "while * do x := x.next; y := y od; stop",
                 Property::safety)
            .theorem);
  CHECK(Attempts("fields: next; precondition: x->x * n = 1; postcondition: n = 2;"
                 "y := x; while y != nil do y := y.next; assume(x != y) od",
                 Property::safety)
            .theorem);
}

TEST_CASE("A fold never buries the cell that closes a ring", "[search]") {
  const auto precondition =
      GENERATE("ls(x,k') * k'->r' * ls(r',k')", "x->a' * a'->b' * b'->a'", "ls(x,k') * cls(k')");
  CHECK(Attempts(std::string("fields: next; precondition: ") + precondition + "; while * do x := x.next od",
                 Property::safety)
            .theorem);
}

TEST_CASE("A structure built from nothing gets a predicate of its own", "[search]") {
  const auto body =
      GENERATE("c.a := s; c.b := nil; s := c od; while s!=nil do t := s; s := s.a; free(t) od",
               "c.a := s; c.b := new(); s := c od; while s!=nil do free(s.b); t := s; s := s.a; free(t) od",
               "c.a := s; c.b := nil; if s!=nil then s.b := c fi; s := c od; while s!=nil do t := s; s := "
               "s.a; free(t) od");
  const kernel::Proof proof = proof_of(std::string("fields: a, b; precondition: emp; postcondition: emp; s "
                                                   ":= nil; while n > 0 do n := n - 1; c := new();") +
                                       body);
  CHECK_FALSE(proof.definitions.empty());
}

TEST_CASE("Threads that pile up in a tree are followed along their field", "[search]") {
  const std::string fields = GENERATE("a, b", "b, a");
  CHECK(Attempts("fields: " + fields +
                     "; precondition: bt(x);"
                     "while x != nil do"
                     "  if x.a = nil then x := x.b"
                     "  else p := x.a; while p.b != nil do p := p.b od; p.b := x; x := x.a fi od",
                 Property::safety)
            .theorem);
}

TEST_CASE("A stack of nodes forgets their left links, and keeps the given predicate for the rest",
          "[search]") {
  const kernel::Proof proof = proof_of(
      "fields: a, b; precondition: bt(x); s := nil;"
      "while x != nil || s != nil do"
      "  if x != nil then c := new(); c.a := x; c.b := s; s := c; x := x.a"
      "  else x := s.a.b; s := s.b fi od");
  const auto defines = [&](const char* stem) {
    return std::ranges::any_of(proof.definitions,
                               [&](const Predicate& each) { return each.name.starts_with(stem); });
  };
  CHECK(defines("cell_list"));
  CHECK(defines("bt_sized"));
  CHECK_FALSE(defines("cell_tree"));
}

TEST_CASE("A bound on every cell may move as the segment grows", "[search]") {
  const auto [order, beyond] = GENERATE(table<std::string, std::string>({{"<=", ">"}, {">=", "<"}}));
  CHECK(Attempts("all { x=nil => all(x,m) | k'" + order +
                 "m * x->n',k' * all(n',m) => all(x,m) };"
                 "fields: next, key; precondition: SLL(x,nil); postcondition: all(x,m);"
                 "p := x; while p != nil do if p.key " +
                 beyond + " m then m := p.key fi; p := p.next od")
            .theorem);
}

TEST_CASE("A tree built from nothing gets a predicate of its own", "[search]") {
  CHECK(Attempts("fields: key, a, b; precondition: emp; root := new(); root.a := nil; root.b := nil;"
                 "while * do c := new(); c.a := nil; c.b := nil; p := root;"
                 "  while true do"
                 "    if * then if p.a = nil then p.a := c; break fi; p := p.a"
                 "    else if p.b = nil then p.b := c; break fi; p := p.b fi od od",
                 Property::safety)
            .theorem);
}

TEST_CASE("Integer loops are ranked", "[search]") {
  const auto program = GENERATE(
      "precondition: emp; while x > 0 && y > 0 do if * then x := x - 1; y := * else y := y - 1 fi od",
      "precondition: emp; while x > 0 do x := x + y; y := y + z; z := z - 1 od",
      "precondition: emp; while x != 0 do if x > 0 then x := x - 1 else x := x + 1 fi od",
      "precondition: a >= 0 * b >= 0; while b != 0 do t := a % b; a := b; b := t od",
      "precondition: n = (2 * k) * k >= 0; while n != 0 do n := n - 2 od",
      "precondition: emp; while x > 0 && y > 0 do t := x; x := y; y := t - 1 od");
  INFO(program);
  CHECK(Attempts(program).theorem);
}

TEST_CASE("An obstacle says what kind it is, and where", "[search]") {
  const auto [program, kind, point] = GENERATE(table<std::string, Kind, std::size_t>({
      {"x := x.next", Kind::possible_fault, 0},
      {"postcondition: emp; skip", Kind::postcondition, 1},
      {"skip; while x!=nil do skip od", Kind::no_descent, 1},
      {"skip; while x!=nil invariant List(x,nil) do x := x.next od", Kind::hint_on_entry, 1},
      {"y := x; while x!=nil invariant x=y * ls(x,nil) do x := x.next od", Kind::hint_after_body, 1},
  }));
  INFO(program);
  const Attempts attempts(kOnList + program);
  CHECK_FALSE(attempts.theorem);
  const Obstacle obstacle = attempts.prover.obstacle().value_or(Obstacle{Kind::too_many_states});
  CHECK(obstacle.kind == kind);
  CHECK(index(obstacle.point) == point);
  CHECK(index(obstacle.node) < obstacle.partial.nodes.size());
  CHECK(attempts.prover.safety().has_value() == (kind == Kind::no_descent));
}

TEST_CASE("A hint that holds is accepted, and does no harm", "[search]") {
  const std::string length = "len { n=0 * x=nil => len(n,x) | n>0 * x->y' * len(n-1,y') => len(n,x) };";
  const std::string tree = "fields: a, b; precondition: bt(x);";
  const std::string twoway = "fields: next, prev; precondition: DLL(h,nil,p,nil);";
  const std::string program = GENERATE_COPY(
      // It counts what the precondition does not.
      length + kOnList + "while x!=nil invariant len(n',x) do x := x.next od",
      // It forgets what the measure needs,
      tree +
          "assume(x!=nil); while x.a!=nil invariant x!=nil * bt(x) do l := x.a; x.a := l.b; l.b := x; x := l "
          "od",
      // or the postcondition.
      kOnList +
          "postcondition: y=nil * true; y := nil; while x!=nil invariant ls(x,nil) do x := x.next; y := nil "
          "od",
      // Each round leaves garbage that an empty atom could stand for.
      tree + "while x!=nil invariant bt(x) do t := x; x := x.a; free(t) od",
      // Its cursor moves backwards.
      twoway + "while p!=nil invariant p=nil * true \\/ DLL(h,p,q',nil) * p->n',q' * true do p := p.prev od");
  INFO(program);
  CHECK(Attempts(program).theorem);
}

TEST_CASE("A hint that suffices for safety alone costs no proof of termination", "[search]") {
  // The measure needs a learned predicate with counts. `first` is read by the hint alone.
  const std::string kept = GENERATE("", "first=nil * ");
  const std::string program =
      "queue { a=b => queue(a,b) | t'!=nil * a->t',n' * bt(t') * queue(n',b) => queue(a,b) };"
      "fields: a, b; precondition: first=nil * x!=nil * bt(x);"
      "front := new(); front.a := x; front.b := nil; rear := front;"
      "while front!=nil invariant " +
      kept + "t'!=nil * queue(front,rear) * rear->t',nil * bt(t') \\/ " + kept +
      "front=nil * true do"
      "  x := front.a; y := x.a;"
      "  if y!=nil then e := new(); e.a := y; e.b := nil; rear.b := e; rear := e fi;"
      "  y := x.b;"
      "  if y!=nil then e := new(); e.a := y; e.b := nil; rear.b := e; rear := e fi;"
      "  e := front; front := front.b; free(e) "
      "od";
  INFO(program);
  const Attempts attempts(program);
  REQUIRE(attempts.theorem);
  CHECK(attempts.prover.safety().has_value());
}

TEST_CASE("A hint that fails is reported, though a return comes first", "[search]") {
  const Attempts attempts(
      kOnList +
      "postcondition: y=nil * true; y := nil; z := x;"
      "while x!=nil invariant x=z * ls(x,nil) do if * then return fi; y := nil; x := x.next od");
  CHECK_FALSE(attempts.theorem);
  CHECK(attempts.prover.obstacle().value_or(Obstacle{}).kind == Kind::hint_after_body);
}

TEST_CASE("A hint carries the rest of the heap, but not what the loop assigns", "[search]") {
  const std::string header =
      "fields: next; precondition: x->nil * y->nil; while * invariant emp do x := nil od;";
  CHECK(Attempts(header + "free(y)", Property::safety).theorem);
  CHECK_FALSE(Attempts(header + "free(x)", Property::safety).theorem);
}

}  // namespace
}  // namespace wp::search
