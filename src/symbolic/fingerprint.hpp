// symbolic/fingerprint.hpp: hashes of what the future of a path depends on, up to the names of its pointers.
//
// A collision can only lose a path or suggest a witness that fails its replay, so 64 bits are enough.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "symbolic/path.hpp"
#include "symbolic/relevance.hpp"

namespace wp::symbolic {

struct Fingerprint {
  std::uint64_t shape =
      0;  // The point, and the pointers, cells and predicates in reach of the live variables.
  std::uint64_t state = 0;  // Those, the integers there, and what constrains them.
  std::uint64_t whole = 0;  // Those, and the garbage if that was asked for.
  std::vector<std::shared_ptr<const WideForm>> numbers;  // The integers in reach; equal shapes align them.
};

Fingerprint fingerprint(const Path& path, std::span<const Var> live, bool with_garbage, Budget& budget,
                        const std::vector<std::vector<bool>>& ignored_slots = {});

inline Fingerprint fingerprint(const Path& path, const Focus& focus, bool with_garbage, Budget& budget) {
  return fingerprint(path, focus.variables, with_garbage, budget, focus.ignored_slots);
}

}  // namespace wp::symbolic
