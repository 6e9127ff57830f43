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

// Breaks a formula into lines of about `width` characters, after its separating stars and disjunctions.
Words wrapped(std::string_view formula, std::size_t width);

// For figures, where `n > 0 * i < n` would read as a product: a star next to a comparison becomes `/\`.
std::string with_conjunctions(std::string_view formula);

// The rules of a predicate's definition, and the whole of it with each rule on a line of its own.
Words rules_of(std::string_view definition);
Words definition_lines(std::string_view definition);

// The lines of a text, without their endings. Those of more than about `width` bytes are cut into several.
Words lines_of(std::string_view text, std::size_t width = std::string::npos);

template <typename Item>
void add_once(std::vector<Item>& items, Item item) {
  if (std::ranges::find(items, item) == items.end()) items.push_back(std::move(item));
}

}  // namespace wp::render
