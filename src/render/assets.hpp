// render/assets.hpp: the text files that the build embeds. See layer.cmake.
#pragma once

#include <string_view>

namespace wp::render::assets {

std::string_view latex_preamble();
std::string_view slides_preamble();
std::string_view page();

}  // namespace wp::render::assets
