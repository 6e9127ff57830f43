// render/latex/latex_tree.hpp: formulas as LaTeX mathematics, and a proof as ebproof trees that each fit a
// page.
//
// The text relies on the macros of render/latex/preamble.tex.
#pragma once

#include <string>
#include <string_view>

#include "render/proof/proof_view.hpp"
#include "render/verdict/summary.hpp"

namespace wp::render {

// A formula or a definition, given as the plain printers write it. The result is for math mode.
std::string latex_formula(std::string_view formula);
// A paragraph that holds a formula of any length.
std::string latex_running_formula(std::string_view formula);

// `key` keeps the hyperlinks of one proof apart from those of another in the document.
std::string latex_trees(const ProofView& view, const Evidence& evidence, const std::string& key);

}  // namespace wp::render
