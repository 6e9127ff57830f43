// syntax/inference.hpp: the sort of every value, and the checks that fall on the way.
#pragma once

#include "syntax/checked.hpp"

namespace wp::syntax {

// Needs the file's records, globals and procedure numbers. Throws InputError. See check() for `integers`.
void infer_sorts(Checked& file, std::uint64_t integers);

}  // namespace wp::syntax
