// cli/destinations.hpp: where an output may go. One slip on the command line must not cost the user a
// program.
#pragma once

#include <span>
#include <string>

#include "cli/session.hpp"

namespace wp::cli {

// Whether the path ends in .wl or .wl2, in either case.
bool is_named_as_program(const std::string& path);

// Throws InputError if the path leads to an input of this run, or to any other program or definitions file.
void protect_sources(const CommonOptions& options, const std::string& output);

// The same for each, and also if one cannot be written or two are one file. So a long run need not come
// first.
void check_destinations(const CommonOptions& options, std::span<const std::string> outputs);

}  // namespace wp::cli
