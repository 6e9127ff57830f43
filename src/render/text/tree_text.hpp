// render/text/tree_text.hpp: the proof tree that -p prints, one node a line, with lemmas and definitions
// below it.
#pragma once

#include <string>

#include "render/proof/proof_view.hpp"
#include "render/text/palette.hpp"

namespace wp::render {

std::string tree_text(const ProofView& view, const Palette& palette, std::size_t width);

// For a terminal of this width, or for a file if it is 0: the margin at a depth, and the room after a margin.
std::string indentation(std::size_t depth, std::size_t width);
std::size_t room_left(std::size_t width, std::size_t margin);

// Under their heading, in the form in which a program file takes them.
std::string definitions_text(const std::vector<PrintedDefinition>& definitions, const Palette& palette);

}  // namespace wp::render
