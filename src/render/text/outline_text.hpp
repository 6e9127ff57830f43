// render/text/outline_text.hpp: what --outline prints.
#pragma once

#include <string>

#include "render/outline/outline.hpp"
#include "render/text/palette.hpp"

namespace wp::render {

std::string outline_text(const Outline& outline, const Palette& palette, std::size_t width);

}  // namespace wp::render
