// support/memory.hpp: how much memory the process holds.
#pragma once

#include <cstdint>

namespace wp {

// The resident set of the whole process, or 0 where the system does not tell. Allocates nothing.
std::uint64_t resident_bytes();

}  // namespace wp
