// render/run/run_text.hpp: concrete states and runs, drawn in text.
#pragma once

#include <span>
#include <string>

#include "diagnosis/keys.hpp"
#include "interpret/replay.hpp"
#include "program/task.hpp"
#include "render/run/story.hpp"
#include "render/text/palette.hpp"
#include "render/words.hpp"

namespace wp::render {

// The heap as chains and trees of cells, and the values of these variables:
//
//   x --> [a1 key=3] -next-> [a2 key=5] -next-> nil
//   root --> [a3 key=4]
//            |-left-> [a4 left=nil right=nil key=2]
//            `-right-> [a5 left=nil right=nil key=7]
//   y = a2, n = 0
std::string state_text(const Program& program, const interpret::State& state, std::span<const Var> variables,
                       const diagnosis::Keys& keys = {});

// The initial state, the steps, and the state in which they end.
std::string run_text(const Task& task, const interpret::Replayed& run, const Palette& palette);

Words stack_lines(const Task& task, const Scene& scene);  // The latest call first, and the main part last.

}  // namespace wp::render
