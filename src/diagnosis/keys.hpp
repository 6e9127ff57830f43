// diagnosis/keys.hpp: the addresses of a run that serve only as values.
//
// A field that is only copied, or compared for equality, has no use that makes it an integer, so it holds
// addresses. They are allocated nowhere, and yet nothing dangles.
#pragma once

#include <set>

#include "interpret/replay.hpp"

namespace wp::diagnosis {

using Keys = std::set<interpret::Address>;

// Those that are never allocated, and stand only where neither the program nor a formula takes an address
// from.
Keys keys_of(const Task& task, const interpret::Replayed& run);

}  // namespace wp::diagnosis
