// symbolic/bounds.hpp: how far a bounded exploration goes.
#pragma once

#include <cstdint>

namespace wp::symbolic {

struct Bounds {
  std::uint64_t iterations = 10;  // Of a loop's body, each time that it is entered, and of a recursion.
  std::uint64_t cells = 4;        // In the initial heap, beyond the fewest that the precondition allows.
  std::uint64_t unfoldings = 0;  // Of one formula in a merged query, if that is more than its cells call for.
};

}  // namespace wp::symbolic
