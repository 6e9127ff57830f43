#include "program/print.hpp"

#include <algorithm>

#include "program/wording.hpp"

namespace wp {
namespace {

using Origin = command::Branch::Origin;

std::string branch_text(const command::Branch& branch, const VarNames& names) {
  const std::string condition = to_string(branch.condition, names);
  if (branch.origin == Origin::assertion) return "assert(" + condition + ")";
  if (branch.origin == Origin::assumption) return "assume(" + condition + ")";
  return (branch.origin == Origin::loop ? "while " : "if ") + condition;
}

std::string call_text(const command::Call& call, const Program& program, const VarNames& names) {
  const Procedure& callee = program.at(call.callee);
  std::string text = callee.name + "(";
  for (std::size_t at = 0; at < callee.declared_parameters; ++at)
    text += (at == 0 ? "" : ", ") + names(call.arguments[at]);
  return text + ")";
}

bool writes(const Command& command, Var var) {
  return std::ranges::count(variables_written(command), var) > 0;
}

// The right-hand side of a command that assigns a variable.
std::string assigned_value(const Command& command, const Program& program, const VarNames& names) {
  if (const auto* assign = std::get_if<command::Assign>(&command)) return names(assign->source);
  if (const auto* compute = std::get_if<command::Compute>(&command)) return to_string(compute->value, names);
  if (const auto* load = std::get_if<command::Load>(&command))
    return access_text(names(load->base), load->field, program);
  if (const auto* call = std::get_if<command::Call>(&command)) return call_text(*call, program, names);
  const auto* made = std::get_if<command::New>(&command);
  if (made == nullptr) return "*";
  return made->record == kUnnamedRecord ? "new()" : "new " + program.at(made->record).name + "()";
}

// No temporary outlives its line, and each is written before it is read.
std::optional<PointId> last_write(Var temporary, PointId point, const Program& program) {
  const Line* line = line_of(point, program);
  for (std::size_t at = index(point); line != nullptr && at-- > index(line->first);) {
    if (writes(program.points[at].command, temporary)) return id_at<PointId>(at);
  }
  return std::nullopt;
}

std::string elided(PointId point) { return std::to_string(index(point)) + ": ..."; }

bool is_exit(PointId point, const Program& program) {
  return std::holds_alternative<command::Exit>(program.at(point).command);
}

std::string followed_by(PointId point, const Program& program) {
  return is_exit(point, program) ? "" : "; " + elided(point);
}

std::string line_continuation(const Line& line, const Point& here, const Program& program) {
  const bool is_whole = index(line.end) == index(line.first) + 1;
  if (line.kind == Line::Kind::footer) return "return";
  if (line.kind == Line::Kind::closing)
    return to_string(here.command, program) + followed_by(here.next, program);
  if (successors(here).empty()) return is_whole ? line.text : line.text + " fails";
  if (line.kind == Line::Kind::command || line.kind == Line::Kind::header)
    return line.text + followed_by(is_whole ? here.next : line.below, program);
  if (line.kind == Line::Kind::loop)
    return line.text + " do " + elided(line.below) + " od" + followed_by(line.failed, program);
  return line.text + " then " + (is_exit(line.below, program) ? "skip" : elided(line.below)) +
         (is_exit(line.failed, program) ? "" : " else " + elided(line.failed)) + " fi";
}

// A line of C has its own semicolon or brace.
std::string c_continuation(const Line& line, const Program& program) {
  const auto rest = [&](PointId point) { return is_exit(point, program) ? "" : " " + elided(point); };
  if (line.kind == Line::Kind::conditional || line.kind == Line::Kind::loop)
    return line.text + rest(line.below) + " }" + rest(line.failed);
  return line.text + (line.kind == Line::Kind::footer ? "" : rest(line.below));
}

VarNames names_in(const Program& program) {
  return [&program, usual = standard_names(program.variables)](Var var) {
    return var.is_nil() ? nil_name(program) : usual(var);
  };
}

}  // namespace

std::string nil_name(const Program& program) { return program.wording ? "NULL" : "nil"; }

std::string identifier_from(std::string shown) {
  std::erase_if(shown, [](char byte) { return byte == '&' || byte == ']'; });
  std::ranges::replace_if(
      shown, [](char byte) { return byte == '.' || byte == '['; }, '_');
  return shown;
}

std::string access_text(const std::string& base, std::uint32_t field, const Program& program,
                        std::optional<RecordId> record) {
  if (!program.wording) return base + "." + program.fields[field].name;
  for (std::size_t at = 0; !record && at < program.records.size(); ++at) {
    if (slot_of(program, id_at<RecordId>(at), field)) record = id_at<RecordId>(at);
  }
  const bool is_address = base.starts_with('&');
  if (program.wording->is_scalar(record.value())) return is_address ? base.substr(1) : "*" + base;
  const std::string owner = is_address              ? base.substr(1) + "."
                            : base.starts_with('*') ? "(" + base + ")->"
                                                    : base + "->";
  const std::string name = slot_name(program, *record, slot_of(program, *record, field).value());
  return name.starts_with('&') ? "&" + owner + name.substr(1) : owner + name;
}

std::string to_string(const command::Condition& condition, const VarNames& names) {
  return std::visit(Overloaded{[](const command::Choice&) { return std::string("*"); },
                               [&](const command::PointerTest& test) {
                                 return names(test.left) + (test.equal ? "=" : "!=") + names(test.right);
                               },
                               [&](const Fact& fact) { return to_string(fact, names, false); }},
                    condition);
}

std::string to_string(const Command& command, const Program& program) {
  using namespace command;
  const VarNames names = names_in(program);
  return std::visit(Overloaded{
                        [](const Skip& skip) { return std::string(skip.text); },
                        [](const Stop&) { return std::string("stop"); },
                        [](const Exit&) { return std::string("return"); },
                        [](const Fail&) { return std::string("assert(false)"); },
                        [&](const Store& store) {
                          return access_text(names(store.base), store.field, program) +
                                 " := " + names(store.value);
                        },
                        [&](const Free& free) { return "free(" + names(free.base) + ")"; },
                        [&](const Branch& branch) { return branch_text(branch, names); },
                        [](const Check&) { return std::string("assert(...)"); },
                        [&](const Call& call) { return call_text(call, program, names); },
                        [](const Return&) { return std::string("return"); },
                        [&](const auto& assignment) {
                          return names(assignment.target) + " := " + assigned_value(command, program, names);
                        },
                    },
                    command);
}

const Line* line_of(PointId point, const Program& program) {
  const auto line = std::ranges::upper_bound(program.lines, point, {}, &Line::end);
  return line == program.lines.end() || point < line->first ? nullptr : &*line;
}

std::string continuation(PointId point, const Program& program) {
  const Line* line = line_of(point, program);
  if (line == nullptr) return "";
  return std::to_string(index(point)) + ": " +
         (program.wording ? c_continuation(*line, program)
                          : line_continuation(*line, program.at(point), program));
}

const Command* source_of(Var temporary, PointId point, const Program& program) {
  const std::optional<PointId> write = last_write(temporary, point, program);
  if (!write) return nullptr;
  for (std::size_t at = index(point), end = index(line_of(point, program)->end); at < end; ++at) {
    const Command& command = program.points[at].command;
    if (std::ranges::count(variables_read(command), temporary) > 0) return &program.at(*write).command;
    if (writes(command, temporary)) break;
  }
  return nullptr;
}

VarNames operand_names(PointId point, const Program& program) {
  return [point, &program](Var var) {
    const bool is_temporary = var.kind() == VarKind::program && program.temporary[var.index()];
    const std::optional<PointId> write = is_temporary ? last_write(var, point, program) : std::nullopt;
    if (!write) return names_in(program)(var);
    return assigned_value(program.at(*write).command, program, operand_names(*write, program));
  };
}

std::string slot_name(const Program& program, RecordId record, std::size_t slot) {
  if (program.wording && !program.wording->slot_name(record, slot).empty())
    return program.wording->slot_name(record, slot);
  const std::optional<std::uint32_t> field = field_at(program, record, slot);
  return field ? program.fields[*field].name : "#" + std::to_string(slot + 1);
}

bool is_hidden(const Program& program, RecordId record, std::size_t slot) {
  return program.wording && program.wording->slot_name(record, slot).empty();
}

std::string unique_name(const Program& program, Var var) {
  const Procedure* owner = procedure_of(program, var);
  return (owner != nullptr ? owner->name + "." : "") + program.variables.at(var.index());
}

}  // namespace wp
