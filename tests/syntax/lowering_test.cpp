#include <catch2/catch.hpp>

#include "logic/print.hpp"
#include "program/print.hpp"
#include "syntax/library.hpp"
#include "syntax/module.hpp"
#include "syntax/parser.hpp"

namespace wp::syntax {
namespace {

struct Lowered {
  std::string text, expected;
};

// Each point, with its successors unless the only one is the next point.
std::string listing(const Program& program) {
  std::string text;
  for (std::size_t at = 0; at + 1 < program.points.size(); ++at) {
    const std::vector<PointId> next = successors(program.points[at]);
    text += (at == 0 ? "" : "; ") + to_string(program.points[at].command, program);
    if (next == std::vector{id_at<PointId>(at + 1)}) continue;
    for (const PointId target : next) text += " >" + std::to_string(index(target));
  }
  return text;
}

std::string precondition_of(const Task& task) {
  return to_string(task.specification.precondition, task.definitions, standard_names(task.program.variables));
}

TEST_CASE("Commands become core commands", "[lowering]") {
  const Lowered row = GENERATE(values<Lowered>({
      {"", ""},
      {"while x != nil do x := x.next od", "while x!=nil >1 >2; x := x.next >0"},
      {"x := new(); x.next := nil; y := x; free(y)", "x := new(); x.next := nil; y := x; free(y)"},
      {"if * then stop else return fi; skip", "if * >1 >2; stop; return >4; skip"},
      {"while * do while * do od od", "while * >1 >2; while * >1 >0"},
      {"while true do break; continue od", "while true; break >3; continue >0"},
      {"x.next.next := y.next", "_t1 := x.next; _t2 := y.next; _t1.next := _t2"},
      {"_t1.next := new(); x.next := *", "_t2 := new(); _t1.next := _t2; _t2 := *; x.next := _t2"},
      {"x.key := x.key + 1", "_t2 := x.key; _t1 := _t2 + 1; x.key := _t1"},
      {"assume(!(x = y))", "assume(x!=y) >2 >1; stop"},
      {"assert(x = nil || x.key > 0)",
       "assert(x=nil) >4 >1; _t1 := x.key; assert(_t1 > 0) >4 >3; assert(false)"},
      {"a := a / b % -02", "if b != 0 >2 >1; assert(false); a := a / b % -2"},
      {"a := 1 - 2 - (3 - -a) * 4", "a := 1 - 2 - (3 - -a) * 4"},
      {"skip := stop; true := elif.next; if true = spec then break := nil fi",
       "skip := stop; true := elif.next; if true=spec >3 >4; break := nil"},
  }));
  CAPTURE(row.text);
  CHECK(listing(parse_task("fields: next, key; precondition: emp;" + row.text).program) == row.expected);
}

TEST_CASE("Formulas become symbolic heaps, which print as text that means the same", "[lowering]") {
  const Lowered row = GENERATE(values<Lowered>({
      {"emp * true", "true"},
      {"false", "nil!=nil"},
      {"x->y', _ * ls^1(y', nil) \\/ y'->z'", "x->e', f' * ls(e', nil) \\/ e'->f'"},
      {"x->a * x->a", "x->a * x->a"},
      {"x == y * n != m * m < 0", "x=y * n != m * m < 0"},
      {"x->n - 1, 0", "e' = n - 1 * f' = 0 * x->e', f'"},
      {"(2 * n) / -3 = -(m * m) * k' > 0 \\/ k' = nil", "(2 * n) / -3 = -(m * m) * e' > 0 \\/ nil=e'"},
  }));
  CAPTURE(row.text);
  CHECK(precondition_of(parse_task("precondition: " + row.text)) == row.expected);
  const Task hinted =
      parse_task("precondition: " + row.text + "; while * invariant " + row.expected + " do od");
  CHECK(to_string(hinted.program.loops.at(0).invariant.value(), hinted.definitions,
                  standard_names(hinted.program.variables)) == row.expected);
}

TEST_CASE("A rule's head becomes parameters and equalities", "[lowering]") {
  const Lowered row = GENERATE(values<Lowered>({
      {"emp => p(a, a) | a->b => p(a, b)", "a=b => p(a, b) | a->b => p(a, b)"},
      {"emp => p(nil, 0) | x->y' * p(y', n) => p(x, n + 1)",
       "nil=x * arg1 = 0 => p(x, arg1) | arg1 = e' + 1 * x->f' * p(f', e') => p(x, arg1)"},
      {"a->b => p(a, b) | a->b => p(b, a)", "a->b => p(a, b) | b->a => p(a, b)"},
      {"y'->nil => p(y', _)", "arg1->nil => p(arg1, arg2)"},
  }));
  const Task task = parse_task("p { " + row.text + " } precondition: p(u, v)");
  CHECK(to_string(task.definitions.at(0), task.definitions) == "p { " + row.expected + " }");
}

TEST_CASE("Sorts flow through slots and parameters", "[sorts]") {
  const Task task = parse_task(
      "p { x->_, k * k > 0 => p(x, k) } unreached { x->0 => unreached(x) }"
      "fields: next, key; precondition: p(x, n); a := x.key; b := x.next; c := d");
  using enum Sort;
  CHECK(task.program.variables == std::vector<std::string>{"x", "n", "a", "b", "c", "d"});
  CHECK(task.program.sorts == std::vector{pointer, integer, integer, pointer, pointer, pointer});
  CHECK(task.program.fields.at(1).sort == integer);
  CHECK(task.definitions.size() == 1);
}

TEST_CASE("A file's own definitions shadow the others, in one name space", "[definitions]") {
  const std::string text = "ls { emp => ls(own, b) } unused { missing() => unused() } precondition: cls(x)";
  CHECK(parse_task(text).definitions.at(1).parameters.at(0).name == "own");
  const Module module({"a.wl", text},
                      Input{"a.defs", "cls { ls(given, nil) => cls(given) }; ls { emp => ls() }"});
  const Definitions definitions = module.tasks(Property::safety).at(0).definitions;
  CHECK(definitions.at(0).parameters.at(0).name == "given");
  CHECK(definitions.at(1).parameters.at(0).name == "own");
}

TEST_CASE("Every built-in predicate is found by its name, and is well formed", "[definitions]") {
  Sources sources;
  const ast::File library = parse_definitions(sources, sources.add("library", std::string(library_text())));
  REQUIRE(library.definitions.size() == library_names().size());
  for (const ast::Definition& definition : library.definitions) {
    const std::string head(sources.text(definition.rules.front().head.span));
    const Task task = parse_task("precondition: " + head);
    CHECK(task.definitions.at(0).name == definition.name.text);
    CHECK(task.definitions.at(0).rules.size() == definition.rules.size());
  }
}

TEST_CASE("Each named specification is a task", "[specifications]") {
  const Module module({"a.wl", R"(spec "a \"b\"" termination { precondition: x->nil; postcondition: emp }
                                  spec "c" { precondition: emp; } free(x))"});
  CHECK(module.specification_names() == std::vector<std::string>{"a \"b\"", "c"});
  const std::vector<Task> tasks = module.tasks(Property::safety);
  REQUIRE(tasks.size() == 2);
  CHECK(tasks[0].property == Property::termination);
  CHECK(tasks[1].property == Property::safety);
  CHECK(listing(tasks[0].program) == "free(x)");
  CHECK(listing(tasks[1].program) == "free(x)");
  CHECK(precondition_of(module.tasks(Property::safety, "c").at(0)) == "emp");
  CHECK_THROWS_WITH(module.tasks(Property::safety, "d"), Catch::Contains("no specification is called 'd'"));
}

TEST_CASE("A file as people save it means what the clean one does", "[typed]") {
  const std::string text = GENERATE(
      "\xEF\xBB\xBF"
      "fields: next;\r\nprecondition: ls(x,nil);\r\nwhile x!=nil do\r\n\tx := x.next\r\nod\r\n",
      "fields: next;\rprecondition: ls(x,nil); // old Mac\rwhile x!=nil do x := x.next od\r",
      "/* caf\xE9 */ fields:next;;precondition:ls(x,nil);while(x!=nil)do/**/;x:=x.next;od;// end",
      "precondition : ls ( x , nil ) ;\n\nfields\xC2\xA0: next ;\nwhile !(x == nil) do x := x . next od");
  const Task task = parse_task(text);
  CHECK(precondition_of(task) == "ls(x, nil)");
  CHECK(listing(task.program) == "while x!=nil >1 >2; x := x.next >0");
}

}  // namespace
}  // namespace wp::syntax
