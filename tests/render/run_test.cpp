// Faulting and endless runs as text.
#include <catch2/catch.hpp>
#include <sstream>

#include "render/results.hpp"

namespace wp::test {
namespace {

using Catch::Contains;
using interpret::FaultKind;
using interpret::ending::Faults;

TEST_CASE("Unsafe names the fault and the earlier free, and shows the heap and the run", "[render]") {
  const Answer answer = replayed("fields: next;\nprecondition: ls(x,nil);\nfree(x);\ny := x.next", {{2}, {0}},
                                 1, Faults{FaultKind::use_after_free});
  CHECK(answer.text() ==
        "NOT proved: ls^1(x, nil) |- 0: free(x); 1: ...\n"
        "Unsafe: use after free at input.wl:4:1: x points to a1, which was freed at input.wl:3:1\n"
        "  4 | y := x.next\n"
        "    | ^~~~~~~~~~~\n"
        "  3 | free(x);\n"
        "    | ^~~~~~~ freed here\n"
        "Initial heap:\n"
        "  x --> [a1] -next-> [a2] -next-> nil\n"
        "Run:\n"
        "  1. line 3  free(x)       frees a1\n"
        "  2. line 4  y := x.next   use after free\n"
        "Heap at the fault:\n"
        "  [a2] -next-> nil\n"
        "  x = a1 (dangling)\n");
}

TEST_CASE("A fault is told in the user's terms", "[render]") {
  CHECK_THAT(replayed("fields: next; precondition: x->nil; y := x.next.next", {{0}}, 1,
                      Faults{FaultKind::nil_dereference})
                 .text(),
             Contains(": x.next is nil\n") && !Contains("_t1 = "));
  CHECK_THAT(replayed("fields: next, key; precondition: ls(x,nil); y := x.key", {{0}}, 0,
                      Faults{FaultKind::missing_slot})
                 .text(),
             Contains("'key' is slot 2 by the fields line at input.wl:1:") && Contains("predicate 'ls'"));
  CHECK_THAT(replayed("fields: next; precondition: x->nil; postcondition: emp; skip", {{0}}, 1,
                      Faults{FaultKind::leak})
                 .text(),
             Contains("Unsafe: leak at ") && Contains("does not account for a1\n"));
}

std::string first_heap(const std::string& head, const std::vector<std::vector<unsigned>>& cells) {
  const std::string text =
      replayed(head + "; assert(x = nil)", cells, 1, Faults{FaultKind::failed_assertion}).text();
  const std::size_t start = text.find('\n', text.find("Initial heap:")) + 1;
  return text.substr(start, text.find("Run:") - start);
}

TEST_CASE("A tree is drawn as a tree, and a list as a chain", "[render]") {
  const std::string tree = "fields: l, r; precondition: bt(x)";
  CHECK(first_heap(tree, {{2, 4}, {0, 3}, {0, 0}, {0, 0}}) ==
        "  x --> [a1]\n"
        "        |-l-> [a2 l=nil]\n"
        "        |     `-r-> [a3 l=nil r=nil]\n"
        "        `-r-> [a4 l=nil r=nil]\n");
  CHECK(first_heap(tree, {{0, 2}, {0, 3}, {0, 4}, {0, 0}}) ==
        "  x --> [a1 l=nil] -r-> [a2 l=nil] -r-> [a3 l=nil] -r-> [a4 l=nil] -r-> nil\n");
  CHECK(first_heap("fields: n, p; precondition: cdll(x)", {{2, 3}, {3, 1}, {1, 2}}) ==
        "  x --> [a1 p=a3] -n-> [a2 p=a1] -n-> [a3 p=a2] -n-> a1\n");
}

TEST_CASE("Each cell of a deep tree is drawn once, within the width", "[render]") {
  constexpr unsigned kDepth = 24;
  std::vector<std::vector<unsigned>> zigzag;
  for (unsigned cell = 1; cell < kDepth; ++cell)
    zigzag.push_back(cell % 2 == 0 ? std::vector{cell + 1, 0U} : std::vector{0U, cell + 1});
  zigzag.push_back({0, 0});
  std::istringstream rows(first_heap("fields: l, r; precondition: bt(x)", zigzag));
  std::ptrdiff_t boxes = 0;
  for (std::string row; std::getline(rows, row); boxes += std::ranges::count(row, '['))
    CHECK(row.size() <= 80);
  CHECK(boxes == kDepth);
}

TEST_CASE("A key that is only compared is no dangling pointer", "[render]") {
  const std::string head = "fields: next, key; precondition: x->_,_;";
  const auto text = [&](const std::string& body, std::uint64_t steps) {
    return replayed(head + body, {{2, 3}}, steps, Faults{FaultKind::failed_assertion}).text();
  };
  CHECK_THAT(text("assert(x.key = k); free(x.next)", 2),
             Contains("[a1 key=a3] -next-> a2 (dangling)\n") && Contains("a3 is a plain value"));
  CHECK_THAT(text("assert(x.key = k); free(k)", 2), Contains("a3 (dangling)"));
}

TEST_CASE("The steps are the user's own, with the outcomes of the tests as written", "[render]") {
  CHECK_THAT(
      replayed("precondition: x = 0; assert(!(x = 0))", {}, 1, Faults{FaultKind::failed_assertion}).text(),
      Contains("  1. line 1  x = 0              true\n  2. line 1  assert(!(x = 0))   failed assertion\n"));
  CHECK_THAT(
      replayed("precondition: x = 0; y := 0 / (x + 1); y := 1 / x", {}, 3,
               Faults{FaultKind::division_by_zero})
          .text(),
      Contains(
          "Run:\n  1. line 1  y := 0 / (x + 1)   y = 0\n  2. line 1  1 / x              division by zero\n"));
  CHECK_THAT(replayed("precondition: x = 0; while x = 0 do x := x % (x + 1) od", {}, 3,
                      interpret::ending::Repeats{0})
                 .text(),
             Contains("each round of 2 steps") && Contains("  2. line 1  x := x % (x + 1)"));
}

TEST_CASE("A run that is confined from the start names the loop that it never passes", "[render]") {
  const std::string program =
      "precondition: emp;\nwhile * do skip od;\nwhile !* do skip od;\nwhile * do skip od";
  CHECK_THAT(replayed(program, {}, 0, interpret::ending::Confined{{{PointId{2}, true}}, {}}).text(),
             Contains("and not get past input.wl:3:1: from the start, if the * on line 3 is always false"));
}

TEST_CASE("A broken postcondition is diagnosed", "[render]") {
  CHECK_THAT(replayed("fields: next; precondition: x->nil; postcondition: x->x; skip", {{0}}, 1,
                      Faults{FaultKind::postcondition_violated})
                 .text(),
             Contains(": a1.next = nil, but the postcondition needs it to be a1 (x)\n"));
}

TEST_CASE("A long run keeps its two ends", "[render]") {
  const std::string text = replayed("precondition: i = 0;\nwhile i < 500 do i := i + 1 od;\nassert(i = 0)",
                                    {}, 1002, Faults{FaultKind::failed_assertion})
                               .text();
  CHECK_THAT(text, Contains("i = 1\n") && Contains("... 978 steps left out ...") && Contains("i = 500\n"));
  CHECK(std::ranges::count(text, '\n') < 40);
}

TEST_CASE("Diverges shows the stem and the repeating part", "[render]") {
  const std::string text =
      replayed("fields: next;\nprecondition: x->x;\nskip;\nwhile x != nil do x := x.next od", {{1}}, 3,
               interpret::ending::Repeats{1})
          .text();
  CHECK_THAT(
      text,
      Contains("\nDiverges: the loop at input.wl:4:1 can run for ever: after 1 step, each round of 2 steps"));
  CHECK_THAT(text,
             Contains("  x --> [a1] -next-> a1\nStem:\n  1. line 3  skip\nRepeating part:\n  2. line 4  "));
}

}  // namespace
}  // namespace wp::test
