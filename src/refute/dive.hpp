// refute/dive.hpp: one long run, picked by seeded dice, for faults that lie deeper than a search gets.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>

#include "symbolic/executor.hpp"
#include "symbolic/layout.hpp"

namespace wp::refute {

using symbolic::Executor;
using symbolic::Layout;
using symbolic::Path;

struct Dive {
  std::uint64_t seed = 0;
  std::uint64_t effort = 0;
  std::size_t most_cells = SIZE_MAX;
  std::function<void(const Path&, std::size_t loop)> on_entering_loop;
};

// A path that has faulted, if the dive from one of `starts` meets one.
std::optional<Path> dive(const Executor& executor, const Layout& layout, std::span<const Path> starts,
                         const Dive& plan);

}  // namespace wp::refute
