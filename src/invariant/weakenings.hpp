// invariant/weakenings.hpp: the ways to make an invariant say less.
//
// Each does the same to all the cases, since cases merge when they lose what they differ in.
#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "invariant/cases.hpp"

namespace wp::invariant {

// Empty if it finds nothing to change.
using Weakening = std::function<std::optional<Formula>(const Formula&)>;

// The boldest come first. They still apply once others have changed the invariant. `cases` must outlive them.
std::vector<Weakening> weakenings(const Formula& invariant, Cases& cases);

}  // namespace wp::invariant
