#include "program/builder.hpp"

#include <catch2/catch.hpp>
#include <random>

namespace wp {
namespace {

Program finished(ProgramBuilder& builder) { return std::move(builder).finish({}); }

// The successors of each point, as in "1 | 2 0 | ".
std::string edges_of(const Program& program) {
  std::string text;
  for (const Point& point : program.points) {
    for (const PointId next : successors(point)) text += std::to_string(index(next)) + " ";
    text += "| ";
  }
  return text;
}

void emit_skip(ProgramBuilder& builder) { builder.emit(command::Skip{}, {}); }
void emit_choice(ProgramBuilder& builder, Label otherwise) {
  builder.branch({command::Choice{}}, {}, otherwise);
}

TEST_CASE("Commands follow each other, and the Exit comes last", "[builder]") {
  ProgramBuilder builder;
  emit_skip(builder);
  builder.emit(command::Stop{}, {});
  emit_skip(builder);
  const Program program = std::move(builder).finish({FileId{}, 7, 7});
  CHECK(edges_of(program) == "1 | | 3 | | ");
  CHECK(std::holds_alternative<command::Exit>(program.points.back().command));
  CHECK(program.points.back().span.begin == 7);
}

TEST_CASE("A jump may enter a loop in the middle, and may lead to another jump", "[builder]") {
  ProgramBuilder builder;
  const Label top = builder.label();
  const Label middle = builder.label();
  const Label again = builder.label();
  const Label out = builder.label();
  emit_choice(builder, middle);
  builder.place(top);
  emit_choice(builder, again);
  builder.place(middle);
  emit_choice(builder, out);
  builder.place(again);
  builder.jump(top);
  builder.place(out);
  CHECK(edges_of(finished(builder)) == "1 2 | 2 1 | 1 3 | | ");
}

TEST_CASE("Each edge leads where a reader of the listing would go", "[builder]") {
  std::mt19937 random(GENERATE(range(0U, 50U)));
  constexpr std::size_t kLines = 20;
  ProgramBuilder builder;
  std::vector<Label> labels(kLines + 1);
  for (Label& label : labels) label = builder.label();
  // Each line is labelled, and is either a branch to any line or a bare jump to a later one.
  std::vector<std::size_t> targets;
  std::vector<std::optional<PointId>> points;
  for (std::size_t line = 0; line < kLines; ++line) {
    builder.place(labels[line]);
    const bool is_jump = line > 0 && random() % 2 == 0;
    targets.push_back(is_jump ? line + 1 + random() % (kLines - line) : random() % (kLines + 1));
    points.push_back(is_jump ? std::nullopt : std::optional(builder.here()));
    is_jump ? builder.jump(labels[targets.back()]) : emit_choice(builder, labels[targets.back()]);
  }
  builder.place(labels.back());
  points.emplace_back(builder.here());
  const Program program = finished(builder);
  const auto reached_from = [&](std::size_t line) {
    while (!points[line]) line = targets[line];
    return points[line].value();
  };
  for (std::size_t line = 0; line < kLines; ++line) {
    if (const std::optional<PointId> point = points[line])
      CHECK(successors(program.at(*point)) ==
            std::vector{reached_from(line + 1), reached_from(targets[line])});
  }
}

TEST_CASE("Loops come out in the order of their heads", "[builder]") {
  ProgramBuilder builder;
  const Label outer = builder.label();
  const Label inner = builder.label();
  const Label out = builder.label();
  builder.place(outer);
  emit_choice(builder, out);
  builder.place(inner);
  builder.add_loop({.head = builder.here()});
  emit_choice(builder, outer);
  builder.jump(inner);
  builder.place(out);
  builder.add_loop({.head = PointId{0}});
  const Program program = finished(builder);
  REQUIRE(program.loops.size() == 2);
  CHECK(program.loops[0].head == PointId{0});
  CHECK(program.loops[1].head == PointId{1});
}

TEST_CASE("Temporaries avoid declared names, and are used again once released", "[builder]") {
  ProgramBuilder builder;
  builder.declare("_t1", Sort::pointer);
  const Var first = builder.temporary(Sort::pointer);
  CHECK(builder.temporary(Sort::pointer) != first);
  builder.release_temporaries();
  CHECK(builder.temporary(Sort::integer).is_integer());
  CHECK(builder.temporary(Sort::pointer) == first);
  const Program program = finished(builder);
  CHECK(program.variables == std::vector<std::string>{"_t1", "_t2", "_t3", "_t4"});
  CHECK(program.temporary == std::vector{false, true, true, true});
}

TEST_CASE("A front end's mistake is refused", "[builder]") {
  ProgramBuilder builder;
  const Label label = builder.label();
  SECTION("a label that is never placed") {
    emit_choice(builder, label);
    CHECK_THROWS_WITH(finished(builder), "a label is never placed");
  }
  SECTION("a label that is placed twice") {
    builder.place(label);
    CHECK_THROWS_WITH(builder.place(label), "a label is placed twice");
  }
  SECTION("a jump to itself") {
    emit_skip(builder);
    builder.place(label);
    builder.jump(label);
    CHECK_THROWS_WITH(finished(builder), "a cycle of jumps has no point");
  }
  SECTION("a jump over the first point") {
    builder.jump(label);
    emit_skip(builder);
    builder.place(label);
    CHECK_THROWS_WITH(finished(builder), "the run does not start at the first point");
  }
  SECTION("a second exit") { CHECK_THROWS_AS(builder.emit(command::Exit{}, {}), InternalError); }
  SECTION("a name that is declared twice") {
    builder.declare("x", Sort::pointer);
    CHECK_THROWS_AS(builder.declare("x", Sort::integer), InternalError);
  }
}

}  // namespace
}  // namespace wp
