// render/latex/latex_tree.hpp: a proof as ebproof trees that each fit a
// page.
//
// The text relies on the macros of render/latex/preamble.tex.
#pragma once

#include <string>

#include "render/proof/proof_view.hpp"
#include "render/verdict/summary.hpp"

namespace wp::render {

// `key` keeps the hyperlinks of one proof apart from those of another in the document.
std::string latex_trees(const ProofView& view, const Evidence& evidence, const std::string& key);

}  // namespace wp::render
