// harness/harness.hpp: a C file that makes the compiled program take the run of a counterexample.
#pragma once

#include <span>
#include <string>

#include "interpret/replay.hpp"

namespace wp::harness {

// The task is that of a translated `main`. The paths are those of the C files and of the harness itself.
std::string harness(const Task& task, const interpret::Replayed& run, std::span<const std::string> files,
                    const std::string& path);

}  // namespace wp::harness
