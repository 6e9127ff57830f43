#include "interpret/machine.hpp"

#include <algorithm>

namespace wp::interpret {
namespace {

// One function per command. Each either has its whole effect or none.
class Step {
 public:
  Step(std::span<const Field> fields, State& state, Chooser& chooser)
      : fields_(fields), state_(state), chooser_(chooser) {}
  bool goes_otherwise() const { return otherwise_; }

  Status operator()(const command::Skip& /*skip*/) { return Status::running; }
  Status operator()(const command::Stop& /*stop*/) { return Status::stopped; }
  Status operator()(const command::Exit& /*exit*/) { return Status::exited; }
  Status operator()(const command::Fail& /*fail*/) { return Status::failed; }
  Status operator()(const command::Assign& assign) { return set(assign.target, state_.value(assign.source)); }
  Status operator()(const command::Compute& compute) {
    return set(compute.target, evaluate(compute.value, state_));
  }

  Status operator()(const command::Havoc& havoc) {
    std::optional<Value> value = chooser_.value(havoc.target.sort());
    if (!value || sort_of(*value) != havoc.target.sort()) return Status::bad_choice;
    return set(havoc.target, std::move(*value));
  }

  Status operator()(const command::Load& load) {
    const Cell* cell = cell_at(load.base);
    if (cell == nullptr) return Status::unallocated;
    if (!has_slot(*cell, load.slot, load.target.sort())) return Status::missing_slot;
    return set(load.target, (*cell)[load.slot]);
  }

  Status operator()(const command::Store& store) {
    Cell* cell = cell_at(store.base);
    if (cell == nullptr) return Status::unallocated;
    if (!has_slot(*cell, store.slot, store.value.sort())) return Status::missing_slot;
    (*cell)[store.slot] = state_.value(store.value);
    return Status::running;
  }

  Status operator()(const command::New& allocate) {
    std::optional<Allocation> chosen = chooser_.allocation(state_);
    if (!chosen || chosen->address == kNilAddress || state_.heap.contains(chosen->address) ||
        !std::ranges::equal(chosen->slots, fields_, {}, sort_of, &Field::sort)) {
      return Status::bad_choice;
    }
    state_.heap.emplace(chosen->address, std::move(chosen->slots));
    return set(allocate.target, chosen->address);
  }

  Status operator()(const command::Free& release) {
    return state_.heap.erase(state_.address(release.base)) == 0 ? Status::unallocated : Status::running;
  }

  Status operator()(const command::Branch& branch) {
    const std::optional<bool> outcome =
        std::visit(Overloaded{[&](const command::Choice&) { return chooser_.branch(); },
                              [&](const command::PointerTest& test) {
                                return std::optional(
                                    (state_.address(test.left) == state_.address(test.right)) == test.equal);
                              },
                              [&](const Fact& fact) { return std::optional(holds(fact, state_)); }},
                   branch.condition);
    if (!outcome) return Status::bad_choice;
    otherwise_ = !*outcome;
    return Status::running;
  }

 private:
  static bool has_slot(const Cell& cell, std::uint32_t slot, Sort sort) {
    return slot < cell.size() && sort_of(cell[slot]) == sort;
  }
  Cell* cell_at(Var base) {
    const auto found = state_.heap.find(state_.address(base));
    return found == state_.heap.end() ? nullptr : &found->second;
  }
  Status set(Var target, Value value) {
    state_.store[target.index()] = std::move(value);
    return Status::running;
  }

  std::span<const Field> fields_;
  State& state_;
  Chooser& chooser_;
  bool otherwise_ = false;
};

}  // namespace

Status execute(const Point& point, std::span<const Field> fields, State& state, Chooser& chooser,
               PointId& next) {
  Step step(fields, state, chooser);
  const Status status = std::visit(step, point.command);
  if (status == Status::running) next = step.goes_otherwise() ? point.otherwise : point.next;
  return status;
}

Integer literal_value(const Expr& literal) { return Integer::parse(literal.decimal()).value_or(0); }

Integer apply(Expr::Op op, const Integer& left, const Integer& right) {
  switch (op) {
    case Expr::Op::add:
      return left + right;
    case Expr::Op::subtract:
      return left - right;
    case Expr::Op::multiply:
      return left * right;
    case Expr::Op::divide:
      return left / right;
    case Expr::Op::modulo:
      return left % right;
    case Expr::Op::literal:
    case Expr::Op::variable:
    case Expr::Op::negate:
      break;
  }
  throw InternalError("not a binary operator");
}

bool compare(const Integer& left, Relation relation, const Integer& right) {
  switch (relation) {
    case Relation::equal:
      return left == right;
    case Relation::unequal:
      return left != right;
    case Relation::less:
      return left < right;
    case Relation::less_equal:
      return left <= right;
    case Relation::greater:
      return left > right;
    case Relation::greater_equal:
      break;
  }
  return left >= right;
}

Integer evaluate(const Expr& expr, const State& state) {
  if (expr.op() == Expr::Op::literal) return literal_value(expr);
  if (expr.op() == Expr::Op::variable) return std::get<Integer>(state.store[expr.var().index()]);
  if (expr.op() == Expr::Op::negate) return -evaluate(expr.left(), state);
  return apply(expr.op(), evaluate(expr.left(), state), evaluate(expr.right(), state));
}

bool holds(const Fact& fact, const State& state) {
  return compare(evaluate(fact.left, state), fact.relation, evaluate(fact.right, state));
}

}  // namespace wp::interpret
