// render/page/sequel.hpp: more of an endless run than its witness needs, for the reader who steps on.
#pragma once

#include <optional>

#include "interpret/replay.hpp"

namespace wp::render {

// The same run, some rounds longer, and replayed like any other. Nothing if not even one round can be added.
std::optional<interpret::Replayed> prolonged(const Task& task, const interpret::Replayed& endless);

}  // namespace wp::render
