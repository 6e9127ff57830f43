// logic/expr.hpp: immutable integer expressions, and comparisons between them.
//
// Integers are unbounded, and / and % are Euclidean. Lowering guards every divisor in a program, and a
// formula divides only by a non-zero literal, so nothing depends on the value of a division by zero.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "logic/var.hpp"

namespace wp {

class Expr {
 public:
  enum class Op : std::uint8_t { literal, variable, negate, add, subtract, multiply, divide, modulo };

  Expr();  // Zero.
  static Expr literal(std::int64_t value);
  static Expr literal(std::string decimal);  // An optional '-', then digits with no leading zero.
  static Expr variable(Var var);
  static Expr negate(Expr operand);
  static Expr binary(Op op, Expr left, Expr right);

  Op op() const;
  const std::string& decimal() const;               // Of a literal.
  std::optional<std::int64_t> small_value() const;  // Of a literal that fits.
  Var var() const;                                  // Of a variable.
  const Expr& left() const;                         // Also the operand of a negation.
  const Expr& right() const;

  void collect_variables(std::vector<Var>& out) const;
  Expr replaced(const std::function<Expr(Var)>& image) const;
  Expr renamed(const std::function<Var(Var)>& image) const;
  bool operator==(const Expr& other) const;

 private:
  struct Node;
  explicit Expr(std::shared_ptr<const Node> node);
  std::shared_ptr<const Node> node_;
};

Expr operator+(Expr left, Expr right);
Expr operator-(Expr left, Expr right);
Expr operator*(Expr left, Expr right);

enum class Relation : std::uint8_t { equal, unequal, less, less_equal, greater, greater_equal };

Relation opposite(Relation relation);  // It holds exactly when the other does not.

struct Fact {
  Expr left;
  Relation relation = Relation::equal;
  Expr right;

  Fact negated() const;
  Fact renamed(const std::function<Var(Var)>& image) const;
  void collect_variables(std::vector<Var>& out) const;
  bool operator==(const Fact&) const = default;
};

}  // namespace wp
