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

TEST_CASE("A sequence stands only in a formula, and only where its sort fits", "[errors]") {
  check_mistake("fields: next;",
                GENERATE(values<Mistake>({
                    {"precondition: s = []; @t := s", "'t' is a sequence, which no command or cell can hold"},
                    {"precondition: x->@[1]; skip", "no command or cell can hold"},
                    {"proc f(@s) precondition: s = []; { skip }", "no command or cell can hold"},
                    {"precondition: s = []; n := @size(s)", "sequences stand only in formulas"},
                    {"precondition: s = [] * @s < 1; skip", "'s' is a sequence, but an integer is needed"},
                    {"precondition: s = [@nil]; skip", "'nil' is a pointer, but an integer is needed"},
                    {"precondition: 1 in @2; skip", "'2' is an integer, but a sequence is needed"},
                    {"precondition: s = [1, 2@; skip", "expected ',' or ']'"},
                    {"precondition: s = @rev(a, b); skip", "'rev' takes 1 argument"},
                })));
  CHECK(error_in("size { emp => size(in) }; precondition: size(rev) * notin = sum; in := sum").empty());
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
                    {"while @x do od", "a pointer is no condition"},
                    {"if 0 < a @> 9 then fi", "only comparisons that point one way chain"},
                    {"if a = b @= c then fi", "only comparisons that point one way chain"},
                    {"a := @min(b)", "'min' takes 2 arguments, but is given 1"},
                    {"a := @old(a)", "'old' stands only in a postcondition, a hint or an assertion"},
                    {"assert(old(@x.next) = nil)", "'old' takes only variables and arithmetic"},
                    {"assert(x->@next != nil)", "a field is written 'x.next'"},
                    {"assert(@lss(x, nil))", "did you mean 'ls'?"},
                    {"if @ls(x, nil) then fi", "a predicate stands only in a formula"},
                    {"for i := 1 to n do if * then @i := 0 fi od", "assigns its counter 'i'"},
                    {"for i := 1 to n do for @i := 1 to n do od od", "assigns its counter 'i'"},
                    {"for i := 1 to @x do od", "'x' is a pointer"},
                    {"for i := 1 to n do skip @fi", "this 'for' is still open"},
                    {"for i @= 1 to n do od", "assignment is written ':='"},
                    {"for i @in n do od", "'for i := a to b do ... od'"},
                    {"for i := 1 @until n do od", "expected 'to' or 'downto'"},
                    {"for i := 1 to n @step 2 do od", "in steps of 1"},
                    {"skip; proc @f() { }", "declarations come before"},
                    {"a := 1 + @*", "'*' is a choice only as a whole"},
                    {"skip @/* open", "never closed"},
                    {"skip; @\x01", "the invisible character U+0001"},
                    {"@\x1B[32mskip", "colour code"},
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

TEST_CASE("A mistake about a record is named, at its place", "[errors]") {
  check_mistake("record Node { next, key: int } record Box { item }",
                GENERATE(values<Mistake>({
                    {"precondition: x->@Nod{};", "declared records: 'Node', 'Box'"},
                    {"precondition: x->Node{@item: y};", "'Node' has no field 'item'"},
                    {"precondition: x->Node{key: 1, @key: 2};", "the field 'key' is given twice"},
                    {"precondition: @x->Node{y};", "'Node' has 2 fields, but this cell gives 1"},
                    {"precondition: x->Node{y, key: @1};", "names the field of every value, or of none"},
                    {"precondition: x->Node{next: y, @1};", "names the field of every value, or of none"},
                    {"precondition: x->Node{key: @nil};", "an integer is needed here"},
                    {"precondition: emp; x := @new()", "name the record, as in 'new Node()'"},
                    {"precondition: emp; x.key := @x", "an integer is needed here"},
                    {"record @Box { } precondition: emp;", "the record 'Box' is declared twice"},
                    {"record Pair { a, @a } precondition: emp;", "the field 'a' is declared twice"},
                    {"record Pair { @key } precondition: emp;", "fields of one name have one sort"},
                    {"record Pair { a: @bool } precondition: emp;", "unless it says ': int'"},
                    {"fields: key; precondition: x->@nil;", "an integer is needed here"},
                })));
}

TEST_CASE("A mistake about a procedure is named, at its place", "[errors]") {
  check_mistake(
      "proc none() { } proc next(n) returns (m) { m := n + 1 } proc both(x) returns (y, k) { free(x); k := 0 "
      "}",
      GENERATE(values<Mistake>({
          {"precondition: emp; @nxt(1)", "did you mean 'next'?"},
          {"precondition: emp; a := @next(1, 2)", "'next' takes 1 argument, but is given 2"},
          {"precondition: emp; a := 1 + @none()", "'none' has 0 results, but a value needs 1"},
          {"precondition: emp; a := @both(x)", "'both' has 2 results, but a value needs 1"},
          {"precondition: emp; @a, b := next(1)", "'next' has 1 result, but this command takes 2"},
          {"precondition: emp; a := next(@nil)", "one sort in all its calls"},
          {"precondition: emp; free(@next(1))", "'next(1)' is an integer, but a pointer is needed here"},
          {"precondition: z->nil; y, @z := both(z)", "'z' is a pointer, but an integer is needed here"},
          {"precondition: emp; @next(1) := 2", "cannot assign to this expression"},
          {"proc f() { later(@1) } proc later(x) { free(x) } precondition: emp;", "a pointer is needed here"},
          {"proc f() returns (a, b) { @return 1 } precondition: emp;", "but this 'return' gives 1"},
          {"proc @none() { } precondition: emp;", "the procedure 'none' is declared twice"},
          {"proc f(a, @a) { } precondition: emp;", "the parameter 'a' is declared twice"},
          {"proc f() returns (a, @a) { } precondition: emp;", "the result 'a' is declared twice"},
          {"global g; global @g; precondition: emp;", "the global 'g' is declared twice"},
          {"global g; proc f() { g := 1 } precondition: @g->nil;", "'g' is an integer"},
          {"proc f(n@: int) { }", "parameters are not given sorts"},
          {"proc f(x) precondition: x->y { x @:= nil }", "end the contract before it with ';'"},
          {"proc f(x) precondition: x->y { skip }@", "end the contract before it with ';'"},
          {"proc f() returns (a, b) { return (a@, b) }", "take no parentheses"},
          {"proc f(x) returns (a, b) { return @both(x) } precondition: emp;", "assign them first"},
          {"proc f() returns @r { }", "a procedure is written"},
          {"global g @= 1;", "a global has no initial value"},
          {"proc f() @skip", "expected a contract or '{'"},
          {"proc f() { skip@", "expected '}', found the end of the file"},
          {"proc f() { while * do @}", "this 'while' is still open"},
          {"proc f() { @break }", "'return' ends the procedure"},
          {"proc f() postcondition: emp; @{ }", "expected 'precondition:'"},
          {"proc f(n) precondition: n = @old(n); { }", "'old' stands only in"},
          {R"(proc f() spec "a" { precondition: emp } @spec "a" { precondition: emp } { })",
           "two specifications"},
          {"proc f() precondition: emp; { } @f()", "expected 'precondition:'"},
      })));
  CHECK_THAT(error_in("proc f() { }"), Catch::Contains("the file has no claim"));
}

TEST_CASE("A command of another language gets what to write here", "[errors]") {
  check_mistake("fields: next; precondition: ls(x, nil);",
                GENERATE(values<Mistake>({
                    {"while * do skip @done", "a loop ends with 'od'"},
                    {"while * do x := nil; @done", "a loop ends with 'od'"},
                    {"while * do y := x @end", "a loop ends with 'od', and"},
                    {"if * then @begin skip end", "there is no 'begin'"},
                    {"if * then skip @endif", "ends with 'fi'"},
                    {"if * then skip @elsif * then skip fi", "write 'elif'"},
                    {"if * then skip else if * then skip fi@", "'elif' needs no 'fi'"},
                    {"@While x != nil do od", "lower case"},
                    {"while x != nil @DO od", "lower case"},
                    {"while (x != nil) @{ }", "'while c do ... od'"},
                    {"while x != nil@: skip", "'while c do ... od'"},
                    {"if x = nil @do skip od", "'if c then ... fi'"},
                    {"@do { skip } while (x != nil)", "'while c do ... od'"},
                    {"@for (i = 0; i < n; i++)", "the loops are"},
                    {"@repeat skip until x = nil", "the loops are"},
                    {"@switch (n) {", "'if c then ... elif"},
                    {"goto @out", "there is no label 'out'"},
                    {"while * do @invariant ls(x, nil); od", "before 'do'"},
                    {"while * @variant n do od", "a measure stands before 'do'"},
                    {"y := @malloc(sizeof(Node))", "'x := new()'"},
                    {"y := @cons(1, nil)", "'x := new()'"},
                    {"y := @new Node()", "unknown record 'Node'"},
                    {"y := new(@2)", "'x := new()'"},
                    {"@new(y)", "'x := new()'"},
                    {"@dispose(x)", "'free(x)'"},
                    {"@delete x", "'free(x)'"},
                    {"free @x", "in parentheses"},
                    {"i@++", "found '++'"},
                    {"@--i", "'i := i - 1'"},
                    {"j := i+@+", "'i := i + 1'"},
                    {"i @+= 1", "no compound assignment"},
                    {"i @<- 1", "assignment is written ':='"},
                    {"x, y := @y, x", "one variable at a time"},
                    {"x := y @:= nil", "one variable at a time"},
                    {"@int i", "variables are not declared"},
                    {"@var i: integer", "variables are not declared"},
                    {"Node @*p = x", "variables are not declared"},
                    {"@struct node *p", "'fields: next, key;'"},
                    {"table@[i] := 0", "there are no arrays"},
                    {"y := table@[i]", "there are no arrays"},
                    {"if table@[i] = 0 then fi", "there are no arrays"},
                    {"y := @[x]", "as in 'x.next'"},
                    {"@[x] := y", "as in 'x.next'"},
                    {"y := *@x", "as in 'x.next'"},
                    {"@*x := y", "as in 'x.next'"},
                    {"y := (*@x).next", "as in 'x.next'"},
                    {"y := x@^.next", "as in 'x.next'"},
                    {"while x@->next != nil do od", "a field is written 'x.next'"},
                    {"while (x@->next != nil) do od", "a field is written 'x.next'"},
                    {"y := @&x", "has no address"},
                    {"if @not x = nil then fi", "write '!'"},
                    {"if x @is None then fi", "as in x = nil"},
                    {"if x = nil @and y = nil then fi", "write '&&'"},
                    {"if x <@> nil then fi", "write '!='"},
                    {"if a =@< b then fi", "write '<='"},
                    {"a := b @mod 2", "write '%'"},
                    {"a := 2 *@* b", "there is no power"},
                    {"a := b <@< 1", "no operators on bits"},
                    {"a := b @? 1 : 0", "no conditional expression"},
                    {"a := 1.@5", "the only numbers are integers"},
                    {"a := @0x10", "decimal digits only"},
                    {"a := @\"text\"", "no strings"},
                    {"a := @length(x)", "unknown procedure 'length'"},
                    {"@reverse(x)", "'proc reverse(x) { ... }'"},
                    {"@def reverse(x):", "a procedure is written"},
                    {"return @x", "takes no value"},
                    {"@print(x)", "there is no output"},
                    {"@pass", "write 'skip'"},
                    {"@ensures ls(x, nil);", "'postcondition: F;'"},
                    {"skip; @-- a remark", "a comment starts with"},
                    {"skip; (* @a remark *)", "a comment starts with"},
                })));
}

TEST_CASE("The notation of a paper gets what to write here", "[errors]") {
  check_mistake("", GENERATE(values<Mistake>({
                        {"precondition: x @|-> y;", "a cell is written 'x->y'"},
                        {"precondition: x @↦ y;", "write '->'"},
                        {"precondition: x->(a@, b);", "as in 'x->a, b'"},
                        {"precondition: x->@{next: y};", "as in 'x->a, b'"},
                        {"precondition: x->-@;", "'_' stands for any value"},
                        {"precondition: @exists y. x->y;", "prime it"},
                        {"precondition: @∃y. x->y;", "prime it"},
                        {"precondition: @forall y. x->y;", "no universal quantifier"},
                        {"precondition: ls(x, y) @-* ls(x, nil);", "no magic wand"},
                        {"precondition: x->y -@* ls(x, nil);", "no magic wand"},
                        {"precondition: x->y @&*& emp;", "joined by '*'"},
                        {"precondition: x->y *@* emp;", "joined by one '*'"},
                        {"precondition: x = y @∧ emp;", "joined by '*'"},
                        {"precondition: x = y @and emp;", "joined by '*'"},
                        {"precondition: x = y @| emp;", "joined by '\\/'"},
                        {"precondition: x->nil @|- ls(x, nil);", "an entailment is written"},
                        {"precondition: @empty;", "'emp'"},
                        {"precondition: @{ emp };", "takes no braces"},
                        {"@{ ls(x, nil) } skip", "'precondition: F;'"},
                        {"@requires ls(x, nil);", "'precondition: F;'"},
                        {"@Precondition: emp;", "lower case"},
                        {"@#include <stdlib.h>", "no preprocessor"},
                    })));
}

TEST_CASE("A variable may be called by a word of another language", "[errors]") {
  CHECK(error_in("precondition: emp; done := 0; end := done; While := int").empty());
  check_mistake("fields: next; precondition: emp;", GENERATE(values<Mistake>({
                                                        {"done @= 1", "assignment is written ':='"},
                                                        {"a := 1 @done := 1", "insert ';'"},
                                                        {"a := end @b := 1", "insert ';'"},
                                                        {"a := b @end.next := b", "insert ';'"},
                                                        {"if a = end @skip fi", "insert 'then'"},
                                                    })));
}

TEST_CASE("A character that cannot be told by its look is shown by its code point", "[errors]") {
  CHECK(error_in("precondition: emp;\nx :=\u200B y") ==
        "input.wl:2:5: error: expected a value, found the invisible character U+200B\n"
        "  2 | x :=<U+200B> y\n"
        "    |     ^~~~~~~~ delete it, or put a plain space in its place\n");
  check_mistake("precondition: emp;",
                GENERATE(values<Mistake>({{"x := @\u0443", "(U+0443)"}, {"x := @\xE9", "the byte 0xE9"}})));
}

TEST_CASE("Every kind of line end gives the same message", "[errors]") {
  const auto error_with = [](const std::string& end) {
    return error_in("precondition: emp;" + end + end + "x := y // why" + end + "y := x" + end);
  };
  CHECK_THAT(error_with("\n"), Catch::StartsWith("input.wl:3:7: error: expected ';'"));
  CHECK(error_with(GENERATE("\r", "\r\n")) == error_with("\n"));
}

TEST_CASE("A literal may be as long as the limit, and no longer", "[limits]") {
  const std::string program = "precondition: emp; n := 000" + std::string(ast::kMostDigits, '7');
  CHECK(error_in(program).empty());
  CHECK_THAT(error_in(program + "7"), Catch::Contains("150001 digits, more than the limit of 150000"));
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
      {"a := ", "f(", "1", ")"},
      {"a := ", "min(1, ", "1", ")"},
      {"a := ", "(1 < ", "1", ")"},
      {"a := 0 < ", "", "1", " < 1"},
  }));
  const auto error_at = [&](std::size_t depth) {
    return error_in("fields: next; proc f(n) returns (n) { } precondition: emp;" + nest.before +
                    repeated(nest.open, depth) + nest.middle + repeated(nest.close, depth));
  };
  CHECK(error_at(ast::kNestingLimit).empty());
  CHECK_THAT(error_at(ast::kNestingLimit + 1), Catch::Contains("deeper than the limit of 1000"));
  CHECK_THAT(error_at(200'000), Catch::Contains("deeper than the limit of 1000"));
}

TEST_CASE("A heap may have as many extrema as the limit, and no more", "[limits]") {
  std::string program = "precondition: 0 = 0";
  for (int serial = 0; serial < 10; ++serial) program += " + abs(n" + std::to_string(serial) + ")";
  CHECK(parse_task(program).specification.precondition.size() == 1024);
  CHECK_THAT(error_in(program + " + abs(m)"), Catch::Contains("at most 10 times"));
}

TEST_CASE("A chain of calls may be as long as the file", "[limits]") {
  const std::size_t count = 20'000;
  std::string text = "global g; proc p0() { g := g + 1 }";
  for (std::size_t at = 1; at <= count; ++at)
    text += "proc p" + std::to_string(at) + "() { p" + std::to_string(at - 1) + "() }";
  const Program program = parse_task(text + "precondition: emp; p" + std::to_string(count) + "()").program;
  REQUIRE(program.procedures.size() == count + 1);
  CHECK(program.procedures.back().results.size() == 1);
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
