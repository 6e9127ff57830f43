#include "render/formula/layout.hpp"

#include <boost/algorithm/string/replace.hpp>

namespace wp::render {
namespace {

bool allows_break(const Token& token) {
  using enum Token::Kind;
  return token.text.ends_with(' ') &&
         (token.kind == star || token.kind == conjunction || token.kind == disjunction || token.kind == word);
}

}  // namespace

Tokens word_tokens(std::string_view text) {
  Tokens tokens;
  while (!text.empty()) {
    const std::size_t length = std::min(text.find(' '), text.size() - 1) + 1;
    tokens.push_back({Token::Kind::word, std::string(text.substr(0, length))});
    text.remove_prefix(length);
  }
  return tokens;
}

std::size_t width_of(const Tokens& tokens) {
  std::size_t width = 0;
  for (const Token& token : tokens) width += token.text.size();
  return width;
}

std::vector<Tokens> wrapped(const Tokens& tokens, std::size_t width) {
  std::vector<Tokens> lines(1);
  std::size_t used = 0;
  Tokens piece;
  for (const Token& token : tokens) {
    piece.push_back(token);
    if (!allows_break(token) && &token != &tokens.back()) continue;
    const std::size_t length = width_of(piece);
    if (used > 0 && used + length - (allows_break(token) ? 1 : 0) > width) {
      lines.back().back().text.pop_back();
      lines.emplace_back();
      used = 0;
    }
    used += length;
    lines.back() += std::exchange(piece, {});
  }
  return lines;
}

Words texts_of(const std::vector<Tokens>& lines) {
  Words texts;
  for (const Tokens& line : lines) texts.push_back(to_string(line));
  return texts;
}

Tokens with_conjunctions(Tokens tokens) {
  for (Token& token : tokens) {
    if (token.kind == Token::Kind::conjunction) boost::replace_first(token.text, "*", "/\\");
  }
  return tokens;
}

Words definition_lines(const PrintedDefinition& definition) {
  Words lines;
  for (const Tokens& rule : definition.rules) {
    lines.push_back((lines.empty() ? definition.name + " { " : padded("", definition.name.size()) + " | ") +
                    to_string(rule));
  }
  if (lines.empty()) lines.push_back(definition.name + " {");
  lines.back() += " }";
  return lines;
}

}  // namespace wp::render
