#include "syntax/lookahead.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "syntax/library.hpp"

namespace wp::syntax {
namespace {

bool starts_word(std::string_view token) {
  const char first = token.empty() ? ' ' : token.front();
  return (first >= 'a' && first <= 'z') || (first >= 'A' && first <= 'Z') || first == '_';
}

bool is_among(std::string_view token, std::initializer_list<std::string_view> tokens) {
  return std::ranges::find(tokens, token) != tokens.end();
}

class RoughTokens {
 public:
  explicit RoughTokens(std::string_view text) : rest_(text) {}

  // Empty at the end of the text.
  std::string_view next() {
    while (const std::size_t gap = gap_length()) rest_.remove_prefix(gap);
    const std::string_view token = rest_.substr(0, token_length());
    rest_.remove_prefix(token.size());
    return token;
  }
  std::string_view peek() const { return RoughTokens(*this).next(); }

  // From just after an opening parenthesis to just after its partner.
  void skip_arguments() {
    for (std::size_t depth = 1; depth > 0;) {
      const std::string_view token = next();
      if (token.empty() || token == ";") return;
      if (token == "(") ++depth;
      if (token == ")") --depth;
    }
  }

 private:
  std::size_t gap_length() const {
    if (rest_.empty()) return 0;
    if (rest_.front() == ' ' || (rest_.front() >= '\t' && rest_.front() <= '\r')) return 1;
    if (rest_.starts_with("\xC2\xA0")) return 2;
    if (rest_.starts_with("\xEF\xBB\xBF")) return 3;
    if (rest_.starts_with("//")) return std::min(rest_.find_first_of("\r\n"), rest_.size());
    if (rest_.starts_with("/*")) return std::min(rest_.find("*/", 2), rest_.size() - 2) + 2;
    return 0;
  }

  std::size_t token_length() const {
    std::size_t length = 0;
    const auto in_word = [&](char byte) { return starts_word({&byte, 1}) || (byte >= '0' && byte <= '9'); };
    while (length < rest_.size() && in_word(rest_[length])) ++length;
    if (length > 0) return length;
    if (!rest_.starts_with('"'))
      return is_among(rest_.substr(0, 2), {"->", "=>", ":=", "\\/", "==", "!=", "<=", ">=", "&&", "||"}) ? 2
                                                                                                         : 1;
    for (length = 1; length < rest_.size() && !is_among(rest_.substr(length, 1), {"\"", "\r", "\n"});)
      length += is_among(rest_.substr(length, 2), {"\\\"", "\\\\"}) ? 2 : 1;
    return length + 1;
  }

  std::string_view rest_;
};

bool is_relation(std::string_view token) { return is_among(token, {"=", "==", "!=", "<", "<=", ">", ">="}); }

// Watches the outermost operators of an assertion for facts that `*` joins, and that cannot be one chain.
class JoinedFacts {
 public:
  bool shown_by(std::string_view token) {
    if (is_among(token, {"&&", "||"})) relation_ = {};
    has_star_ = has_star_ || token == "*";
    if (!is_relation(token)) return false;
    const std::string_view earlier = std::exchange(relation_, token);
    const bool chains = earlier.starts_with(token.front()) && (token.front() == '<' || token.front() == '>');
    return std::exchange(has_star_, false) && !earlier.empty() && !chains;
  }

