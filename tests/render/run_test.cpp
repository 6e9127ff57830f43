// Faulting and endless runs as text.
#include <catch2/catch.hpp>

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

TEST_CASE("A branching heap has a row for each chain", "[render]") {
  const Answer answer = replayed("fields: l, r; precondition: bt(x); assert(x = nil)",
                                 {{2, 3}, {0, 0}, {0, 0}}, 1, Faults{FaultKind::failed_assertion});
  CHECK_THAT(answer.text(), Contains("Initial heap:\n"
                                     "  x --> [a1 r=a3] -l-> [a2 r=nil] -l-> nil\n"
                                     "  a1.r --> [a3 r=nil] -l-> nil\n"));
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
