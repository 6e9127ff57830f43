// syntax/ast_json.hpp: the syntax tree as versioned JSON, for --ast. docs/language.md gives the format.
#pragma once

#include <string>

#include "syntax/module.hpp"

namespace wp::syntax {

// One line, with its newline.
std::string ast_json(const Module& module);

}  // namespace wp::syntax
