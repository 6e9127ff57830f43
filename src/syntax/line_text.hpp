// syntax/line_text.hpp: the user's commands on one line, without comments, and spaced as formulas are.
#pragma once

#include <string>

#include "syntax/checked.hpp"

namespace wp::syntax {

std::string line_text(const ast::Expression& expression, const Checked& file);
std::string line_text(const ast::Statement& statement, const Checked& file);  // Neither `if` nor `while`.
std::string line_text(const ast::Procedure& procedure);                       // Its header.

}  // namespace wp::syntax
