// program/program.hpp: the control-flow graph of core commands, to which all surface syntax is lowered.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "logic/heap.hpp"
#include "support/ids.hpp"
#include "support/source.hpp"

namespace wp {

enum class PointId : std::uint32_t {};

// Targets are program variables. Other operands are program variables or nil.
namespace command {
struct Skip {  // Also `return`, `break`, `continue` and a constant test, which differ only in their
               // successor.
  std::string_view text = "skip";  // A literal.
  bool operator==(const Skip&) const = default;
};
struct Stop {  // Ends the run with no check of the postcondition. Also a failed `assume`.
  bool operator==(const Stop&) const = default;
};
struct Exit {  // The end of the program, where the postcondition must hold.
  bool operator==(const Exit&) const = default;
};
struct Fail {  // Reaching it is a fault.
  enum class Reason : std::uint8_t { assertion, division_by_zero };
  Reason reason = Reason::assertion;
  bool operator==(const Fail&) const = default;
};
struct Assign {  // Pointers.
  Var target, source;
  bool operator==(const Assign&) const = default;
};
struct Compute {  // Integers.
  Var target;
  Expr value;
  bool operator==(const Compute&) const = default;
};
struct Havoc {  // target := *
  Var target;
  bool operator==(const Havoc&) const = default;
};
struct Load {
  Var target, base;
  std::uint32_t slot = 0;
  bool operator==(const Load&) const = default;
};
struct Store {
  Var base;
  std::uint32_t slot = 0;
  Var value;
  bool operator==(const Store&) const = default;
};
struct New {
  Var target;
  bool operator==(const New&) const = default;
};
struct Free {
  Var base;
  bool operator==(const Free&) const = default;
};

struct Choice {  // *
  bool operator==(const Choice&) const = default;
};
struct PointerTest {
  Var left, right;
  bool equal = true;
  bool operator==(const PointerTest&) const = default;
};
using Condition = std::variant<Choice, PointerTest, Fact>;

// Goes to Point::next if the condition holds, and to Point::otherwise if not.
struct Branch {
  enum class Origin : std::uint8_t { conditional, loop, assertion, assumption, divisor };
  Condition condition;
  Origin origin = Origin::conditional;
  bool is_negated =
      false;  // The condition is the opposite of the text at its span, which stands under a `!`.
  bool operator==(const Branch&) const = default;
};
}  // namespace command

using Command = std::variant<command::Skip, command::Stop, command::Exit, command::Fail, command::Assign,
                             command::Compute, command::Havoc, command::Load, command::Store, command::New,
                             command::Free, command::Branch>;

struct Point {
  Command command;
  PointId next{};       // Unused by Stop, Exit and Fail.
  PointId otherwise{};  // Branch only.
  Span span;            // What the user wrote that this point comes from.
  bool operator==(const Point&) const = default;
};

// One line of the program as a reader knows it, however many points it takes. Only printers read these.
struct Line {
  enum class Kind : std::uint8_t {
    command,
    conditional,  // if c
    alternative,  // elif c
    otherwise,    // else
    loop,         // while c
    closing,      // fi or od
  };
  Kind kind = Kind::command;
  std::uint32_t depth = 0;
  std::string text;  // Without a `then`, `do` or semicolon.
  Span span;
  PointId first{}, end{};  // Its own points.
  PointId below{};         // Where control goes on from just below it.
  PointId failed{};        // Where control goes on if its condition fails.
};

// For each disjunct of a formula, what the user calls each bound variable. A name may be empty.
using BoundNames = std::vector<std::vector<std::string>>;

// A `while` as it is written: its points, its condition's included, are head, head + 1, ..., end - 1.
// Hints, bounds on iterations and reports refer to these. The cycles of the graph are in FlowGraph.
struct Loop {
  PointId head{};
  PointId end{};
  Span span;  // From `while` to the end of the condition.
  std::optional<Formula> invariant;
  Span invariant_span;
  BoundNames invariant_names;
};

struct Field {
  std::string name;
  Sort sort = Sort::pointer;
  bool operator==(const Field&) const = default;
};

// Points are numbered in source order, the run starts at point 0, and the last point is the only Exit.
// An edge that does not lead to a higher number leads to the head of an enclosing loop.
struct Program {
  std::vector<Point> points;
  std::vector<Loop> loops;  // Sorted by head; no two share one.
  std::vector<Line> lines;  // In source order.
  std::vector<Field> fields;
  Span fields_span;
  // Indexed by Var::index(). Variables that only the specification mentions are here too.
  std::vector<std::string> variables;
  std::vector<Sort> sorts;
  std::vector<bool> temporary;  // Made by lowering, under a name that the user's text does not use.

  const Point& at(PointId id) const { return points[index(id)]; }
  Var variable(std::size_t position) const {
    return {VarKind::program, static_cast<std::uint32_t>(position), sorts[position]};
  }
};

PointId exit_of(const Program& program);
const Formula* hint_at(const Program& program, PointId head);  // Null if no loop with a hint starts there.

// None of these has a default case, so a new command does not compile until each says what it does.
std::vector<PointId> successors(const Point& point);
std::vector<Var> variables_read(const Command& command);  // Without nil.
std::optional<Var> variable_written(const Command& command);
std::optional<Var> address_used(const Command& command);  // The command faults unless it has a cell there.
bool allocates(const Command& command);
bool only_assigns(const Command& command);  // It cannot fault, and changes nothing but its target.

}  // namespace wp
