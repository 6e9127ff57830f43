// Mends the model of a PathCondition after a new constraint. The solver is slow to start, so it comes last.
#include <algorithm>

#include "linear/system.hpp"
#include "numeric/path_condition.hpp"
#include "support/tuning.hpp"

namespace wp::numeric {

using linear::magnitude;
using linear::symbol_at;

namespace {

// Fitted to the solver's times in microseconds. Products, quotients and remainders cost the most.
std::uint64_t cost_of_solving(std::size_t facts, std::size_t definitions) {
  return 150 + 15 * facts + 20 * definitions * std::min<std::size_t>(definitions, 32);
}

// How far the value is from the range, signed.
Integer gap_to(const Range& range, const Integer& value) {
  if (range.contains(value)) return 0;
  return (range.low && value < *range.low ? *range.low : *range.high) - value;
}

Integer rounded_outwards(const Integer& gap, const Integer& factor) {
  return ((magnitude(gap) - 1) / magnitude(factor) + 1) * (gap.sign() * factor.sign());
}

}  // namespace

smt::Answer PathCondition::find_model(const Constraint& broken, smt::Solver& solver, Budget& budget) {
  if (repair(broken, budget)) return smt::Answer::satisfiable;
  const std::vector<Integer> start = model_;
  for (const bool newest_first : {true, false}) {
    model_ = start;
    if (chase(newest_first, budget)) return smt::Answer::satisfiable;
  }
  return solve(broken, solver, budget);
}

// Tries the least change to one free symbol, the newest first, since the fewest constraints hold it.
bool PathCondition::repair(const Constraint& broken, Budget& budget) {
  const Integer gap = gap_to(broken.range, value(broken.form));
  const auto& summands = broken.form.terms;
  for (std::size_t tried = 0; tried < std::min(summands.size(), tuning::numeric::kSymbolsTriedInRepair);
       ++tried) {
    const auto& [symbol, factor] = summands[summands.size() - 1 - tried];
    if (definition_of(symbol) != nullptr) continue;
    const Integer before = model_[symbol.index()];
    for (const std::int64_t nudge : {0, 1, -1, 2}) {
      budget.spend(1 + size() / 64);
      model_[symbol.index()] = before + gap / factor + nudge;
      if (recompute()) return true;
    }
    model_[symbol.index()] = before;
  }
  return false;
}

// Mends one constraint after another, each by the symbol that has rested longest. That settles chains such as
// the keys of a sorted list.
bool PathCondition::chase(bool newest_first, Budget& budget) {
  std::vector<std::size_t> moved_in(symbols());
  const std::size_t rounds = std::min(4 + 2 * constraints_.size(), tuning::numeric::kMostRoundsOfAChase);
  for (std::size_t round = 1; !recompute(); ++round) {
    if (round > rounds) return false;
    budget.spend(1 + size() / 24);
    const Constraint& broken =
        *std::ranges::find_if(constraints_, [&](const auto& one) { return !is_met(one); });
    Integer gap = gap_to(broken.range, value(broken.form));
    if (gap == 0) gap = newest_first ? 1 : -1;
    for (const WideForm* term = &broken.form; term != nullptr && !term->is_constant();) {
      const auto& [symbol, factor] = *std::ranges::min_element(term->terms, {}, [&](const auto& summand) {
        return std::pair(moved_in[summand.first.index()],
                         newest_first ? symbols() - summand.first.index() : summand.first.index());
      });
      moved_in[symbol.index()] = round;
      gap = rounded_outwards(gap, factor);
      const Definition* made = definition_of(symbol);
      if (made == nullptr) {
        model_[symbol.index()] = model_[symbol.index()] + gap;
      } else if (!made->right.is_constant() || made->right.constant == 0) {
        gap = gap.sign();
      } else if (made->op == Expr::Op::divide) {
        gap = gap * made->right.constant;
      }
      term = made != nullptr ? &made->left : nullptr;
    }
  }
  return true;
}

std::uint64_t PathCondition::degree_among(const std::vector<bool>& involved) const {
  std::vector<std::uint64_t> degrees(symbols(), 1);
  const auto degree_of = [&](const WideForm& term) {
    std::uint64_t degree = 0;
    for (const WideForm::Term& summand : term.terms)
      degree = std::max(degree, degrees[summand.first.index()]);
    return degree;
  };
  for (const Definition& made : definitions_) {
    if (!involved[made.symbol.index()] || made.op != Expr::Op::multiply) continue;
    degrees[made.symbol.index()] =
        std::min(degree_of(made.left) + degree_of(made.right), tuning::numeric::kHighestDegreeSolved + 1);
  }
  return std::ranges::max(degrees);
}

smt::Answer PathCondition::solve(const Constraint& broken, smt::Solver& solver, Budget& budget) {
  const std::vector<bool> involved = connected(std::vector{broken.form.terms.front().first});
  const std::vector<Fact> question = facts_about(involved);
  budget.spend(question.size());
  if (question.size() <= tuning::numeric::kMostFactsEliminated &&
      linear::System(budget, question).contradictory()) {
    return smt::Answer::unsatisfiable;
  }
  if (!uses_solver || degree_among(involved) > tuning::numeric::kHighestDegreeSolved)
    return smt::Answer::unknown;
  std::vector<Var> wanted;
  std::size_t defined = 0;
  for (std::size_t at = 0; at < symbols(); ++at) {
    if (!involved[at]) continue;
    wanted.push_back(symbol_at(at));
    if (definition_of(symbol_at(at)) != nullptr) ++defined;
  }
  budget.spend(cost_of_solving(question.size(), defined));
  const smt::Solution solution = solver.solve(question, wanted);
  if (solution.answer != smt::Answer::satisfiable) return solution.answer;
  for (std::size_t at = 0; at < wanted.size(); ++at) {
    model_[wanted[at].index()] = Integer::parse(solution.values[at]).value_or(0);
  }
  return recompute() ? smt::Answer::satisfiable : smt::Answer::unknown;
}

}  // namespace wp::numeric
