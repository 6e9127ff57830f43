// syntax/derived.hpp: the text of a predicate that the search would derive, so that a hint may name it.
//
// The text is read like any definition. Only hints, assertions and lemmas may use it, so a mistake here
// cannot change what a specification means.
#pragma once

#include <optional>
#include <string>

#include "syntax/ast.hpp"

namespace wp::syntax {

// Nothing if no predicate that is derived from `base` has this name. `library` replaces the built-in one.
std::optional<std::string> derived_definition(std::string_view name, const ast::Definition& base,
                                              const ast::File& own, std::optional<FileId> library,
                                              const Sources& sources);

}  // namespace wp::syntax
