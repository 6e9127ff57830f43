#include "syntax/reader.hpp"

#include <algorithm>
#include <array>

namespace wp::syntax {
namespace {

bool is_word_byte(char byte) {
  return (byte >= 'a' && byte <= 'z') || (byte >= 'A' && byte <= 'Z') || (byte >= '0' && byte <= '9') ||
         byte == '_' || byte == '\'';
}

bool is_ascii(char byte) { return static_cast<unsigned char>(byte) < 0x80U; }
bool is_control(char byte) { return static_cast<unsigned char>(byte) < 0x20U || byte == '\x7F'; }
bool continues_character(char byte) { return (static_cast<unsigned char>(byte) & 0xC0U) == 0x80U; }

template <typename Predicate>
std::string_view first_and_while(std::string_view text, Predicate predicate) {
  return {text.begin(), std::find_if_not(text.begin() + 1, text.end(), predicate)};
}

std::string_view next_token(std::string_view rest) {
  if (rest.empty()) return rest;
  if (is_word_byte(rest.front())) return first_and_while(rest, is_word_byte);
  if (!is_ascii(rest.front())) return first_and_while(rest, continues_character);
  constexpr std::array<std::string_view, 13> kPairs{":=", "!=", "==",  "<=",  ">=", "->", "=>",
                                                    "&&", "||", "\\/", "/\\", "??", "*/"};
  return rest.substr(0, std::ranges::find(kPairs, rest.substr(0, 2)) != kPairs.end() ? 2 : 1);
}

std::string describe_token(std::string_view token) {
  if (token.empty()) return "the end of the file";
  const bool printable = is_ascii(token.front()) ? !is_control(token.front()) : token.size() > 1;
  if (printable) return in_quotes(token);
  constexpr std::string_view kDigits = "0123456789ABCDEF";
  const auto byte = static_cast<unsigned char>(token.front());
  return std::string("the byte 0x") + kDigits[byte / 16U] + kDigits[byte % 16U];
}

// An empty column matches anything.
struct Advice {
  std::string_view wanted, previous, found, hint;
};

constexpr std::string_view kHeaderFirst = "declarations and specifications come before the first command";
constexpr std::string_view kBlocks = "blocks are written 'if c then ... fi' and 'while c do ... od'";

constexpr auto kAdvice = std::to_array<Advice>({
    {"", "", "≠", "write '!='"},
    {"", "", "≤", "write '<='"},
    {"", "", "≥", "write '>='"},
    {"", "", "→", "write '->'"},
    {"", "", "↦", "write '->'"},
    {"", "", "⇒", "write '=>'"},
    {"", "", "∗", "write '*'"},
    {"", "", "∨", "write '\\/'"},
    {"", "", "−", "write '-'"},
    {"", "", "’", "write a plain '"},
    {"", "", "′", "write a plain '"},
    {"", "", "“", "write a plain \""},
    {"", "", "#", "a comment starts with // or /*"},
    {"", "", "*/", "comments do not nest"},
    {"", "", "/\\", "atoms are joined by '*', and conditions by '&&'"},
    {"", "", "&", "did you mean '&&'?"},
    {"", "", "and", "write '&&'"},
    {"", "", "or", "write '||'"},
    {"", "<", ">", "write '!='"},
    {"", "fields", ":", kHeaderFirst},
    {"", "precondition", ":", kHeaderFirst},
    {"", "postcondition", ":", kHeaderFirst},
    {"", "spec", "\"", kHeaderFirst},
    {"':='", "", "{", kHeaderFirst},
    {"':='", "", "=", "assignment is written ':='"},
    {"'then'", "", "{", kBlocks},
    {"'do'", "", "{", kBlocks},
    {"'then'", "", ":=", "comparison is written '='"},
    {"'do'", "", ":=", "comparison is written '='"},
    {"':='", "", "->", "a field is written 'x.next'"},
    {"';'", "", "->", "in a command, a field is written 'x.next'"},
    {"')'", "", "->", "a cell or a heap takes no parentheses"},
    {"')'", "", "(", "a predicate or a heap takes no parentheses"},
    {"'('", "new", "", "a new cell is written 'new()'"},
    {"a formula", "", "", "the empty heap is written 'emp'"},
    {"'precondition:'", "", "", "a program starts with its precondition, such as 'precondition: emp;'"},
    {"a definition", "", "", "a definition is written 'name { heap => name(x) | ... }'"},
    {"'=>'", "", "", "a rule is written 'heap => name(arguments)'"},
});

std::string advice_for(std::string_view wanted, std::string_view previous, std::string_view found) {
  const auto fits = [](std::string_view pattern, std::string_view text) {
    return pattern.empty() || pattern == text;
  };
  if (!found.empty() && is_control(found.front())) {
    return "delete this control character; it may be part of a terminal's colour code";
  }
  const bool is_foreign = !found.empty() && !is_ascii(found.front());
  for (const Advice& advice : kAdvice) {
    if (is_foreign && advice.found.empty()) continue;
    if (fits(advice.wanted, wanted) && fits(advice.previous, previous) && fits(advice.found, found)) {
      return std::string(advice.hint);
    }
  }
  if (is_foreign) return "outside comments and quotes, only ASCII is allowed";
  return wanted.starts_with('\'') ? "insert " + std::string(wanted) : "";
}

}  // namespace

Reader::Reader(const Sources& sources, FileId file)
    : sources_(&sources), file_(file), text_(sources.text(file)), last_{{}, {file, 0, 0}} {}

void Reader::fail(const Diagnostic& diagnostic) const { throw InputError(diagnostic, *sources_); }

void Reader::fail_too_deep(Span span, std::string hint) const {
  fail({span, "nesting is deeper than the limit of " + std::to_string(ast::kNestingLimit), std::move(hint)});
}

void Reader::fail_expected(std::string_view wanted, std::string_view rest) const {
  if (text_.starts_with("\xFF\xFE") || text_.starts_with("\xFE\xFF")) {
    throw InputError(sources_->name(file_), "the file is in UTF-16; save it as UTF-8");
  }
  const std::string_view found = next_token(rest);
  Span span = span_of(found);
  // A missing terminator belongs at the end of the line that lacks it, not before the next line's word.
  const std::string_view gap = text_.substr(last_.span.end, span.begin - last_.span.end);
  const bool ends_line = wanted.starts_with('\'') && !wanted.ends_with(":'") && !last_.text.empty() &&
                         gap.find('\n') != std::string_view::npos;
  if (found.empty() || (ends_line && is_word_byte(found.front()))) span.begin = span.end = last_.span.end;
  fail({span, "expected " + std::string(wanted) + ", found " + describe_token(found),
        advice_for(wanted, last_.text, found)});
}

}  // namespace wp::syntax
