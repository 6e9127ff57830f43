// syntax/claim.hpp: a contract or a specification of the main program; each gets a verdict of its own.
#pragma once

#include <functional>
#include <optional>
#include <string>

#include "syntax/routine.hpp"

namespace wp::syntax {

struct Claim {
  const Routine* routine = nullptr;
  const ast::Specification* written = nullptr;
  std::optional<std::string> name;  // As written, or a number where a bare contract needs one.

  std::optional<std::string> procedure() const {
    if (routine->procedure == nullptr) return std::nullopt;
    return std::string(routine->procedure->name.text);
  }
  Property property_or(Property otherwise) const { return written->property.value_or(otherwise); }
  std::optional<std::string> key() const {
    return Specification{.name = name, .procedure = procedure()}.key();
  }
};

// Whether all the contracts of a procedure are proved already, for the property at hand.
using Grants = std::function<bool(const Routine&)>;

}  // namespace wp::syntax
