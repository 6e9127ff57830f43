#include "syntax/reader.hpp"

#include <algorithm>
#include <array>

#include "support/characters.hpp"

namespace wp::syntax {
namespace {

constexpr char32_t kLastAscii = 0x7F;

bool is_word_byte(char byte) {
  return (byte >= 'a' && byte <= 'z') || (byte >= 'A' && byte <= 'Z') || (byte >= '0' && byte <= '9') ||
         byte == '_' || byte == '\'';
}

std::string_view next_token(std::string_view rest) {
  if (rest.empty()) return rest;
  if (is_word_byte(rest.front())) return {rest.begin(), std::ranges::find_if_not(rest, is_word_byte)};
  constexpr std::array<std::string_view, 13> kPairs{":=", "!=", "==",  "<=",  ">=", "->", "=>",
                                                    "&&", "||", "\\/", "/\\", "??", "*/"};
  return std::ranges::find(kPairs, rest.substr(0, 2)) != kPairs.end() ? rest.substr(0, 2)
                                                                      : first_character(rest).bytes;
}

std::string describe_token(std::string_view token) {
  if (token.empty()) return "the end of the file";
  if (const std::optional<char32_t> code_point = first_character(token).code_point) {
    if (is_invisible(*code_point)) return "the invisible character " + code_point_name(*code_point);
    return in_quotes(token) + (*code_point > kLastAscii ? " (" + code_point_name(*code_point) + ")" : "");
  }
  constexpr std::string_view kDigits = "0123456789ABCDEF";
  const auto byte = static_cast<unsigned char>(token.front());
  return std::string("the byte 0x") + kDigits[byte / 16U] + kDigits[byte % 16U];
}

std::string plain_hint(std::string_view wanted, std::string_view found) {
  const std::optional<char32_t> code_point = found.empty() ? U' ' : first_character(found).code_point;
  if (code_point == U'\x1B') return "delete it; it may start a terminal's colour code";
  if (code_point && is_invisible(*code_point)) return "delete it, or put a plain space in its place";
  if (!code_point || *code_point > kLastAscii) return "outside comments and quotes, only ASCII is allowed";
  if (wanted == "':='") return "an assignment is written 'x := e', and variables are not declared";
  return wanted.starts_with('\'') ? "insert " + std::string(wanted) : "";
}

}  // namespace

Reader::Reader(const Sources& sources, FileId file)
    : sources_(&sources), file_(file), text_(sources.text(file)), last_{{}, {file, 0, 0}} {}

void Reader::fail(const Diagnostic& diagnostic) const { throw InputError(diagnostic, *sources_); }

void Reader::fail_too_deep(Span span, std::string hint) const {
  fail({span, "nesting is deeper than the limit of " + std::to_string(ast::kNestingLimit), std::move(hint)});
}

void Reader::fail_expected(std::string_view wanted, std::string_view rest, bool in_command) const {
  if (text_.starts_with("\xFF\xFE") || text_.starts_with("\xFE\xFF")) {
    throw InputError(sources_->name(file_), "the file is in UTF-16; save it as UTF-8");
  }
  const std::optional<Advice> advice = advice_for(impasse(wanted, rest, in_command));
  if (advice && !advice->foreign_word.empty()) {
    fail({span_of(advice->foreign_word),
          in_quotes(advice->foreign_word) + " is not a keyword of this language", std::string(advice->hint)});
  }
  const std::string_view found =
      advice && !advice->foreign_sign.empty() ? advice->foreign_sign : next_token(rest);
  Span span = span_of(found);
  // A missing terminator belongs at the end of the line that lacks it, not before the next line's word.
  const std::string_view gap = text_.substr(last_.span.end, span.begin - last_.span.end);
  const bool ends_line = wanted.starts_with('\'') && !wanted.ends_with(":'") && !last_.text.empty() &&
                         gap.find_first_of("\r\n") != std::string_view::npos;
  if (found.empty() || (ends_line && !advice && is_word_byte(found.front())))
    span.begin = span.end = last_.span.end;
  fail({span, "expected " + std::string(wanted) + ", found " + describe_token(found),
        advice ? std::string(advice->hint) : plain_hint(wanted, found)});
}

std::string_view Reader::rest() const {
  return text_.substr(std::min(text_.find_first_not_of(" \t\r\n", last_.span.end), text_.size()));
}

void Reader::refuse_foreign_sequel(std::string_view wanted, bool in_command) const {
  if (advice_for(impasse(wanted, rest(), in_command))) fail_expected(wanted, rest(), in_command);
}

}  // namespace wp::syntax
