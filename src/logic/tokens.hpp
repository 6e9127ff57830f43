// logic/tokens.hpp: printed text that still knows what its parts are, so that each format can set it in its
// own way without reading it again.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

namespace wp {

struct Token {
  enum class Kind : std::uint8_t {
    variable,  // With its prime, if it has one.
    number,
    constant,     // nil, emp, true, or the name of a predicate.
    tag,          // ^1
    sign,         // Punctuation, or an operator within an atom or a comparison.
    star,         // Between two parts of the heap.
    conjunction,  // The star next to a comparison, where it means no more than "and".
    disjunction,
    word,  // Of a command, or of prose.
  };
  Kind kind = Kind::sign;
  std::string text;  // As the parser reads it, with the spaces around it.
  bool operator==(const Token&) const = default;
};

using Tokens = std::vector<Token>;

Tokens& operator+=(Tokens& tokens, const Tokens& more);
inline Tokens operator+(Tokens tokens, const Tokens& more) { return std::move(tokens += more); }

inline Tokens sign(std::string text) { return {{Token::Kind::sign, std::move(text)}}; }
Tokens joined(std::span<const Tokens> parts, const Tokens& separator);
// The separating conjunction of them all: `emp` if there are none.
Tokens conjoined(std::span<const Tokens> comparisons, std::span<const Tokens> spatial);
Tokens disjoined(std::span<const Tokens> disjuncts);  // `nil!=nil` if there are none.

std::string to_string(const Tokens& tokens);

}  // namespace wp
