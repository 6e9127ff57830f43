// support/characters.hpp: the characters of a user's text, which should be UTF-8 but may hold any bytes.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace wp {

struct Character {
  std::string_view bytes;
  std::optional<char32_t> code_point;  // Absent for a byte that is not UTF-8.
};

Character first_character(std::string_view text);  // The text is not empty.
std::string code_point_name(char32_t code_point);  // "U+200B"
// Whether a terminal would obey it, or show nothing that tells it from a space.
bool is_invisible(char32_t code_point);
// The text with each invisible character spelled out, as in <U+200B>.
std::string made_visible(std::string_view text);

}  // namespace wp
