#include "smt/solver.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "smt/context.hpp"
#include "smt/deadline.hpp"
#include "support/tuning.hpp"

namespace wp::smt {
namespace {

// Short literals, sums and multiples keep each of Z3's steps quick. A chain of squares does not.
bool may_grow_huge(const Expr& expr) {
  using Op = Expr::Op;
  if (expr.op() == Op::literal) return !expr.small_value();
  if (expr.op() == Op::variable) return false;
  if (expr.op() == Op::negate) return may_grow_huge(expr.left());
  if (expr.op() != Op::add && expr.op() != Op::subtract && expr.right().op() != Op::literal &&
      (expr.op() != Op::multiply || expr.left().op() != Op::literal)) {
    return true;
  }
  return may_grow_huge(expr.left()) || may_grow_huge(expr.right());
}

bool may_grow_huge(std::span<const Fact> facts) {
  return std::ranges::any_of(
      facts, [](const Fact& fact) { return may_grow_huge(fact.left) || may_grow_huge(fact.right); });
}

template <typename Item>
std::vector<Item> owned(std::span<const Item> items) {
  return {items.begin(), items.end()};
}

// The assumptions that share variables, however indirectly, with the goals, or else with the last assumption.
std::vector<Fact> bearing_on(std::span<const Fact> goals, std::span<const Fact> assumptions) {
  std::vector<Var> vars;
  for (const Fact& goal : goals) goal.collect_variables(vars);
  if (vars.empty()) assumptions.back().collect_variables(vars);
  std::set<Var> reached(vars.begin(), vars.end());
  std::vector<Fact> relevant;
  std::vector<bool> taken(assumptions.size());
  for (std::size_t before = 0; std::exchange(before, reached.size()) != reached.size();) {
    for (std::size_t i = 0; i < assumptions.size(); ++i) {
      vars.clear();
      if (!taken[i]) assumptions[i].collect_variables(vars);
      if (std::ranges::none_of(vars, [&](Var var) { return reached.contains(var); })) continue;
      taken[i] = true;
      reached.insert(vars.begin(), vars.end());
      relevant.push_back(assumptions[i]);
    }
  }
  return relevant;
}

}  // namespace

// One incremental solver answers nearly everything, far faster than a new one would.
// What it cannot decide goes to a new solver, whose answer does not depend on the questions before.
struct Solver::Engine {
  explicit Engine(const Budget& limits) : budget(limits), context(budget) {}

  // `refuted`, if not empty, holds facts of which at least one is to be false.
  Solution solve(std::span<const Fact> facts, std::span<const Fact> refuted, std::span<const Var> wanted) {
    return context.guarded([&] {
      z3::expr_vector question = translate(facts);
      if (!refuted.empty()) question.push_back(!z3::mk_and(translate(refuted)));
      Solution solution = ask_quickly(question, wanted);
      return solution.answer != Answer::unknown ? solution : ask_thoroughly(question, wanted);
    });
  }

  Solution ask_quickly(const z3::expr_vector& question, std::span<const Var> wanted) {
    // It is kept only after an answer: a solver that was cut short may still hold the question.
    std::unique_ptr<z3::solver> solver = std::move(idle);
    if (!solver)
      solver = std::make_unique<z3::solver>(
          context.make_solver(Context::Simplex::older, tuning::smt::kQuickEffort));
    solver->push();
    Solution solution = ask(*solver, question, wanted);
    if (solution.answer == Answer::unknown) {
      budget.spend(tuning::smt::kQuickEffort / 4);
    } else {
      solver->pop();
      idle = std::move(solver);
    }
    return solution;
  }

  Solution ask_thoroughly(const z3::expr_vector& question, std::span<const Var> wanted) {
    const unsigned effort =
        tuning::smt::kThoroughEffort +
        tuning::smt::kEffortPerFact * std::min(question.size(), tuning::smt::kMostFactsCounted);
    z3::solver solver = context.make_solver(Context::Simplex::newer, effort);
    Solution solution = ask(solver, question, wanted);
    if (solution.answer == Answer::unknown) budget.spend(effort);
    return solution;
  }

  z3::expr_vector translate(std::span<const Fact> facts) {
    z3::expr_vector terms(context.z3());
    for (const Fact& fact : facts) terms.push_back(context.translate(fact));
    return terms;
  }

  Solution ask(z3::solver& solver, const z3::expr_vector& question, std::span<const Var> wanted) {
    for (const z3::expr& term : question) solver.add(term);
    Solution solution{context.check(solver), {}};
    if (solution.answer != Answer::satisfiable || wanted.empty()) return solution;
    const z3::model model = solver.get_model();
    for (const Var var : wanted) {
      const z3::expr value = model.eval(context.translate(var), true);
      if (!value.is_numeral(solution.values.emplace_back())) return {};
    }
    return solution;
  }

  Budget budget;  // Its own, since it may outlive the caller.
  Context context;
  std::unique_ptr<z3::solver> idle;
};

Solver::Solver(Budget& budget) : budget_(&budget) {}

Solver::~Solver() = default;

Solution Solver::solve(std::span<const Fact> facts, std::span<const Var> wanted) {
  if (facts.empty()) return {Answer::satisfiable, std::vector<std::string>(wanted.size(), "0")};
  return ask(facts, {}, wanted);
}

Solution Solver::ask(std::span<const Fact> facts, std::span<const Fact> refuted,
                     std::span<const Var> wanted) {
  // It is kept only after an answer, since it may be left at work.
  std::shared_ptr<Engine> engine = engine_ ? std::move(engine_) : std::make_shared<Engine>(*budget_);
  const std::uint64_t steps_before = engine->budget.steps();
  Solution solution;
  if (may_grow_huge(facts) || may_grow_huge(refuted)) {
    solution = by_deadline(*budget_, [engine, given = owned(facts), denied = owned(refuted),
                                      asked = owned(wanted)] { return engine->solve(given, denied, asked); });
  } else {
    solution = engine->solve(facts, refuted, wanted);
  }
  engine_ = std::move(engine);
  has_given_up_ = has_given_up_ || solution.answer == Answer::unknown;
  budget_->spend(engine_->budget.steps() - steps_before);
  return solution;
}

bool Solver::implies(std::span<const Fact> assumptions, std::span<const Fact> goals) {
  std::vector<Fact> open;
  auto start =
      assumptions.begin();  // Facts mostly keep their order, so the next is looked for after the last.
  for (const Fact& goal : goals) {
    budget_->spend();
    const auto found = std::find(start, assumptions.end(), goal);
    if (found != assumptions.end()) {
      start = found;
    } else if (std::find(assumptions.begin(), start, goal) == start) {
      open.push_back(goal);
    }
  }
  if (open.empty()) return true;
  // The other facts could only help by being absurd, so they are asked about only if these do not suffice.
  if (assumptions.size() > tuning::smt::kFewFacts) {
    const std::vector<Fact> relevant = bearing_on(open, assumptions);
    if (2 * relevant.size() < assumptions.size() && ask(relevant, open, {}).answer == Answer::unsatisfiable)
      return true;
  }
  return ask(assumptions, open, {}).answer == Answer::unsatisfiable;
}

}  // namespace wp::smt
