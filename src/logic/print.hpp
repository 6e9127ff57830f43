// logic/print.hpp: formulas and definitions as text that the parser reads back.
#pragma once

#include <functional>
#include <span>
#include <string>

#include "logic/definitions.hpp"

namespace wp {

using VarNames = std::function<std::string(Var)>;

// Program variables by these names, which must outlive the result; the others by letters made from their
// index: parameters a, b, c; logical variables x', y', z'; bound variables e', f', g'.
VarNames standard_names(std::span<const std::string> program_variables);

std::string to_string(const Expr& expr, const VarNames& names);
// In a formula a product stands in parentheses; a condition needs none.
std::string to_string(const Fact& fact, const VarNames& names, bool in_formula = true);
// A tag other than 0 is printed as ls^1(x, nil).
std::string to_string(const Atom& atom, const Definitions& definitions, const VarNames& names,
                      unsigned tag = 0);
// `tags` is empty or holds one tag per atom.
std::string to_string(const Heap& heap, const Definitions& definitions, const VarNames& names,
                      std::span<const unsigned> tags = {});
std::string to_string(const Formula& formula, const Definitions& definitions, const VarNames& names);
// name { rule | rule }, on one line.
std::string to_string(const Predicate& predicate, const Definitions& definitions);

}  // namespace wp
