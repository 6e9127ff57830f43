// explore/linear.hpp: linear combinations of unknown integers, and ranges of their values.
//
// Invariant: summands are sorted by symbol and have no zero factor, so equal terms compare equal.
#pragma once

#include <boost/container/small_vector.hpp>
#include <cstdint>
#include <optional>

#include "interpret/integer.hpp"
#include "logic/expr.hpp"

namespace wp::explore {

using interpret::Integer;

enum class Symbol : std::uint32_t {};

// Thrown in place of making a number, or a query, that would eat the whole budget.
struct TooLarge {};

Integer product(const Integer& left, const Integer& right);  // Throws TooLarge.
Integer magnitude(const Integer& value);
Integer gcd(Integer left, Integer right);

struct Linear {
  struct Summand {
    Symbol symbol{};
    Integer factor;
    bool operator==(const Summand&) const = default;
  };
  Integer constant;
  boost::container::small_vector<Summand, 1> summands;

  static Linear of(Symbol symbol) { return {0, {{symbol, 1}}}; }
  bool is_constant() const { return summands.empty(); }
  std::uint64_t cost_of_factoring() const;  // In steps. Euclid's algorithm is slow on long factors.
  std::uint64_t hash() const;
  bool operator==(const Linear&) const = default;
};

Linear operator+(const Linear& left, const Linear& right);
Linear operator-(const Linear& left, const Linear& right);
Linear operator*(const Linear& term, const Integer& factor);
// The result of a binary operator, if that is linear.
std::optional<Linear> apply_linear(Expr::Op op, const Linear& left, const Linear& right);

// difference ~ 0
struct Comparison {
  Linear difference;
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

// term = scale * form + term.constant, where the form has no constant, coprime factors and a positive first
// one. Comparisons with the same form differ only in their range. The term must not be constant.
struct Factored {
  Linear form;
  Integer scale;
};
Factored factored(const Linear& term);

// What a comparison says of its form: it lies inside the range, or, for `!=`, outside it.
struct Restriction {
  Linear form;
  Range range;
  bool inside = true;
};
Restriction restriction(const Comparison& comparison);

// The factor of the variable in left - right; empty if it occurs other than linearly.
std::optional<Integer> factor_of(Var var, const Fact& fact);

inline std::uint64_t mixed(std::uint64_t hash, std::uint64_t word) {
  hash = (hash ^ word) * 0x9E3779B97F4A7C15U + 0x632BE59BD9B4E019U;
  return hash ^ (hash >> 29U);
}

}  // namespace wp::explore
