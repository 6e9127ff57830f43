#include "search/interests.hpp"

#include <algorithm>

namespace wp::search {
namespace {

bool applies_within(Expr::Op op, const Expr& expr) {
  return expr.op() == op ||
         (expr.has_sequence() &&
          std::ranges::any_of(expr.operands(), [&](const Expr& part) { return applies_within(op, part); }));
}

}  // namespace

bool applies(Expr::Op op, const Fact& fact) {
  return applies_within(op, fact.left) || applies_within(op, fact.right);
}

Interests::Interests(const Task& task) {
  for_each_fact(task, [&](const Fact& fact) {
    sizes = sizes || applies(Expr::Op::size, fact) ||
            (fact.relates_sequences() && fact.relation == Relation::unequal);
    sums = sums || applies(Expr::Op::sum, fact);
    if (fact.relation < Relation::member) return;
    members = true;
    if (fact.left.op() == Expr::Op::literal && std::ranges::count(constants, fact.left) == 0)
      constants.push_back(fact.left);
    if (fact.left.var().kind() == VarKind::program) variables.push_back(fact.left.var());
  });
  sort_unique(variables);
}

}  // namespace wp::search
