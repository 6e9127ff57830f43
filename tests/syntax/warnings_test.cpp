#include <catch2/catch.hpp>

#include "syntax/module.hpp"

namespace wp::syntax {
namespace {

// The text that each warning points at, and its hint.
std::string warnings_in(const std::string& text) {
  const Module module({"input.wl", "fields: next; " + text});
  std::string all;
  for (const Diagnostic& warning : module.warnings())
    all += std::string(module.sources()->text(warning.span)) + ": " + warning.hint + "\n";
  return all;
}

TEST_CASE("A variable that nothing gives a value gets one warning", "[warnings]") {
  const auto [text, expected] = GENERATE(table<std::string, std::string>({
      {"precondition: ls(x, nil); while x != NULL do x := NULL od", "NULL: did you mean 'nil'?\n"},
      {"precondition: emp; x := null; y := None", "null: did you mean 'nil'?\nNone: did you mean 'nil'?\n"},
      {"precondition: ls(head, nil); x := haed.next", "haed: did you mean 'head'?\n"},
      {"precondition: emp; while False do od",
       "False: the constants are 'true' and 'false', in lower case, and they are integers\n"},
      {"proc f() { free(x) } precondition: x->nil; f()",
       "x: if it is an input, make it a parameter or a global\n"},
      {"proc f() returns (r) precondition: emp; { }", "r: assign it, or write 'return e'\n"},
      {"proc f(x) precondition: x->y; { free(y) }",
       "y: a command cannot read the contract's logical variable of that name; pass the value as an "
       "argument\n"},
      {"global g; proc f() { free(g) } precondition: emp; free(g)",
       "g: if it is an input, say so in the precondition, as in 'g = _'\n"},
      {"precondition: emp; p.next := nil",
       "p: if it is an input, say so in the precondition, as in 'p = _'\n"},
      {"precondition: emp; ??; x := NULL; x := y", "NULL: did you mean 'nil'?\n"},
  }));
  CHECK(warnings_in(text) == expected);
}

TEST_CASE("A variable that is assigned or mentioned gets none", "[warnings]") {
  CHECK(warnings_in(GENERATE("precondition: p = _; x := p", "precondition: emp; x := y; y := nil",
                             "precondition: emp; postcondition: x = y; x := y",
                             "precondition: emp; while x != nil invariant x = nil do od",
                             "precondition: emp; while true do assert(!false) od",
                             "precondition: emp; null := nil; x := null", "precondition: emp; done := false",
                             "global g; proc f() { g := nil } precondition: emp; x := g",
                             "proc f(x) returns (x, r) precondition: x->y; { assert(x->y); return x, x }",
                             "precondition: emp; ?\?{x, y} := nil; z := y",
                             "precondition: emp; ?? := nil; z := y",
                             R"(spec "a" { precondition: emp } spec "b" { precondition: x = nil } y := x)"))
            .empty());
}

TEST_CASE("A primed name in both conditions gets a warning that shows both", "[warnings]") {
  const Module module({"input.wl", "precondition: n = k';\npostcondition: n = k' * k' > 0;\nn := n + 1"});
  CHECK(module.warnings_text() ==
        "input.wl:2:20: warning: k' in the postcondition is not the k' of the precondition, and may be any "
        "value\n"
        "  2 | postcondition: n = k' * k' > 0;\n"
        "    |                    ^~ for one value in both, use an unprimed name that the program never "
        "assigns\n"
        "input.wl:1:19: note: a primed variable is local to its formula\n"
        "  1 | precondition: n = k';\n"
        "    |                   ^~\n");
  CHECK(module.tasks(Property::safety).front().warnings.size() == 1);
  CHECK(warnings_in(
            GENERATE(
                "precondition: x->_; postcondition: x->_;", "precondition: x->y'; postcondition: x->y'';",
                R"(spec "a" { precondition: x->y' } spec "b" { precondition: emp; postcondition: x->y' })"))
            .empty());
}

TEST_CASE("Ordinal annotations get one note", "[warnings]") {
  const Module module(
      {"a.wl2", "proc f(x) precondition: ls[a](x, nil);\npostcondition: [b'] < [a] : ls[b'](x, nil); { }"});
  CHECK(module.warnings_text() ==
        "a.wl2:1:27: note: ordinal annotations are ignored\n"
        "  1 | proc f(x) precondition: ls[a](x, nil);\n"
        "    |                           ^~~ how sizes descend is inferred\n");
}

TEST_CASE("A flood of warnings is cut short, and says so", "[warnings]") {
  std::string text = "precondition: emp;";
  for (int serial = 0; serial < 1000; ++serial) text += "x := y" + std::to_string(serial) + ";";
  const Module module({"input.wl", text});
  REQUIRE(module.warnings().size() == 100);
  CHECK(module.warnings().back().notes.at(0).message == "no further warnings are shown");
}

}  // namespace
}  // namespace wp::syntax
