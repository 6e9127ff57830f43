#include "program/builder.hpp"

#include <algorithm>
#include <utility>

#include "program/call_graph.hpp"

namespace wp {
namespace {

// A loop that `goto` makes may overlap another. The one that starts first then takes in the other.
void nest(std::vector<Loop>& loops) {
  std::ranges::sort(loops, {}, &Loop::head);
  std::vector<const Loop*> later;  // The outermost ones, the nearest last.
  for (auto loop = loops.rbegin(); loop != loops.rend(); later.push_back(&*loop++)) {
    for (; !later.empty() && later.back()->head < loop->end; later.pop_back())
      loop->end = std::max(loop->end, later.back()->end);
  }
}

}  // namespace

void ProgramBuilder::declare_records(std::vector<Field> fields, std::vector<Record> records) {
  program_.fields = std::move(fields);
  program_.records = std::move(records);
}

void ProgramBuilder::begin_procedure(Span header) {
  names_.clear();
  temporaries_ = {};
  temporaries_used_ = {};
  temporary_serial_ = 0;
  procedure_entry_ = here();
  procedure_variables_ = static_cast<std::uint32_t>(program_.variables.size());
  append(command::Skip{"proc"}, header);
}

void ProgramBuilder::end_procedure(Procedure procedure, Span end) {
  procedure.entry = procedure_entry_;
  procedure.exit = here();
  procedure.first_variable = procedure_variables_;
  procedure.end_variable = static_cast<std::uint32_t>(program_.variables.size());
  append(command::Return{procedure.results}, end);
  program_.procedures.push_back(std::move(procedure));
}

Var ProgramBuilder::declare(std::string name, Sort sort) {
  if (!names_.insert(name).second) throw InternalError("the variable " + name + " is declared twice");
  program_.variables.push_back(std::move(name));
  program_.sorts.push_back(sort);
  program_.temporary.push_back(false);
  return program_.variable(program_.variables.size() - 1);
}

Var ProgramBuilder::temporary(Sort sort) {
  std::vector<Var>& pool = temporaries_.at(index(sort));
  std::size_t& used = temporaries_used_.at(index(sort));
  while (used == pool.size()) {
    std::string name = "_t" + std::to_string(++temporary_serial_);
    if (names_.contains(name)) continue;
    pool.push_back(declare(std::move(name), sort));
    program_.temporary.back() = true;
  }
  return pool[used++];
}

Label ProgramBuilder::label() {
  destinations_.emplace_back();
  return id_at<Label>(destinations_.size() - 1);
}

void ProgramBuilder::place(Label label) {
  if (std::exchange(destinations_.at(index(label)).is_placed, true))
    throw InternalError("a label is placed twice");
  destinations_[index(std::exchange(current_, label))].target = label;
}

void ProgramBuilder::jump(Label target) {
  const Label unreached = label();
  destinations_[index(std::exchange(current_, unreached))].target = target;
}

void ProgramBuilder::emit(Command command, Span span) {
  if (std::holds_alternative<command::Branch>(command) || std::holds_alternative<command::Exit>(command))
    throw InternalError("a branch or an exit is emitted as a plain command");
  append(std::move(command), span);
}

void ProgramBuilder::branch(command::Branch test, Span span, Label otherwise) {
  edges_.push_back({here(), &Point::otherwise, otherwise});
  append(std::move(test), span);
}

void ProgramBuilder::add_line(Line line, Label below, Label failed) {
  line.end = here();
  program_.lines.push_back(std::move(line));
  line_targets_.emplace_back(below, failed);
}

void ProgramBuilder::append(Command command, Span span) {
  const PointId point = here();
  const Label next = label();
  destinations_[index(std::exchange(current_, next))].target = point;
  program_.points.push_back({.command = std::move(command), .span = span});
  if (!successors(program_.points.back()).empty()) edges_.push_back({point, &Point::next, next});
}

// Shortens the chain of labels that it follows, so that all edges together take linear time.
PointId ProgramBuilder::resolve(Label label) {
  std::vector<Label> chain;
  while (const Label* next = std::get_if<Label>(&destinations_.at(index(label)).target)) {
    if (chain.size() == destinations_.size()) throw InternalError("a cycle of jumps has no point");
    chain.push_back(std::exchange(label, *next));
  }
  const PointId* point = std::get_if<PointId>(&destinations_[index(label)].target);
  if (point == nullptr) throw InternalError("a label is never placed");
  for (const Label passed : chain) destinations_[index(passed)].target = *point;
  return *point;
}

Program ProgramBuilder::finish(Span end) && {
  append(command::Exit{}, end);
  if (resolve(entry_) != PointId{}) throw InternalError("the run does not start at the first point");
  for (const Edge& edge : edges_) program_.points[index(edge.from)].*edge.member = resolve(edge.to);
  for (std::size_t at = 0; at < line_targets_.size(); ++at) {
    program_.lines[at].below = resolve(line_targets_[at].first);
    program_.lines[at].failed = resolve(line_targets_[at].second);
  }
  nest(program_.loops);
  trace_calls(program_);
  return std::move(program_);
}

}  // namespace wp
