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
      {"for i := 1 to n do if * then continue fi; skip od",
       "i := 1; while i <= n >2 >6; if * >3 >4; continue >5; skip; i := i + 1 >1"},
      {"for i := 9 downto i do od", "i_last := i; i := 9; while i >= i_last >3 >4; i := i - 1 >2"},
      {"if 0 <= x.key < n then skip fi", "_t1 := x.key; if 0 <= _t1 >2 >4; if _t1 < n >3 >4; skip"},
      {"a := min(a, b)", "if a <= b >1 >2; a := a >3; a := b"},
      {"a := true; b := x = nil; while !a do od",
       "a := 1; if x=nil >2 >3; b := 1 >4; b := 0; while a = 0 >4 >5"},
      {"false := 7; a := false; x := true.next", "false := 7; a := false; x := true.next"},
      {"for := to; proc := old; min := max; record.next := global",
       "for := to; proc := old; min := max; record.next := global"},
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
      {"0 <= i < n * (n > m >= _)", "0 <= i * i < n * n > m * m >= e'"},
      {"max(a, b) = 1 * b < max(a, b)", "a = 1 * b < a * a >= b \\/ b = 1 * b < b * a < b"},
      {"n = true * abs(n) > false", "n = 1 * n > 0 * n >= 0 \\/ n = 1 * -n > 0 * n < 0"},
      {"[b'] < [a], [c'] <= [a] : ls[b'](x, nil)", "ls(x, nil)"},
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

TEST_CASE("A cell of a record has every slot, in the record's order", "[records]") {
  const Task task = parse_task(
      "fields: key; record R { next, key: int, other } precondition: x->R{other: y, key: k} * y->R{} * z->k");
  CHECK(precondition_of(task) == "x->R{e', k, y} * y->R{f', g', h'} * z->k");
  CHECK(task.program.records.at(0).sorts == std::vector{Sort::integer});
  CHECK(task.program.records.at(1).fields == std::vector<std::uint32_t>{1, 0, 2});
}

TEST_CASE("An assertion is a formula if it has something that no condition has", "[lowering]") {
  const auto [text, is_formula] = GENERATE(table<std::string, bool>({
      {"x->y", true},
      {"emp", true},
      {"n > 0 * ls(x, nil)", true},
      {"ls^1(x, nil)", true},
      {"n = 2 + k'", true},
      {"x = nil * y = nil", true},
      {"n = 0 \\/ n = 1", true},
      {"max(x)", true},
      {"list(x) * x->_", true},
      {"list(x)", false},
      {"a < b * c < d", false},
      {"a * b = c && c * b = a", false},
      {"abs(n)", false},
      {"n = old(n)", false},
      {"x /* -> */ = nil", false},
  }));
  CAPTURE(text);
  const Task task = parse_task(
      "max { emp => max(x) } proc list(x) returns (r) { r := 1 } precondition: emp; assert(" + text + ")");
  CHECK(has_heap_assertion(task.program) == is_formula);
}

std::string names_of(const std::vector<Var>& vars, const Program& program) {
  std::string text;
  for (const Var var : vars) text += (text.empty() ? "" : " ") + program.variables.at(var.index());
  return text;
}

TEST_CASE("A procedure takes the globals that it may use, and gives back those that it may assign",
          "[procedures]") {
  const Program program = parse_task(R"(global read, written, idle;
      proc unreached() { idle := nil }
      proc inner() { written := read }
      proc outer(read) returns (r) { inner(); r := read }
      precondition: emp; written := outer(nil))")
                              .program;
  REQUIRE(program.procedures.size() == 2);
  CHECK(names_of(program.procedures[1].parameters, program) == "read read_0 written");
  CHECK(names_of(program.procedures[1].results, program) == "r written");
  CHECK(names_of(variables_written(program.points[0].command), program) == "written _t1");
}

TEST_CASE("A local is made arbitrary only if it may be read first", "[procedures]") {
  const auto [body, expected] = GENERATE(table<std::string, std::string>({
      {"r := x", ""},
      {"", "r"},
      {"a := a; return a", "a"},
      {"if * then r := x else r := nil fi", ""},
      {"if * then r := x fi", "r"},
      {"if * then return x elif * then stop else r := x fi", ""},
      {"if * then return fi; r := x", "r"},
      {"while * do a := x; r := a od", "r"},
      {"r := x; assert(a->old(r))", "r a"},
  }));
  const Program program =
      parse_task("proc f(x) returns (r) { " + body + " } precondition: emp; f(nil)").program;
  std::vector<Var> arbitrary;
  for (const Point& point : program.points) {
    if (const auto* havoc = std::get_if<command::Havoc>(&point.command)) arbitrary.push_back(havoc->target);
  }
  CAPTURE(body);
  CHECK(names_of(arbitrary, program) == expected);
}

TEST_CASE("In a contract, parameters mean their values at the call, and other names are logical",
          "[procedures]") {
  const Task task = parse_task(R"(global g;
      proc f(x, y) returns (r) precondition: x->n, r * g = k; postcondition: r->x, y * g = old(g) * old(k) = n;
      { n := x; x := nil; g := n; assert(n->k); r := f(n, y) })");
  const Program& program = task.program;
  const auto text = [&](const Formula& formula) {
    return to_string(formula, task.definitions, standard_names(program.variables));
  };
  CHECK(precondition_of(task) == "g=k * x->n_0, r_0");
  CHECK(text(task.specification.postcondition.value()) == "g=old(g) * n_0=k * r->old(x), y");
  std::vector<std::string> assertions;
  for (const Point& point : program.points) {
    if (const auto* check = std::get_if<command::Check>(&point.command))
      assertions.push_back(text(check->formula));
  }
  CHECK(assertions == std::vector<std::string>{"n->k * true", "n->e' * true"});

  const Contract& advice = program.procedures.at(0).contracts.at(0);
  const VarNames names = [&](Var var) {
    return var.kind() == VarKind::parameter ? "<" + advice.logical_names.at(var.index()) + ">"
                                            : program.variables.at(var.index());
  };
  CHECK(to_string(advice.precondition, task.definitions, names) ==
        "g=<k> * x=<old(x)> * y=<old(y)> * g=<old(g)> * x-><n>, <r>");
  CHECK(to_string(advice.postcondition, task.definitions, names) ==
        "g=<old(g)> * <n>=<k> * r-><old(x)>, <old(y)>");
}

TEST_CASE("Each contract is a task with a key of its own", "[specifications]") {
  const Module module({"a.wl", R"(
      proc one() precondition: emp; { }
      proc many() precondition: emp; postcondition: emp; precondition: true; spec "2" termination { precondition: emp } { }
      proc none() { }
      proc taken() precondition: emp; { }
      spec "taken" { precondition: emp })"});
  CHECK(module.specification_names() ==
        std::vector<std::string>{"one", "many/1", "many/2'", "many/2", "taken/1", "taken"});
  CHECK(module.tasks(Property::safety, "many/2").at(0).property == Property::termination);
  CHECK(module.tasks(Property::safety, std::nullopt, "many").size() == 3);
  CHECK(module.tasks(Property::safety, "1").size() == 2);
  CHECK_THROWS_WITH(module.claims(std::nullopt, "none"),
                    Catch::Contains("the procedure 'none' has no contract"));
  CHECK_THROWS_WITH(module.claims(std::nullopt, "any"), Catch::Contains("no procedure is called 'any'"));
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
