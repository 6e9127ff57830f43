// logic/print.hpp: formulas and definitions as tokens, whose text the parser reads back.
#pragma once

#include <functional>
#include <span>
#include <string>

#include "logic/definitions.hpp"
#include "logic/tokens.hpp"

namespace wp {

using VarNames = std::function<std::string(Var)>;
using Spelling = std::function<Tokens(Var)>;  // What stands for a variable in an atom: a name or a value.

// Program variables by these names, which must outlive the result; the others by letters made from their
// index: parameters a, b, c; logical variables x', y', z'; bound variables e', f', g'.
VarNames standard_names(std::span<const std::string> program_variables);

std::string_view sign_of(Relation relation);
Tokens tokens_of(Var var, const VarNames& names);
// In a formula a product stands in parentheses; in a command it needs none.
Tokens tokens_of(const Expr& expr, const VarNames& names, bool in_formula);
Tokens tokens_of(const Fact& fact, const VarNames& names, bool in_formula = true);
// A tag other than 0 is printed as ls^1(x, nil).
Tokens tokens_of(const Atom& atom, const Definitions& definitions, const Spelling& arguments,
                 unsigned tag = 0);
// `tags` is empty or holds one tag per atom.
Tokens tokens_of(const Heap& heap, const Definitions& definitions, const VarNames& names,
                 const Spelling& arguments, std::span<const unsigned> tags = {});

struct PrintedDefinition {
  std::string name;
  std::vector<Tokens> rules;  // body => head
};
PrintedDefinition printed(const Predicate& predicate, const Definitions& definitions);

std::string to_string(const Expr& expr, const VarNames& names);
std::string to_string(const Fact& fact, const VarNames& names, bool in_formula = true);
std::string to_string(const Atom& atom, const Definitions& definitions, const VarNames& names);
std::string to_string(const Heap& heap, const Definitions& definitions, const VarNames& names);
std::string to_string(const Formula& formula, const Definitions& definitions, const VarNames& names);
// name { rule | rule }, on one line.
std::string to_string(const PrintedDefinition& definition);
std::string to_string(const Predicate& predicate, const Definitions& definitions);

}  // namespace wp
