// c/compiler.hpp: loads the plug-in that holds Clang, which is too large to load for every run.
#pragma once

#include "c/tree.hpp"

namespace wp::c {

// Fills in the unit from its files. Throws InputError if there is no plug-in, but leaves Clang's errors in
// it.
void compile(Unit& unit, const std::vector<std::string>& flags);

}  // namespace wp::c
