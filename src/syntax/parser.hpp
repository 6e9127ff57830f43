// syntax/parser.hpp: text to syntax tree. grammar/while.ebnf describes what is accepted.
#pragma once

#include <cstddef>

#include "support/source.hpp"
#include "syntax/ast.hpp"

namespace wp::syntax {

// Each throws InputError at the first mistake.
ast::File parse_program(const Sources& sources, FileId file);
ast::File parse_draft(const Sources& sources, FileId file);  // A program that may lack preconditions.
ast::File parse_definitions(const Sources& sources, FileId file);
ast::Definition parse_definition_at(const Sources& sources, FileId file, std::size_t offset);

}  // namespace wp::syntax
