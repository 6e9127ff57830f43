// logic/definitions.hpp: inductive predicates, read as least fixed points.
#pragma once

#include <string>
#include <vector>

#include "logic/heap.hpp"
#include "support/ids.hpp"
#include "support/source.hpp"

namespace wp {

struct Parameter {
  std::string name;
  Sort sort = Sort::pointer;
  bool operator==(const Parameter&) const = default;
};

struct Predicate {
  std::string name;
  std::vector<Parameter> parameters;
  // One body per rule, over parameter and bound variables only. A head that repeats a variable or holds
  // nil or an expression is written with an equality in the body.
  Formula rules;
  Span span;  // Of the name. Means nothing for a predicate that the search derived.

  Var parameter(std::size_t position) const {
    return {VarKind::parameter, static_cast<std::uint32_t>(position), parameters[position].sort};
  }
};

// Indexed by PredId.
struct Definitions : std::vector<Predicate> {
  using vector::vector;
  std::vector<std::string> record_names;  // Indexed by RecordId. Only printers read them,
  std::string nil_name = "nil";           // and this.
};

// A rule's body for these arguments, with its existentials opened from first_fresh on.
Heap instantiate(const Heap& rule, const Args& args, std::uint32_t first_fresh);

}  // namespace wp
