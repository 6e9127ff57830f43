// render/proof/fusion.hpp: a command and the Simplify that follows it are shown as one inference.
//
// A command's rule allows a weaker premise, so what is shown is still a proof.
#pragma once

#include <optional>

#include "kernel/proof.hpp"

namespace wp::render {

// The proof in which nothing leads to those Simplify nodes any more. Empty if it has none.
std::optional<kernel::Proof> fused(const kernel::Proof& proof);

std::size_t nodes_shown(const kernel::Proof& proof);

}  // namespace wp::render
