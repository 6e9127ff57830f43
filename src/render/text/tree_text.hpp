// render/text/tree_text.hpp: the proof tree that -p prints, one node a line, with lemmas and definitions
// below it.
#pragma once

#include <string>

#include "render/proof/proof_view.hpp"
#include "render/text/palette.hpp"

namespace wp::render {

std::string tree_text(const ProofView& view, const Palette& palette);

// Under their heading, in the form in which a program file takes them.
std::string definitions_text(const std::vector<std::string>& definitions, const Palette& palette);

}  // namespace wp::render
