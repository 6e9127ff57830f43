#include "program/print.hpp"

#include <algorithm>

#include "logic/print.hpp"

namespace wp {
namespace {

using Origin = command::Branch::Origin;

std::string name_in(const Program& program, Var var) {
  return var.is_nil() ? "nil" : program.variables[var.index()];
}

std::string branch_text(const command::Branch& branch, const Program& program) {
  const std::string condition = to_string(branch.condition, program);
  if (branch.origin == Origin::assertion) return "assert(" + condition + ")";
  if (branch.origin == Origin::assumption) return "assume(" + condition + ")";
  return (branch.origin == Origin::loop ? "while " : "if ") + condition;
}

std::string elided(PointId point) { return std::to_string(index(point)) + ": ..."; }

bool is_exit(PointId point, const Program& program) {
  return std::holds_alternative<command::Exit>(program.at(point).command);
}

std::string followed_by(PointId point, const Program& program) {
  return is_exit(point, program) ? "" : "; " + elided(point);
}

// Whether this branch, or this constant, is the whole condition of a loop, so that it reads as the user's
// `while`.
bool is_whole_loop_test(PointId id, const Program& program) {
  const auto loop = std::ranges::lower_bound(program.loops, id, {}, &Loop::head);
  if (loop == program.loops.end() || loop->head != id) return false;
  const auto inside = [&](PointId point) { return point >= loop->head && point < loop->end; };
  const Point& point = program.at(id);
  if (!inside(point.next) ||
      (std::holds_alternative<command::Branch>(point.command) && inside(point.otherwise)))
    return false;
  return point.next == id || program.at(point.next).span.begin >= loop->span.end;
}

std::string branch_continuation(PointId id, const command::Branch& branch, const Program& program) {
  const Point& point = program.at(id);
  if (branch.origin == Origin::loop && is_whole_loop_test(id, program)) {
    return branch_text(branch, program) + " do " + elided(point.next) + " od" +
           followed_by(point.otherwise, program);
  }
  const Command& failure = program.at(point.otherwise).command;
  if ((branch.origin == Origin::assertion && std::holds_alternative<command::Fail>(failure)) ||
      (branch.origin == Origin::assumption && std::holds_alternative<command::Stop>(failure))) {
    return branch_text(branch, program) + followed_by(point.next, program);
  }
  return "if " + to_string(branch.condition, program) + " then " +
         (is_exit(point.next, program) ? "skip" : elided(point.next)) +
         (is_exit(point.otherwise, program) ? "" : " else " + elided(point.otherwise)) + " fi";
}

}  // namespace

std::string to_string(const command::Condition& condition, const Program& program) {
  return std::visit(
      Overloaded{
          [](const command::Choice&) { return std::string("*"); },
          [&](const command::PointerTest& test) {
            return name_in(program, test.left) + (test.equal ? "=" : "!=") + name_in(program, test.right);
          },
          [&](const Fact& fact) { return to_string(fact, standard_names(program.variables), false); },
      },
      condition);
}

std::string to_string(const Command& command, const Program& program) {
  using namespace command;
  const auto name = [&](Var var) { return name_in(program, var); };
  const auto slot = [&](Var base, std::uint32_t number) {
    return name(base) + "." + program.fields[number].name;
  };
  return std::visit(
      Overloaded{
          [](const Skip& skip) { return std::string(skip.text); },
          [](const Stop&) { return std::string("stop"); },
          [](const Exit&) { return std::string("return"); },
          [](const Fail&) { return std::string("assert(false)"); },
          [&](const Assign& assign) { return name(assign.target) + " := " + name(assign.source); },
          [&](const Compute& compute) {
            return name(compute.target) +
                   " := " + to_string(compute.value, standard_names(program.variables));
          },
          [&](const Havoc& havoc) { return name(havoc.target) + " := *"; },
          [&](const Load& load) { return name(load.target) + " := " + slot(load.base, load.slot); },
          [&](const Store& store) { return slot(store.base, store.slot) + " := " + name(store.value); },
          [&](const New& allocation) { return name(allocation.target) + " := new()"; },
          [&](const Free& free) { return "free(" + name(free.base) + ")"; },
          [&](const Branch& branch) { return branch_text(branch, program); },
      },
      command);
}

std::string continuation(PointId point, const Program& program) {
  if (is_exit(point, program)) return "";
  const Point& here = program.at(point);
  const std::string label = std::to_string(index(point)) + ": ";
  if (const auto* branch = std::get_if<command::Branch>(&here.command)) {
    return label + branch_continuation(point, *branch, program);
  }
  if (std::holds_alternative<command::Skip>(here.command) && is_whole_loop_test(point, program))
    return label + to_string(here.command, program) + " do " + elided(here.next) + " od";
  return label + to_string(here.command, program) +
         (successors(here).empty() ? "" : followed_by(here.next, program));
}

std::string slot_name(const Program& program, std::size_t slot) {
  return slot < program.fields.size() ? program.fields[slot].name : "#" + std::to_string(slot + 1);
}

}  // namespace wp
