// render/words.hpp: small pieces of English, and lists.
#pragma once

#include <algorithm>
#include <boost/algorithm/string/join.hpp>
#include <string>
#include <string_view>
#include <vector>

namespace wp::render {

using Words = std::vector<std::string>;
using boost::algorithm::join;

std::string listed(const Words& words, std::string_view last = "and");  // "a, b and c"
std::string counted(std::size_t count, std::string_view noun);          // "1 cell", "2 cells"
std::string capitalised(std::string text);
std::string padded(std::string text, std::size_t width);

// The text on one line: each run of white space or control characters becomes one space. What is longer
// than `width` bytes ends in "...".
std::string one_line(std::string_view text, std::size_t width = std::string::npos);

// The lines of a text, without their endings. Those of more than about `width` bytes are cut into several.
Words lines_of(std::string_view text, std::size_t width = std::string::npos);

template <typename Item>
void add_once(std::vector<Item>& items, Item item) {
  if (std::ranges::find(items, item) == items.end()) items.push_back(std::move(item));
}

inline std::string maximum_text(const std::string& one, const std::string& other) {
  return "max(" + one + ", " + other + ")";
}

}  // namespace wp::render
