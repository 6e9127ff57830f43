#include "explore/linear.hpp"

#include <algorithm>
#include <utility>

#include "interpret/machine.hpp"
#include "support/ids.hpp"

namespace wp::explore {
namespace {

constexpr std::size_t kLongestProductWords = 1024;

std::optional<Integer> factor_in(Var var, const Expr& expr) {
  using Op = Expr::Op;
  if (expr.op() == Op::literal) return 0;
  if (expr.op() == Op::variable) return expr.var() == var ? 1 : 0;
  const std::optional<Integer> left = factor_in(var, expr.left());
  if (!left) return std::nullopt;
  if (expr.op() == Op::negate) return -*left;
  const std::optional<Integer> right = factor_in(var, expr.right());
  if (!right) return std::nullopt;
  if (expr.op() == Op::add || expr.op() == Op::subtract) return interpret::apply(expr.op(), *left, *right);
  if (*left == 0 && *right == 0) return 0;
  if (expr.op() != Op::multiply) return std::nullopt;
  if (expr.left().op() == Op::literal) return product(interpret::literal_value(expr.left()), *right);
  if (expr.right().op() == Op::literal) return product(interpret::literal_value(expr.right()), *left);
  return std::nullopt;
}

}  // namespace

Integer product(const Integer& left, const Integer& right) {
  if (left.words() + right.words() > kLongestProductWords) throw TooLarge{};
  return left * right;
}

Integer magnitude(const Integer& value) { return value.sign() < 0 ? -value : value; }

Integer gcd(Integer left, Integer right) {
  while (right != 0) left = std::exchange(right, left % right);
  return magnitude(left);
}

std::uint64_t Linear::cost_of_factoring() const {
  constexpr std::uint64_t kStepsPerSquaredWord = 64;
  std::uint64_t words = 1;
  for (const Summand& summand : summands) words = std::max<std::uint64_t>(words, summand.factor.words());
  return summands.size() / 8 + (summands.size() > 1 ? kStepsPerSquaredWord * (words * words - 1) : words / 4);
}

std::uint64_t Linear::hash() const {
  std::uint64_t hash = mixed(summands.size(), constant.hash());
  for (const auto& [symbol, factor] : summands) hash = mixed(mixed(hash, index(symbol)), factor.hash());
  return hash;
}

Linear operator+(const Linear& left, const Linear& right) {
  Linear sum{left.constant + right.constant, {}};
  auto other = right.summands.begin();
  for (Linear::Summand summand : left.summands) {
    while (other != right.summands.end() && other->symbol < summand.symbol) sum.summands.push_back(*other++);
    if (other != right.summands.end() && other->symbol == summand.symbol) {
      summand.factor = summand.factor + other++->factor;
    }
    if (summand.factor != 0) sum.summands.push_back(std::move(summand));
  }
  sum.summands.insert(sum.summands.end(), other, right.summands.end());
  return sum;
}

Linear operator-(const Linear& left, const Linear& right) { return left + right * -1; }

Linear operator*(const Linear& term, const Integer& factor) {
  if (factor == 0) return {};
  Linear scaled = term;
  scaled.constant = product(scaled.constant, factor);
  for (Linear::Summand& summand : scaled.summands) summand.factor = product(summand.factor, factor);
  return scaled;
}

std::optional<Linear> apply_linear(Expr::Op op, const Linear& left, const Linear& right) {
  if (op == Expr::Op::add) return left + right;
  if (op == Expr::Op::subtract) return left - right;
  if (op == Expr::Op::multiply && left.is_constant()) return right * left.constant;
  if (op == Expr::Op::multiply && right.is_constant()) return left * right.constant;
  if (!left.is_constant() || !right.is_constant()) return std::nullopt;
  return Linear{interpret::apply(op, left.constant, right.constant), {}};
}

Comparison Comparison::negated() const {
  switch (relation) {
    case Relation::equal:
      return {difference, Relation::unequal};
    case Relation::unequal:
      return {difference, Relation::equal};
    case Relation::less:
      return {difference, Relation::greater_equal};
    case Relation::less_equal:
      return {difference, Relation::greater};
    case Relation::greater:
      return {difference, Relation::less_equal};
    case Relation::greater_equal:
      break;
  }
  return {difference, Relation::less};
}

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

Factored factored(const Linear& term) {
  Factored result{{0, term.summands}, 0};
  for (const Linear::Summand& summand : term.summands) result.scale = gcd(result.scale, summand.factor);
  if (term.summands.front().factor.sign() < 0) result.scale = -result.scale;
  for (Linear::Summand& summand : result.form.summands) summand.factor = summand.factor / result.scale;
  return result;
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

std::optional<Integer> factor_of(Var var, const Fact& fact) {
  const std::optional<Integer> left = factor_in(var, fact.left);
  const std::optional<Integer> right = factor_in(var, fact.right);
  return left && right ? std::optional(*left - *right) : std::nullopt;
}

}  // namespace wp::explore
