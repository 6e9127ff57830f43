// syntax/claim.hpp: a lemma, a contract or a specification of the main program; each gets a verdict.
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
  std::optional<std::string> lemma() const {
    if (routine->lemma == nullptr) return std::nullopt;
    return std::string(routine->lemma->name.text);
  }
  Property property_or(Property otherwise) const { return written->property.value_or(otherwise); }
  Specification identity() const { return {.name = name, .procedure = procedure(), .lemma = lemma()}; }
  std::optional<std::string> key() const { return identity().key(); }
};

// Whether all the contracts of a procedure are proved already, for the property at hand.
using Grants = std::function<bool(const Routine&)>;

}  // namespace wp::syntax
