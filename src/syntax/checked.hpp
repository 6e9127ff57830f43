// syntax/checked.hpp: a file whose names are resolved and whose sorts are known; what lowering starts from.
#pragma once

#include <memory>
#include <optional>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "syntax/ast.hpp"
#include "syntax/scope.hpp"

namespace wp::syntax {

// Holds pointers into its own tree, so it is never copied or moved.
struct Checked {
  std::shared_ptr<const Sources> sources;
  ast::File tree;
  std::optional<Scope> scope;

  std::vector<std::string_view> variable_names;  // Indexed by Var::index(), in order of first appearance.
  std::unordered_map<std::string_view, Var> variables;
  std::unordered_map<std::string_view, std::uint32_t> slots;  // By the name of the field.
  std::vector<Sort> slot_sorts;                               // At least one per field.
  std::vector<std::vector<Sort>> parameter_sorts;             // Indexed by PredId.
  // Of each variable in a rule, existential, `_` and hole.
  std::unordered_map<const ast::Expression*, Sort> local_sorts;
  std::vector<Diagnostic> warnings;

  // For a sketch: the variables that its commands mention, sorted, and how many classes of holes, such
  // variables and fields have a sort that no use decides.
  std::vector<Var> in_commands;
  std::size_t undecided_sorts = 0;

  Sort sort_of(const ast::Expression& value) const;
};

// Fills in the rest from `sources`, `tree` and `scope`. Throws InputError. Bit i of `integers` makes the i-th
// undecided class of a sketch an integer; the last bit stands for all further classes.
void check(Checked& file, std::uint64_t integers);

// The digits of a literal or a negated literal, as Expr::literal takes them.
std::optional<std::string> literal_value(const ast::Expression& value);

}  // namespace wp::syntax
