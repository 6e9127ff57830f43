// syntax/warnings.hpp: names that are legal, but seldom mean what their author thinks.
#pragma once

#include <vector>

#include "syntax/ast.hpp"

namespace wp::syntax {

// Primed names that both conditions of a specification use, then variables that nothing gives a value.
std::vector<Diagnostic> warnings_about(const ast::File& file);

}  // namespace wp::syntax