 private:
  std::string_view relation_;
  bool has_star_ = false;  // Since that relation.
};

bool separates_atoms(std::string_view token) { return is_among(token, {"*", "\\/", ")"}); }

bool ends_operand(std::string_view token) {
  return token == ")" || starts_word(token) || (token.front() >= '0' && token.front() <= '9');
}

bool shows_sequence(std::string_view before, std::string_view token, std::string_view after) {
  if (is_among(token, {"in", "notin"})) return ends_operand(before);
  if (token == "[") return !ends_operand(before);
  if (token == "~") return after != "=";
  if (token == "+") return before == "+" && (starts_word(after) || after == "(");
  return after == "(" && formula_function(token) && !built_in_function(token);
}

// Whether what follows a name makes it a predicate. A tag or an ordinal label does, whatever the name.
bool continues_as_atom(RoughTokens tokens, bool may_be_predicate) {
  const std::string_view sequel = tokens.next();
  if (sequel == "^" || sequel == "[") {
    tokens.next();
    while (is_among(tokens.peek(), {"'", "]"})) tokens.next();
    return tokens.next() == "(";
  }
  if (sequel != "(" || !may_be_predicate) return false;
  tokens.skip_arguments();
  return separates_atoms(tokens.next());
}

}  // namespace

Lookahead::Lookahead(std::string_view file) {
  RoughTokens tokens(file);
  std::array<std::string_view, 2> before;
  for (std::string_view token = tokens.next(); !token.empty(); token = tokens.next()) {
    if (token == "(" && before[0] == "proc" && starts_word(before[1])) procedures_.insert(before[1]);
    if (token == "{" && is_among(before[0], {"", ";", "}"})) predicates_.insert(before[1]);
    assigns_emp_ = assigns_emp_ || (token == ":=" && before[1] == "emp" && before[0] != ".");
    before = {before[1], token};
  }
}

bool Lookahead::is_predicate(std::string_view name) const {
  return predicates_.contains(name) || find_in_library(name);
}

bool Lookahead::may_be_predicate(std::string_view name) const {
  return !is_procedure(name) && (predicates_.contains(name) || !built_in_function(name));
}

bool Lookahead::at_procedure(std::string_view unread) const {
  return !procedures_.empty() && is_procedure(applied_name(unread).value_or(""));
}

bool Lookahead::at_function(std::string_view unread) const {
  RoughTokens tokens(unread);
  if (!formula_function(tokens.next()) || tokens.next() != "(") return false;
  tokens.skip_arguments();
  const std::string_view sequel = tokens.next();
  return is_relation(sequel) || is_among(sequel, {"->", "+", "-", "/", "%", "~", "in", "notin"});
}

// It is a formula if it has something that a condition cannot have.
bool Lookahead::at_heap_assertion(std::string_view unread) const {
  RoughTokens tokens(unread);
  std::size_t depth = 0;
  std::string_view before = "*";
  JoinedFacts facts;
  for (std::string_view token = tokens.next(); !token.empty() && token != ";"; token = tokens.next()) {
    const bool starts_atom = depth == 0 && is_among(before, {"*", "\\/"});
    if (is_among(token, {"->", "\\/", "'"}) || (token == "_" && before != ".")) return true;
    if (shows_sequence(before, token, tokens.peek()) && !is_procedure(token)) return true;
    if (starts_atom && token == "emp" && !assigns_emp_ && separates_atoms(tokens.peek())) return true;
    if ((starts_atom && token == "[") || (depth == 0 && facts.shown_by(token))) return true;
    if (starts_atom && starts_word(token) && continues_as_atom(tokens, may_be_predicate(token))) return true;
    if (token == "(") ++depth;
    if (token == ")" && depth-- == 0) break;
    before = token;
  }
  return false;
}

std::optional<std::string_view> applied_name(std::string_view text) {
  if (!starts_word(text)) return std::nullopt;
  RoughTokens tokens(text);
  const std::string_view name = tokens.next();
  return tokens.next() == "(" ? std::optional(name) : std::nullopt;
}

std::optional<ast::Expression::Kind> built_in_function(std::string_view name) {
  using enum ast::Expression::Kind;
  if (name == "min") return minimum;
  if (name == "max") return maximum;
  if (name == "abs") return absolute;
  return name == "old" ? std::optional(old) : std::nullopt;
}

std::optional<ast::Expression::Kind> formula_function(std::string_view name) {
  using enum ast::Expression::Kind;
  if (name == "rev") return reverse;
  if (name == "size") return size;
  return name == "sum" ? sum : built_in_function(name);
}

std::string on_one_line(std::string_view text) {
  std::string line;
  RoughTokens tokens(text);
  const char* end = text.data();
  for (std::string_view token = tokens.next(); !token.empty(); token = tokens.next()) {
    if (token.data() != std::exchange(end, token.data() + token.size())) line += ' ';
    line += token;
  }
  return line;
}

}  // namespace wp::syntax
