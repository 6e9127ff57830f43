// linear/range.hpp: comparisons of a term with 0, and the ranges of values that they leave it.
#pragma once

#include "linear/wide.hpp"

namespace wp::linear {

// difference ~ 0
struct Comparison {
  WideForm difference;
  Relation relation = Relation::equal;

  Comparison negated() const;
};

// A missing end is infinite.
struct Range {
  std::optional<Integer> low, high;

  static Range only(const Integer& value) { return {value, value}; }
  bool is_empty() const { return low && high && *low > *high; }
  bool contains(const Integer& value) const { return (!low || *low <= value) && (!high || value <= *high); }
  bool operator==(const Range&) const = default;
};

Range operator+(const Range& left, const Range& right);
Range operator*(const Range& range, const Integer& factor);
Range intersection(const Range& left, const Range& right);
Range hull(const Range& left, const Range& right);

// What a comparison says of its factored form: it lies inside the range, or, for `!=`, outside it.
struct Restriction {
  WideForm form;
  Range range;
  bool inside = true;
};
Restriction restriction(const Comparison& comparison);

}  // namespace wp::linear
