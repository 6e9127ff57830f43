// render/latex/latex_math.hpp: formulas and prose in LaTeX. The text relies on the macros of the preambles.
#pragma once

#include <string>

#include "logic/tokens.hpp"

namespace wp::render {

std::string latex_formula(const Tokens& formula);  // For math mode.
// A paragraph that holds a formula of any length.
std::string latex_running_formula(const Tokens& formula);
// Prose that may break between its words, and within one that is wider than the page.
std::string latex_prose(const std::string& text);

}  // namespace wp::render
