// syntax/lookahead.hpp: the few choices of the grammar that depend on text further on.
//
// No word that starts a call is reserved, and a procedure may be called before it is declared. The answers
// come from a rough reading, token by token. They only choose an alternative, which the grammar then checks.
#pragma once

#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "syntax/ast.hpp"

namespace wp::syntax {

class Lookahead {
 public:
  Lookahead() = default;  // For a text without commands.
  explicit Lookahead(std::string_view file);

  bool is_procedure(std::string_view name) const { return procedures_.contains(name); }
  bool is_predicate(std::string_view name) const;  // The file's own, or a built-in one.
  std::vector<std::string_view> procedures() const { return {procedures_.begin(), procedures_.end()}; }

  // Each is about the text that is still unread.
  bool at_procedure(std::string_view unread) const;
  bool at_function(std::string_view unread) const;        // `min(a, b) < c`, and not the predicate `min`.
  bool at_heap_assertion(std::string_view unread) const;  // After `assert(`.

 private:
  bool may_be_predicate(std::string_view name) const;

  std::set<std::string_view> procedures_, predicates_;
  bool assigns_emp_ = false;
};

// The name at the start of the text, if a parenthesis follows it.
std::optional<std::string_view> applied_name(std::string_view text);
std::optional<ast::Expression::Kind> built_in_function(std::string_view name);
std::optional<ast::Expression::Kind> formula_function(std::string_view name);  // Those of sequences too.

// The text with one space for each stretch of white space and comments.
std::string on_one_line(std::string_view text);

}  // namespace wp::syntax
