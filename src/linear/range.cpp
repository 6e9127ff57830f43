#include "linear/range.hpp"

#include <algorithm>

namespace wp::linear {

Comparison Comparison::negated() const { return {difference, opposite(relation)}; }

Range operator+(const Range& left, const Range& right) {
  Range sum;
  if (left.low && right.low) sum.low = *left.low + *right.low;
  if (left.high && right.high) sum.high = *left.high + *right.high;
  return sum;
}

Range operator*(const Range& range, const Integer& factor) {
  Range scaled;
  if (range.low) scaled.low = product(*range.low, factor);
  if (range.high) scaled.high = product(*range.high, factor);
  if (factor.sign() < 0) std::swap(scaled.low, scaled.high);
  return scaled;
}

Range intersection(const Range& left, const Range& right) {
  Range both = left;
  if (right.low && (!both.low || *both.low < *right.low)) both.low = right.low;
  if (right.high && (!both.high || *both.high > *right.high)) both.high = right.high;
  return both;
}

Range hull(const Range& left, const Range& right) {
  Range either;
  if (left.low && right.low) either.low = std::min(*left.low, *right.low);
  if (left.high && right.high) either.high = std::max(*left.high, *right.high);
  return either;
}

Restriction restriction(const Comparison& comparison) {
  auto [form, scale] = factored(comparison.difference);
  // Euclidean division by a positive number rounds down.
  const Integer target = scale.sign() < 0 ? comparison.difference.constant : -comparison.difference.constant;
  const Integer floor = target / magnitude(scale);
  const Integer ceiling = -(-target / magnitude(scale));
  const Relation relation = comparison.relation;
  if (relation == Relation::equal || relation == Relation::unequal) {
    return {std::move(form), {ceiling, floor}, relation == Relation::equal};
  }
  const bool strict = relation == Relation::less || relation == Relation::greater;
  const bool below = (relation == Relation::less || relation == Relation::less_equal) == (scale.sign() > 0);
  if (below) return {std::move(form), {std::nullopt, strict ? ceiling - 1 : floor}};
  return {std::move(form), {strict ? floor + 1 : ceiling, std::nullopt}};
}

}  // namespace wp::linear
