#include "linear/form.hpp"

#include <algorithm>
#include <cstdlib>
#include <numeric>

namespace wp::linear {
namespace {

// Far enough below the limit of a word that negating, or adding a small number, is safe.
constexpr std::int64_t kLargest = std::int64_t{1} << 60U;

std::int64_t weighted_sum(std::int64_t one, std::int64_t first, std::int64_t other, std::int64_t second) {
  std::int64_t left = 0;
  std::int64_t right = 0;
  std::int64_t sum = 0;
  if (__builtin_mul_overflow(one, first, &left) || __builtin_mul_overflow(other, second, &right) ||
      __builtin_add_overflow(left, right, &sum) || sum > kLargest || sum < -kLargest) {
    throw Overflow();
  }
  return sum;
}

std::optional<Form> binary_form(Expr::Op op, const Form& left, const Form& right, const Opaque& opaque) {
  if (op == Expr::Op::add) return left + right;
  if (op == Expr::Op::subtract) return left - right;
  if (op == Expr::Op::multiply) {
    if (left.terms.empty()) return combination(left.constant, right, 0, {});
    if (right.terms.empty()) return combination(right.constant, left, 0, {});
  }
  return opaque ? std::optional(opaque(op, left, right)) : std::nullopt;
}

Expr term_expr(Var var, std::int64_t coefficient) {
  return coefficient == 1 ? Expr::variable(var) : Expr::literal(coefficient) * Expr::variable(var);
}

}  // namespace

std::int64_t Form::coefficient(Var var) const {
  const auto place = std::ranges::find(terms, var, &Term::first);
  return place == terms.end() ? 0 : place->second;
}

Form Form::plus(std::int64_t amount) const { return {terms, weighted_sum(1, constant, 1, amount)}; }

Form Form::renamed(const std::function<Var(Var)>& image) const {
  Form result{{}, constant};
  for (const auto& [var, factor] : terms) result = combination(1, result, factor, of(image(var)));
  return result;
}

Form combination(std::int64_t one, const Form& first, std::int64_t other, const Form& second) {
  Form result{{}, weighted_sum(one, first.constant, other, second.constant)};
  auto left = first.terms.begin();
  auto right = second.terms.begin();
  while (left != first.terms.end() || right != second.terms.end()) {
    const bool from_left =
        right == second.terms.end() || (left != first.terms.end() && left->first <= right->first);
    const bool from_right = right != second.terms.end() && (!from_left || left->first == right->first);
    const Var var = from_left ? left->first : right->first;
    const std::int64_t factor =
        weighted_sum(one, from_left ? (left++)->second : 0, other, from_right ? (right++)->second : 0);
    if (factor != 0) result.terms.emplace_back(var, factor);
  }
  return result;
}

Form operator+(const Form& left, const Form& right) { return combination(1, left, 1, right); }
Form operator-(const Form& left, const Form& right) { return combination(1, left, -1, right); }
Form operator-(const Form& form) { return combination(-1, form, 0, {}); }

Form without(Var var, const Form& form, const Form& pivot) {
  const std::int64_t mine = form.coefficient(var);
  if (mine == 0) return form;
  const std::int64_t theirs = pivot.coefficient(var);
  const std::int64_t common = std::gcd(mine, theirs);
  return combination(std::abs(theirs) / common, form, (theirs > 0 ? -mine : mine) / common, pivot);
}

Constraint Constraint::negated() const {
  if (kind == Kind::non_negative) return {(-form).plus(-1), kind};
  return {form, kind == Kind::zero ? Kind::non_zero : Kind::zero};
}

void Constraint::normalise() {
  if (form.terms.empty()) return;
  std::int64_t common = kind == Kind::non_negative ? 0 : form.constant;
  for (const Form::Term& term : form.terms) common = std::gcd(common, term.second);
  if (kind != Kind::non_negative && form.terms.front().second < 0) common = -common;
  for (Form::Term& term : form.terms) term.second /= common;
  form.constant = form.constant / common - (form.constant % common < 0 ? 1 : 0);
}

std::optional<Form> form_of(const Expr& expr, const Opaque& opaque) try {
  if (expr.op() == Expr::Op::variable) return Form::of(expr.var());
  if (expr.op() == Expr::Op::literal) {
    const std::optional<std::int64_t> value = expr.small_value();
    return value ? std::optional(Form().plus(*value)) : std::nullopt;
  }
  const std::optional<Form> left = form_of(expr.left(), opaque);
  if (!left) return std::nullopt;
  if (expr.op() == Expr::Op::negate) return -*left;
  const std::optional<Form> right = form_of(expr.right(), opaque);
  return right ? binary_form(expr.op(), *left, *right, opaque) : std::nullopt;
} catch (const Overflow&) {
  return std::nullopt;
}

std::optional<Constraint> constraint_of(const Fact& fact, const Opaque& opaque) {
  const bool flipped = fact.relation == Relation::less || fact.relation == Relation::less_equal;
  Expr difference = flipped ? fact.right - fact.left : fact.left - fact.right;
  std::optional<Form> form = form_of(difference, opaque);
  if (!form) return std::nullopt;
  Constraint constraint{std::move(*form)};
  if (fact.relation == Relation::less || fact.relation == Relation::greater) --constraint.form.constant;
  if (fact.relation == Relation::equal) constraint.kind = Constraint::Kind::zero;
  if (fact.relation == Relation::unequal) constraint.kind = Constraint::Kind::non_zero;
  constraint.normalise();
  return constraint;
}

Expr expr_of(const Form& form) {
  std::optional<Expr> sum;
  for (const auto& [var, factor] : form.terms) {
    if (factor > 0) sum = sum ? *sum + term_expr(var, factor) : term_expr(var, factor);
  }
  std::int64_t constant = form.constant;
  if (!sum && (constant > 0 || form.terms.empty())) sum = Expr::literal(std::exchange(constant, 0));
  for (const auto& [var, factor] : form.terms) {
    if (factor < 0) sum = sum ? *sum - term_expr(var, -factor) : Expr::negate(term_expr(var, -factor));
  }
  Expr result = sum.value_or(Expr());
  if (constant == 0) return result;
  return constant > 0 ? result + Expr::literal(constant) : result - Expr::literal(-constant);
}

Fact fact_of(const Constraint& constraint) {
  Form positive;
  Form negative;
  for (const auto& [var, factor] : constraint.form.terms) {
    (factor > 0 ? positive : negative).terms.emplace_back(var, std::abs(factor));
  }
  const std::int64_t constant = constraint.form.constant;
  if (constraint.kind != Constraint::Kind::non_negative) {
    const Relation relation = constraint.kind == Constraint::Kind::zero ? Relation::equal : Relation::unequal;
    return {expr_of(positive), relation, expr_of(negative.plus(-constant))};
  }
  if (constant == -1) return {expr_of(negative), Relation::less, expr_of(positive)};
  if (negative.terms.empty()) return {Expr::literal(-constant), Relation::less_equal, expr_of(positive)};
  return {expr_of(negative), Relation::less_equal, expr_of(positive.plus(constant))};
}

}  // namespace wp::linear
