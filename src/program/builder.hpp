// program/builder.hpp: assembles a Program from commands, labels and jumps, as an assembler does.
//
// It knows no syntax, so any front end can use it. A label may be used before it is placed. A jump makes no
// point: it only redirects the edges that lead to where it stands. Misuse is an InternalError.
#pragma once

#include <array>
#include <string>
#include <unordered_set>
#include <variant>
#include <vector>

#include "program/program.hpp"

namespace wp {

enum class Label : std::uint32_t {};

class ProgramBuilder {
 public:
  ProgramBuilder() : entry_(label()), current_(entry_) {}

  void declare_records(std::vector<Field> fields, std::vector<Record> records);
  Var declare(std::string name, Sort sort);
  // A variable under a name that is not yet declared. It is in use until release_temporaries().
  Var temporary(Sort sort);
  void release_temporaries() { temporaries_used_ = {}; }

  Label label();
  void place(Label label);  // Once for each label. Control also falls into it.
  // The run starts at point 0, and each cycle needs a point, so emit a Skip before a `goto` of the user's.
  void jump(Label target);

  PointId here() const { return id_at<PointId>(program_.points.size()); }  // The next point.
  void emit(Command command, Span span);                                   // Neither a Branch nor the Exit.
  // Control goes on if the condition holds, and to `otherwise` if not.
  void branch(command::Branch test, Span span, Label otherwise);
  void add_loop(Loop loop) { program_.loops.push_back(std::move(loop)); }  // In any order. They may overlap.
  void add_limit(Limit limit) { program_.limits.push_back(std::move(limit)); }
  // In source order. The line's points are those from line.first up to here().
  void add_line(Line line, Label below, Label failed);

  // After the main part, in the order of their ProcIds. What is declared and emitted between the two is the
  // procedure's. They emit its first and last points, and `end_procedure` fills in where those are.
  void begin_procedure(Span header);
  void end_procedure(Procedure procedure, Span end);
  const std::string& name_of(Var var) const { return program_.variables[var.index()]; }
  std::uint32_t variable_count() const { return static_cast<std::uint32_t>(program_.variables.size()); }
  bool is_declared(const std::string& name) const { return names_.contains(name); }

  Program finish(Span end) &&;  // Emits the Exit.

 private:
  struct Edge {
    PointId from;
    PointId Point::*member;
    Label to;
  };
  struct Destination {
    bool is_placed = false;
    std::variant<std::monostate, Label, PointId> target;
  };

  void append(Command command, Span span);
  PointId resolve(Label label);

  Program program_;
  std::vector<Destination> destinations_;  // Indexed by Label.
  std::vector<Edge> edges_;
  std::vector<std::pair<Label, Label>> line_targets_;
  Label entry_;
  Label current_;  // Stands for whatever comes next, so it has no target yet.
  std::unordered_set<std::string> names_;
  std::array<std::vector<Var>, 2> temporaries_;  // By sort.
  std::array<std::size_t, 2> temporaries_used_{};
  std::size_t temporary_serial_ = 0;
  PointId procedure_entry_{};
  std::uint32_t procedure_variables_ = 0;
};

}  // namespace wp
