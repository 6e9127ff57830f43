#include <catch2/catch.hpp>

#include "syntax/module.hpp"

namespace wp::syntax {
namespace {

// The whole message; empty if there is none.
std::string error_in(const std::string& text) {
  try {
    parse_task(text);
    return "";
  } catch (const InputError& error) {
    return error.what();
  }
}

std::string repeated(const std::string& text, std::size_t count) {
  std::string all;
  for (std::size_t done = 0; done < count; ++done) all += text;
  return all;
}

// `@` marks where the error must point.
struct Mistake {
  std::string text, message;
};

void check_mistake(const std::string& header, Mistake mistake) {
  const std::size_t column = mistake.text.find('@');
  mistake.text.erase(column, 1);
  const std::string message = error_in(header + "\n" + mistake.text);
  CAPTURE(mistake.text);
  CHECK_THAT(message, Catch::StartsWith("input.wl:2:" + std::to_string(column + 1) + ": error: "));
  CHECK_THAT(message, Catch::Contains(mistake.message));
}

TEST_CASE("A mistake in a command is named, at its place", "[errors]") {
  check_mistake("fields: next; precondition: ls(x, nil);",
                GENERATE(values<Mistake>({
                    {"y @= x", "assignment is written ':='"},
                    {"y := x @x := y", "expected ';', found 'x'"},
                    {"y := x @elif := y", "expected ';'"},
                    {"@nil := x", "cannot assign to 'nil'"},
                    {"y := @w'", "a primed variable is local to its formula"},
                    {"y := x.@nxt", "unknown field 'nxt'"},
                    {"y := x@->next", "a field is written 'x.next'"},
                    {"while x != nil do skip@", "expected 'od', found the end of the file"},
                    {"if * then skip @od", "this 'if' is still open"},
                    {"if * then else @else fi", "expected 'fi', found 'else'"},
                    {"@fi", "'fi' has no matching 'if'"},
                    {"@break", "outside any loop"},
                    {"while x@≠nil do od", "write '!='"},
                    {"while @x do od", "expected a condition"},
                    {"if @0 < a < 9 then fi", "comparisons do not chain"},
                    {"a := 1 + @*", "'*' is a choice only as a whole"},
                    {"skip @/* open", "never closed"},
                    {"skip; @\x01", "the byte 0x01"},
                    {"@\x1B[32mskip", "delete this control character"},
                    {"y := new@（)", "only ASCII is allowed"},
                    {"x := @??", "while_synth fills holes"},
                    {"if @x < 1 then fi", "'x' is a pointer, but an integer is needed here"},
                    {"x.next := @1", "'1' is an integer, but a pointer is needed here"},
                    {"while * invariant @lss(x, nil) do od", "did you mean 'ls'?"},
                })));
}

TEST_CASE("A mistake in a declaration is named, at its place", "[errors]") {
  check_mistake(
      "", GENERATE(values<Mistake>({
              {"@skip", "expected 'precondition:'"},
              {"precondition: @; skip", "the empty heap is written 'emp'"},
              {"precondition: @ls(x);", "'ls' takes 2 arguments, but is given 1"},
              {"precondition: ls(x, @0);", "a pointer is needed here"},
              {"precondition: x = nil @|| emp;", "heaps are joined by '\\/'"},
              {"precondition: x.@next = nil;", "a formula cannot read a field"},
              {"precondition: n = 2 * @m;", "a product needs parentheses"},
              {"precondition: (x@->nil) \\/ emp;", "takes no parentheses"},
              {"precondition: (n = @0 * emp);", "takes no parentheses"},
              {"precondition: n = 1 / @m;", "a divisor must be a non-zero literal"},
              {"precondition: n = 1 % @00;", "a divisor must be a non-zero literal"},
              {"precondition: emp; @precondition: emp;", "given twice"},
              {"precondition: emp; x := @new()", "declare the fields first"},
              {"fields: a, @a; precondition: emp;", "the field 'a' is declared twice"},
              {"p { emp => p() } @p { emp => p() } precondition: emp;", "defined twice"},
              {"p { emp => @q() } precondition: emp;", "a rule of 'p' concludes 'q'"},
              {"p { emp => p() | emp => @p(x) } precondition: emp;", "all rules must agree"},
              {"p { x->@y => p(x) } precondition: p(x);", "'y' is not a parameter"},
              {"p { @q() => p() } precondition: p();", "unknown predicate 'q'"},
              {R"(spec "a" { precondition: emp } @spec "a" { precondition: emp })", "two specifications"},
              {R"(precondition: emp; @spec "a" { precondition: emp })", "beside a bare one"},
          })));
}

TEST_CASE("A clash of sorts shows both uses", "[errors]") {
  CHECK(error_in("precondition: x->nil;\nn := 0;\nn := x") ==
        "input.wl:3:6: error: 'x' is a pointer, but an integer is needed here\n"
        "  3 | n := x\n"
        "    |      ^ each variable, slot number and parameter has one sort\n"
        "input.wl:1:15: note: this use makes it a pointer\n"
        "  1 | precondition: x->nil;\n"
        "    |               ^~~~~~\n"
        "input.wl:2:6: note: this use calls for an integer\n"
        "  2 | n := 0;\n"
        "    |      ^\n");
}

TEST_CASE("A definitions file replaces the library", "[errors]") {
  CHECK_THROWS_WITH(Module({"a.wl", "precondition: ls(x, nil)"}, Input{"a.defs", ""}),
                    Catch::Contains("-D replaces the built-in predicates"));
}

TEST_CASE("Nesting is allowed up to the limit, and refused beyond it", "[limits]") {
  struct Nest {
    std::string before, open, middle, close;
  };
  const Nest nest = GENERATE(values<Nest>({
      {"", "while * do ", "skip", " od"},
      {"", "if * then ", "skip", " fi"},
      {"a := ", "(", "1", ")"},
      {"a := ", "- ", "1", ""},
      {"a := ", "", "1", " + 1"},
      {"a := ", "", "x", ".next"},
  }));
  const auto error_at = [&](std::size_t depth) {
    return error_in("fields: next; precondition: emp;" + nest.before + repeated(nest.open, depth) +
                    nest.middle + repeated(nest.close, depth));
  };
  CHECK(error_at(ast::kNestingLimit).empty());
  CHECK_THAT(error_at(ast::kNestingLimit + 1), Catch::Contains("deeper than the limit of 1000"));
  CHECK_THAT(error_at(200'000), Catch::Contains("deeper than the limit of 1000"));
}

TEST_CASE("Length is limited only by the size of the file", "[limits]") {
  const std::size_t count = 100'000;
  const Task task = parse_task("precondition: " + repeated("emp * ", count) + repeated("emp \\/ ", count) +
                               "emp;" + repeated("x := y;", count));
  CHECK(task.program.points.size() == count + 1);
  CHECK_THAT(error_in(std::string(kFileSizeLimit + 1, ' ')), Catch::Contains("16 MiB"));
}

}  // namespace
}  // namespace wp::syntax
