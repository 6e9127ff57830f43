// c/parts.hpp: all that is known of a translation, for those who must read its results as C.
#pragma once

#include "c/function.hpp"

namespace wp::c {

// Its members refer to each other, so it is never copied or moved.
struct Parts {
  Options options;
  Unit unit;
  Sources sources;  // The C files.
  std::optional<Annotations> annotations;
  std::optional<Survey> survey;
  std::optional<Layouts> layouts;
  std::optional<Records> records;
  Globals globals;
  std::vector<Assumption> assumptions;
  Listing::Text listing;

  // Both take a span of the translation's text.
  const Mark& mark_at(Span span) const;
  Span origin_of(Span span) const;
};

}  // namespace wp::c
