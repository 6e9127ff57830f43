// render/escape.hpp: users' text, made safe for each format. Bytes that are not UTF-8 are dropped.
#pragma once

#include <string>
#include <string_view>

namespace wp::render {

// Valid UTF-8 in which each control character, but for tabs and newlines, is U+FFFD.
std::string printable(std::string_view text);

std::string xml_escaped(std::string_view text);  // For HTML too, in text and in quoted attributes.
// For LaTeX's text mode, spaces kept. A character beyond ASCII needs the preamble's \wpchar.
std::string latex_escaped(std::string_view text);
std::string uri_escaped(std::string_view path);

}  // namespace wp::render
