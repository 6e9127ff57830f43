// syntax/reader.hpp: where the parser stands in a file, and what to say when it can go no further.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "support/source.hpp"
#include "syntax/advice.hpp"
#include "syntax/ast.hpp"
#include "syntax/wording.hpp"

namespace wp::syntax {

class Reader {
 public:
  Reader(const Sources& sources, FileId file);

  std::string_view text() const { return text_; }
  Span span_of(std::string_view part) const {
    const auto begin = static_cast<std::uint32_t>(part.data() - text_.data());
    return {file_, begin, begin + static_cast<std::uint32_t>(part.size())};
  }

  void accept(std::string_view token) { last_ = {token, span_of(token)}; }
  const ast::Name& last() const { return last_; }  // The token that was read last.
  std::string_view rest() const;                   // What follows it, after white space.
  Span since(Span start) const { return {file_, start.begin, last_.span.end}; }

  [[noreturn]] void fail(const Diagnostic& diagnostic) const;
  [[noreturn]] void fail_too_deep(Span span, std::string hint) const;
  // `rest` is the text that is still unread.
  [[noreturn]] void fail_expected(std::string_view wanted, std::string_view rest, bool in_command) const;
  // For a value that ends with the last token, where more was needed. If what follows is known from another
  // language, that is the mistake, and this fails.
  void refuse_foreign_sequel(std::string_view wanted, bool in_command) const;

 private:
  Impasse impasse(std::string_view wanted, std::string_view rest, bool in_command) const {
    return {wanted, in_command, text_.substr(0, last_.span.end), rest};
  }

  const Sources* sources_;
  FileId file_;
  std::string_view text_;
  ast::Name last_;
};

}  // namespace wp::syntax
