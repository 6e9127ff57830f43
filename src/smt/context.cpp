#include "smt/context.hpp"

#include <condition_variable>
#include <mutex>
#include <string_view>
#include <system_error>

#include "support/signals.hpp"
#include "support/source.hpp"
#include "support/tuning.hpp"

namespace wp::smt {
namespace {

constexpr std::chrono::milliseconds kInterruptPeriod{5};

// Z3 sets up its global tables, unguarded, with the first context.
std::unique_ptr<z3::context> new_context() {
  static std::mutex creation;
  const std::lock_guard lock(creation);
  return std::make_unique<z3::context>();
}

// Z3's own timeout can hang. It also forgets an interrupt that comes between two checks, so we repeat ours.
void interrupt_from(const std::stop_token& stop, Budget::Clock::time_point time, z3::context* context) {
  std::mutex mutex;
  std::condition_variable_any alarm;
  std::unique_lock lock(mutex);
  while (!alarm.wait_until(lock, stop, time, [&] { return stop.stop_requested(); })) {
    context->interrupt();
    time = Budget::Clock::now() + kInterruptPeriod;
  }
}

}  // namespace

Context::Context(Budget& budget) : budget_(&budget), z3_(new_context()) {
  if (const auto deadline = budget.deadline()) {
    const SignalsBlocked blocked;
    try {
      watchdog_ = std::jthread(interrupt_from, *deadline, z3_.get());
    } catch (const std::system_error&) {  // No room for another thread.
      throw Exhausted(Resource::memory);
    }
  }
}

z3::expr Context::translate(Var var) {
  const auto known = constants_.find(var.bits());
  if (known != constants_.end()) return known->second;
  const std::string name = "v" + std::to_string(var.bits());
  return constants_.emplace(var.bits(), z3_->int_const(name.c_str())).first->second;
}

z3::expr Context::translate(const Expr& expr) {
  using Op = Expr::Op;
  if (expr.has_sequence()) throw InternalError("a sequence was taken for an integer");
  if (expr.op() == Op::literal) {
    if (!expr.small_value()) budget_->check();  // Z3 reads digits in quadratic time.
    return z3_->int_val(expr.decimal().c_str());
  }
  if (expr.op() == Op::variable) return translate(expr.var());
  const z3::expr left = translate(expr.left());
  if (expr.op() == Op::negate) return -left;
  return computed(expr.op(), left, translate(expr.right()));
}

z3::expr Context::translate(const Fact& fact) {
  const z3::expr left = translate(fact.left);
  return compared(left, fact.relation, translate(fact.right));
}

z3::expr computed(Expr::Op op, const z3::expr& left, const z3::expr& right) {
  using Op = Expr::Op;
  if (op == Op::add) return left + right;
  if (op == Op::subtract) return left - right;
  if (op == Op::multiply) return left * right;
  return op == Op::divide ? left / right : z3::mod(left, right);  // Both are Euclidean in SMT-LIB.
}

z3::expr compared(const z3::expr& left, Relation relation, const z3::expr& right) {
  switch (relation) {
    case Relation::equal:
      return left == right;
    case Relation::unequal:
      return !(left == right);
    case Relation::less:
      return left < right;
    case Relation::less_equal:
      return left <= right;
    case Relation::greater:
      return left > right;
    case Relation::greater_equal:
      return left >= right;
    case Relation::permutation:
    case Relation::non_permutation:
    case Relation::member:
    case Relation::non_member:
      break;
  }
  throw InternalError("integers were compared as sequences");
}

z3::solver Context::make_solver(Simplex simplex, unsigned effort) {
  z3::params settings(*z3_);
  settings.set("arith.solver", static_cast<unsigned>(simplex));
  settings.set("arith.nl.nra", false);  // That procedure does not count its steps.
  settings.set("rlimit", effort);
  settings.set("ctrl_c", false);  // Or Z3 would swallow Ctrl-C and answer "unknown".
  z3::solver solver(*z3_, z3::solver::simple());
  solver.set(settings);
  return solver;
}

Answer Context::check(z3::solver& solver) {
  const z3::check_result result = solver.check();
  budget_->spend(tuning::smt::kStepsPerCheck);
  budget_->check();
  if (result == z3::unknown) return Answer::unknown;
  return result == z3::sat ? Answer::satisfiable : Answer::unsatisfiable;
}

void Context::fail(const z3::exception& error) {
  budget_->check();
  if (std::string_view(error.msg()).find("memory") != std::string_view::npos)
    throw Exhausted(Resource::memory);
  throw InternalError(std::string("Z3 failed: ") + error.msg());
}

}  // namespace wp::smt
