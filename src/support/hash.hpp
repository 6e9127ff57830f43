// support/hash.hpp: hashes that are the same on every machine, since they steer searches.
#pragma once

#include <cstdint>

namespace wp {

inline std::uint64_t mixed(std::uint64_t hash, std::uint64_t word) {
  hash = (hash ^ word) * 0x9E3779B97F4A7C15U + 0x632BE59BD9B4E019U;
  return hash ^ (hash >> 29U);
}

}  // namespace wp
