#include "support/characters.hpp"

#include <algorithm>
#include <array>
#include <boost/locale/utf.hpp>
#include <cstdio>
#include <utility>

namespace wp {

Character first_character(std::string_view text) {
  namespace utf = boost::locale::utf;
  std::string_view::iterator end = text.begin();
  const utf::code_point decoded = utf::utf_traits<char>::decode(end, text.end());
  if (decoded == utf::illegal || decoded == utf::incomplete) return {text.substr(0, 1), std::nullopt};
  return {{text.begin(), end}, decoded};
}

std::string code_point_name(char32_t code_point) {
  std::array<char, sizeof "U+FFFFFFFF"> name{};
  std::snprintf(name.data(), name.size(), "U+%04X", static_cast<unsigned>(code_point));
  return name.data();
}

// Controls, format characters, unusual spaces, fillers and variation selectors. The language reads a tab and
// a no-break space as spaces, so they are not here.
bool is_invisible(char32_t code_point) {
  constexpr auto kRanges = std::to_array<std::pair<char32_t, char32_t>>(
      {{0x00, 0x08},     {0x0A, 0x1F},     {0x7F, 0x9F},     {0xAD, 0xAD},     {0x34F, 0x34F},
       {0x61C, 0x61C},   {0x115F, 0x1160}, {0x1680, 0x1680}, {0x180B, 0x180F}, {0x2000, 0x200F},
       {0x2028, 0x202F}, {0x205F, 0x206F}, {0x2800, 0x2800}, {0x3000, 0x3000}, {0x3164, 0x3164},
       {0xFE00, 0xFE0F}, {0xFEFF, 0xFEFF}, {0xFFA0, 0xFFA0}, {0xFFF9, 0xFFFB}, {0xE0000, 0xE0FFF}});
  return std::ranges::any_of(
      kRanges, [&](const auto& range) { return range.first <= code_point && code_point <= range.second; });
}

std::string made_visible(std::string_view text) {
  std::string shown;
  while (!text.empty()) {
    const auto [bytes, code_point] = first_character(text);
    shown += code_point && is_invisible(*code_point) ? "<" + code_point_name(*code_point) + ">"
                                                     : std::string(bytes);
    text.remove_prefix(bytes.size());
  }
  return shown;
}

}  // namespace wp
