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

struct Step {
  std::uint64_t number = 0;  // From 1.
  Span span;
  std::string command;  // As the user wrote it.
  std::string effect;   // "x = a2", "true", "frees a1"; for the faulting command, the kind of fault.

  // What changes. Temporaries are left out, and a freed cell has no slots.
  std::optional<std::pair<Var, interpret::Value>> variable;
  std::optional<std::pair<interpret::Address, std::optional<interpret::Cell>>> cell;

  std::uint64_t omitted = 0;               // How many steps just before this one are left out,
  std::optional<interpret::State> before;  // and if any are, the state that they lead to.
};

struct Story {
  std::vector<Var> inputs;                    // The variables whose initial values matter.
  std::vector<Var> variables;                 // Those, and the ones that the run assigns.
  std::vector<Step> steps;                    // A fault is the last of them.
  std::optional<std::uint64_t> repeats_from;  // The number of the first step of the repeating part.
  diagnosis::Keys keys;
};

// Keeps `margin` steps at each end of the stem and of the repeating part, and the step that causes a fault.
Story story_of(const Task& task, const interpret::Replayed& run, std::uint64_t margin);

// How many of the run's first commands are steps. Lowering's check of a divisor, and its temporary for a
// number that is to be stored, are none.
std::uint64_t steps_among(const Task& task, const interpret::Replayed& run, std::uint64_t commands);

// The user's own text for the command at a point, on one line.
std::string command_text(const Task& task, PointId point);
std::string value_text(const interpret::Value& value, const interpret::State& state,
                       const diagnosis::Keys& keys);  // "a2 (dangling)"
std::string last_heap_title(const interpret::Replayed& run);

}  // namespace wp::render
