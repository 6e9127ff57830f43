// linear/form.hpp: linear terms with machine-word coefficients, and constraints on them.
//
// This layer guides the search, which asks thousands of small questions. The kernel asks Z3 again.
#pragma once

#include <boost/container/small_vector.hpp>
#include <cstdint>
#include <exception>
#include <functional>
#include <optional>
#include <utility>

#include "logic/expr.hpp"

namespace wp::linear {

// A coefficient left the range of a word. The question then has no answer here.
class Overflow : public std::exception {};

struct Form {
  using Term = std::pair<Var, std::int64_t>;
  boost::container::small_vector<Term, 4> terms;  // Sorted by variable; no coefficient is zero.
  std::int64_t constant = 0;

  static Form of(Var var) { return {{{var, 1}}, 0}; }
  std::int64_t coefficient(Var var) const;
  Form plus(std::int64_t amount) const;
  Form renamed(const std::function<Var(Var)>& image) const;
  bool operator==(const Form&) const = default;
};

// one * first + other * second. These throw Overflow.
Form combination(std::int64_t one, const Form& first, std::int64_t other, const Form& second);
Form operator+(const Form& left, const Form& right);
Form operator-(const Form& left, const Form& right);
Form operator-(const Form& form);
// A positive multiple of `form`, plus the multiple of `pivot` that cancels `var`.
Form without(Var var, const Form& form, const Form& pivot);

struct Constraint {
  enum class Kind : std::uint8_t { zero, non_zero, non_negative };
  Form form;
  Kind kind = Kind::non_negative;

  Constraint negated() const;
  // Divides by the coefficients' common factor, rounding as the integers allow.
  void normalise();
  bool operator==(const Constraint&) const = default;
};

// Stands in for a product of variables, a quotient or a remainder, given the operator and the operands.
using Opaque = std::function<Form(Expr::Op, const Form&, const Form&)>;

// Nothing if it is not linear, or its numbers are too large.
std::optional<Form> form_of(const Expr& expr, const Opaque& opaque = {});
std::optional<Constraint> constraint_of(const Fact& fact, const Opaque& opaque = {});

Expr expr_of(const Form& form);
Fact fact_of(const Constraint& constraint);  // With no negative coefficient on either side.

}  // namespace wp::linear
