// abduce/c_draft.hpp: a C file whose functions still lack contracts. They are written into it as comments.
#pragma once

#include "c/options.hpp"
#include "syntax/draft.hpp"

namespace wp::abduce {

// The first file is completed, and the others are only read. Throws InputError.
std::unique_ptr<const syntax::Draft> draft_of_c(const std::vector<std::string>& paths, c::Options options,
                                                std::optional<syntax::Input> definitions);

}  // namespace wp::abduce
