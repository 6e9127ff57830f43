// render/run/story.hpp: a replayed run as every format tells it: step by step, with the middle of long parts
// left out.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "diagnosis/keys.hpp"
#include "interpret/replay.hpp"
#include "program/print.hpp"
#include "program/task.hpp"

namespace wp::render {

// A call that has not returned.
struct CallFrame {
  std::string text;           // "append(x = a1, y = nil)", with the values that it was called on.
  Span span;                  // Of the call.
  std::uint64_t omitted = 0;  // How many of the calls just around it are left out.
};

// A state as the running procedure sees it.
struct Scene {
  interpret::State state;
  std::vector<Var> variables;    // Those in view that have been given a value.
  std::vector<CallFrame> stack;  // The latest call first.
};

struct Step {
  enum class Kind : std::uint8_t { plain, call, back };  // A return stands at the call that it ends.

  std::uint64_t number = 0;  // From 1.
  Span span;
  std::string command;  // As the user wrote it.
  std::string effect;   // "x = a2", "true", "frees a1"; for the faulting command, the kind of fault.
  Kind kind = Kind::plain;
  std::uint64_t depth = 0;  // How many calls stand around the command.

  // What changes. Temporaries are left out, and a freed cell has no slots.
  std::optional<std::pair<Var, interpret::Value>> variable;
  std::optional<std::pair<interpret::Address, std::optional<interpret::Cell>>> cell;
  std::optional<Scene> after;  // A call or a return brings other variables into view. This has no heap.

  std::uint64_t omitted = 0;    // How many steps just before this one are left out,
  std::optional<Scene> before;  // and if any are, the state that they lead to.
};

struct Story {
  std::vector<Var> inputs;                    // The variables whose initial values matter.
  std::vector<Step> steps;                    // A fault is the last of them.
  std::optional<std::uint64_t> repeats_from;  // The number of the first step of the repeating part.
  Scene last;
  diagnosis::Keys keys;
};

// Keeps `margin` steps at each end of the stem and of the repeating part, and the step that causes a fault.
Story story_of(const Task& task, const interpret::Replayed& run, std::uint64_t margin);

// How many of the run's first commands are steps. Lowering's check of a divisor, and its temporary for a
// number that is to be stored, are none, and nor is what only starts a procedure.
std::uint64_t steps_among(const Task& task, const interpret::Replayed& run, std::uint64_t commands);

// The user's own text for the command at a point, on one line.
std::string command_text(const Task& task, PointId point);
std::string value_name(const Program& program, const interpret::Value& value);
std::string value_text(const Program& program, const interpret::Value& value, const interpret::State& state,
                       const diagnosis::Keys& keys);  // "a2 (dangling)"
std::string cell_title(const Program& program, interpret::Address address,
                       const interpret::Cell& cell);  // "a2:Tree"
std::string last_heap_title(const interpret::Replayed& run);
// "line 7", or "list.c:7" in another file than the claim's.
std::string line_name(const Task& task, Span span);
std::string outermost_name(const Task& task);    // "the main program", or the procedure whose contract it is.
std::string indented_command(const Step& step);  // By the depth of its call.

}  // namespace wp::render
