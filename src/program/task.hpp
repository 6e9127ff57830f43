// program/task.hpp: one question: does this program have this property under this specification?
#pragma once

#include <memory>
#include <optional>
#include <string>

#include "logic/definitions.hpp"
#include "program/program.hpp"

namespace wp {

enum class Property : std::uint8_t { safety, termination };

// Formulas are over program and bound variables.
struct Specification {
  std::optional<std::string> name;
  Formula precondition;
  std::optional<Formula> postcondition;
  Span precondition_span;
  Span postcondition_span;
  BoundNames precondition_names, postcondition_names;
  std::optional<std::string>
      procedure;  // Of a contract. The program's main part is then that procedure's body.

  // What tells it from the file's other claims: "name", "append" or "append/name".
  std::optional<std::string> key() const {
    return procedure && name ? *procedure + "/" + *name : name ? name : procedure;
  }
  // What stands before its sequent: `append: "name": `, or either part, or nothing.
  std::string label() const {
    return (procedure ? *procedure + ": " : "") + (name ? '"' + *name + "\": " : "");
  }
};

struct Task {
  std::shared_ptr<const Sources> sources;
  Program program;
  Definitions definitions;  // Only those that the file reaches.
  Specification specification;
  Property property = Property::safety;
  std::vector<Diagnostic> warnings;  // About the text that it comes from. They change no verdict.
};

}  // namespace wp
