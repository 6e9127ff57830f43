#include "logic/tokens.hpp"

namespace wp {

Tokens& operator+=(Tokens& tokens, const Tokens& more) {
  tokens.insert(tokens.end(), more.begin(), more.end());
  return tokens;
}

Tokens joined(std::span<const Tokens> parts, const Tokens& separator) {
  Tokens tokens;
  for (const Tokens& part : parts) {
    if (&part != parts.data()) tokens += separator;
    tokens += part;
  }
  return tokens;
}

Tokens conjoined(std::span<const Tokens> comparisons, std::span<const Tokens> spatial) {
  if (comparisons.empty() && spatial.empty()) return {{Token::Kind::constant, "emp"}};
  const Tokens conjunction{{Token::Kind::conjunction, " * "}};
  Tokens tokens = joined(comparisons, conjunction);
  if (!comparisons.empty() && !spatial.empty()) tokens += conjunction;
  return std::move(tokens) + joined(spatial, {{Token::Kind::star, " * "}});
}

Tokens disjoined(std::span<const Tokens> disjuncts) {
  const Tokens nil{{Token::Kind::constant, "nil"}};
  return disjuncts.empty() ? nil + sign("!=") + nil
                           : joined(disjuncts, {{Token::Kind::disjunction, " \\/ "}});
}

std::string to_string(const Tokens& tokens) {
  std::string text;
  for (const Token& token : tokens) text += token.text;
  return text;
}

}  // namespace wp
