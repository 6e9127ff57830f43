// render/formula/layout.hpp: tokens laid out in lines, for any format.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "logic/print.hpp"
#include "render/words.hpp"

namespace wp::render {

Tokens word_tokens(std::string_view text);  // A line may break after each.

// Breaks after stars, disjunctions and words, into lines of at most `width` characters where that is
// possible. There is at least one line, and none ends in a space.
std::vector<Tokens> wrapped(const Tokens& tokens, std::size_t width);
std::size_t width_of(const Tokens& tokens);
Words texts_of(const std::vector<Tokens>& lines);

// For figures, where `n > 0 * i < n` would read as a product: a star next to a comparison becomes `/\`.
Tokens with_conjunctions(Tokens tokens);

// With each rule on a line of its own.
Words definition_lines(const PrintedDefinition& definition);

}  // namespace wp::render
