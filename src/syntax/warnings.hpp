// syntax/warnings.hpp: names that are legal, but seldom mean what their author thinks.
#pragma once

#include <vector>

#include "syntax/checked.hpp"

namespace wp::syntax {

// Primed names that both conditions of a specification use, then variables that nothing gives a value.
std::vector<Diagnostic> warnings_about(const Checked& file);

}  // namespace wp::syntax
