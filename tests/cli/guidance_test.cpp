// Measures, lemmas, assertions and derived predicates: what they prove, and what is said when they do not.
#include <catch2/catch.hpp>
#include <nlohmann/json.hpp>

#include "cli/examples.hpp"

namespace wp::test {
namespace {

using Catch::Contains;
using Catch::StartsWith;

Finished guided(const std::string& text, const std::string& flag = "-T") { return prove(text, {flag}); }

const std::string kSorted = R"(record Node { next, key: int }
sorted { x = nil => sorted(x, lo) | lo <= k' * x->Node{n', k'} * sorted(n', k') => sorted(x, lo) };
)";

TEST_CASE("An offered measure proves what no inferred one does", "[cli][guidance]") {
  const std::string loop = "precondition: emp; while a > 0 || b > 0 || c > 0 ";
  const std::string body = " do t := a; a := b - 1; b := c - 1; c := t - 1 od";
  const auto offered = guided(loop + "decreases max(a, max(b, c))" + body, "-T");
  CHECK_THAT(offered.out, StartsWith("Proved: "));
  CHECK_THAT(
      guided("fields: next; proc f(x) precondition: ls(x, nil); postcondition: emp; decreases: cells(x);"
             "{ if x != nil then f(x.next); free(x) fi }")
          .out,
      StartsWith("Proved: f: "));
}

TEST_CASE("A wrong measure costs no proof, and proves nothing", "[cli][guidance]") {
  CHECK_THAT(guided("precondition: emp; while i < n decreases i do i := i + 1 od").out,
             StartsWith("Proved: "));
  CHECK_THAT(guided("precondition: emp; while i != 0 decreases i do i := i - 1 od").out,
             Contains("Diverges: "));
}

TEST_CASE("A measure that does not help says why", "[cli][guidance]") {
  const auto collatz = [](const std::string& measure) {
    return guided("precondition: n > 0; while n != 1 decreases " + measure +
                  " do if n % 2 = 0 then n := n / 2 else n := 3 * n + 1 fi; k := k - 1 od")
        .out;
  };
  const std::string out = collatz("n, k, 7, cells(p)");
  CHECK_THAT(out, Contains("it may grow"));
  CHECK_THAT(out, Contains("was not shown to be at least 0"));
  CHECK_THAT(out, Contains("was not shown to fall"));
  CHECK_THAT(out, Contains("no predicate at that pointer"));
}

TEST_CASE("A lemma has a verdict of its own, and a false one proves nothing", "[cli][guidance]") {
  const std::string claim = "precondition: sorted(x, 1); postcondition: sorted(x, 2); skip";
  const auto result = guided(kSorted + "lemma lower: sorted(x, a) * b <= a |- sorted(x, b);" +
                             "lemma any: sorted(x, a) |- sorted(x, b);" + claim);
  CHECK_THAT(result.out, StartsWith("Proved: lemma lower: b <= a * sorted^1(x, a) |- sorted(x, b)\n"
                                    "NOT proved: lemma any: "));
  CHECK_THAT(result.out, Contains("NOT proved: sorted^1(x, 1) |- 0: skip"));
  CHECK(result.status == 1);
}

TEST_CASE("A predicate without cells may be dropped or used twice, and no other may", "[cli][guidance]") {
  const auto entails = [](const std::string& claim) {
    return guided(
               "fields: next; even { n = 0 => even(n) | n >= 2 * even(n - 2) => even(n) };"
               "lemma add: even(a) * even(b) |- even(a + b); lemma claim: " +
               claim + ";")
               .status == 0;
  };
  CHECK(entails("even(a) * ls(x, nil) |- ls(x, nil)"));
  CHECK(entails("even(a) * even(b) |- even(a) * even(a + b)"));
  CHECK_FALSE(entails("even(a) |- even(a) * even(a + 1)"));
  CHECK_FALSE(entails("even(a) * ls(x, nil) |- even(a)"));
  CHECK_FALSE(entails("ls(x, nil) |- ls(x, nil) * ls(x, nil)"));
}

TEST_CASE("A hint that is reached in several ways keeps what each way knew", "[cli][guidance]") {
  const std::string program =
      "precondition: n >= 0; postcondition: k = 1 \\/ k = 5; if * then k := 1 else k := 5 fi; i := 0;"
      "while i < n invariant i <= n do i := i + 1 od";
  CHECK_THAT(guided(program).out, StartsWith("Proved: "));
}

TEST_CASE("A lemma's variables are its own", "[cli][guidance]") {
  CHECK(guided("fields: next; global x; lemma same: ls(x, nil) |- ls(x, nil); precondition: emp; x := 1")
            .status == 0);
}

TEST_CASE("An assertion that forgets too much costs no proof", "[cli][guidance]") {
  CHECK_THAT(guided("fields: next; precondition: x->y' * y'->nil; assert(ls(x, nil)); z := x.next.next").out,
             StartsWith("Proved: "));
}

TEST_CASE("A hint may name a derived predicate, and a specification may not", "[cli][guidance]") {
  const std::string start = "fields: next; precondition: ls(x, nil); postcondition: ls(x, nil); p := x;";
  CHECK_THAT(guided(start + "while p != nil invariant ls_seg(x, p) * ls(p, nil) do p := p.next od").out,
             StartsWith("Proved: "));
  CHECK_THAT(guided(start + "assert(ls_sized(x, nil, n'))").out, StartsWith("Proved: "));
  CHECK_THAT(guided("precondition: ls_seg(x, y); skip").err, Contains("unknown predicate 'ls_seg'"));
}

TEST_CASE("Mistakes in guidance are input errors", "[cli][guidance]") {
  const auto [text, message] = GENERATE(table<std::string, std::string>({
      {"lemma a: emp |- emp; lemma a: emp |- emp;", "the lemma 'a' is declared twice"},
      {"lemma a: emp;", "expected '|-'"},
      {"precondition: emp; while * decreases do od", "expected a measure"},
      {"precondition: emp; while * decreases n' do od", "a measure cannot use"},
      {"proc f(x) precondition: emp; decreases: y; { }", "'y' has no value at a call of 'f'"},
  }));
  const auto result = guided(text);
  CHECK(result.status == 3);
  CHECK_THAT(result.err, Contains(message));
}

TEST_CASE("The syntax tree has lemmas and measures", "[cli][guidance]") {
  const auto tree = nlohmann::json::parse(
      guided("lemma a: emp |- emp; precondition: emp; while * decreases n, cells(x) do od", "--ast").out);
  CHECK(tree["lemmas"][0]["name"] == "a");
  CHECK(tree["body"][0]["clauses"][0]["decreases"][1]["kind"] == "cells");
}

}  // namespace
}  // namespace wp::test
