// cli/while_prove/competition.hpp: which faults of a C program count, and the answer in SV-COMP's words.
#pragma once

#include "render/render.hpp"

namespace wp::cli {

// A fault that is beside the claim makes the verdict Unknown. One that only shows the translation's limits
// throws InputError.
void keep_to_the_claim(const Task& task, verify::Verdict& verdict);

std::string competition_answer(const render::Result& result, const std::string& property);

}  // namespace wp::cli
