// cli/while_prove/many.hpp: many files and folders in one call, with a line for each file and a summary.
//
// Each file gets a process of its own, so it has the whole of the limits, and nothing that happens to it can
// reach the next.
#pragma once

#include <span>

#include "cli/while_prove/prove.hpp"

namespace wp::cli {

Status prove_many(const CommonOptions& common, const ProveOptions& options,
                  std::span<const std::string> paths);

}  // namespace wp::cli
