#include "divergence/invariants.hpp"

#include <algorithm>
#include <set>

#include "numeric/path_condition.hpp"
#include "support/tuning.hpp"

namespace wp::divergence {

using linear::gcd;
using linear::WideForm;
using numeric::PathCondition;

namespace {

std::uint64_t degree(const Expr& expr) {
  using Op = Expr::Op;
  if (expr.op() == Op::literal || expr.op() == Op::variable) return expr.op() == Op::variable ? 1 : 0;
  const std::uint64_t left = degree(expr.left());
  if (expr.op() == Op::negate) return left;
  const std::uint64_t right = degree(expr.right());
  return expr.op() == Op::add || expr.op() == Op::subtract ? std::max(left, right) : left + right;
}

class Guesses {
 public:
  explicit Guesses(const Samples& samples) : samples_(samples) {
    for (const auto& entry : samples) {
      vars_.push_back(entry.first);
      symbols_.emplace(entry.first, algebra_.fresh());
    }
  }

  // Only linear terms over the sampled variables count, each once, whatever its scale and constant.
  void consider(const Expr& expr) {
    if (terms_.size() == tuning::divergence::kMostTerms || !is_sampled(expr)) return;
    const WideForm term = algebra_.evaluate(expr, [&](Var var) { return symbols_.at(var); });
    if (term.is_constant() || term.terms.back().first.index() >= vars_.size()) return;
    const WideForm form = factored(term).form;
    if (std::ranges::find(forms_, form) != forms_.end()) return;
    forms_.push_back(form);
    terms_.push_back(expr_of(form).renamed([&](Var symbol) { return vars_[symbol.index()]; }));
  }
  const std::vector<Expr>& terms() const { return terms_; }

  std::vector<Fact> facts(std::span<const Fact> tests, bool with_remainders) {
    std::vector<Fact> general;
    std::vector<Fact> special;
    const auto offer = [&](std::vector<Fact>& to, const Fact& fact) {
      const std::vector<Integer> gaps = values(fact.left - fact.right);
      const auto holds = [&](const Integer& gap) {
        return algebra_.holds({WideForm::number(gap), fact.relation});
      };
      if (std::ranges::all_of(gaps, holds) && std::ranges::find(general, fact) == general.end())
        to.push_back(fact);
    };
    for (const Fact& test : tests) {
      if (is_sampled(test.left - test.right)) offer(general, test);
    }
    for (const Expr& term : terms_) {
      const std::vector<Integer> seen = values(term);
      Integer stride = 0;
      for (const Integer& value : seen) stride = gcd(stride, value - seen.front());
      const auto literal = [](const Integer& value) { return Expr::literal(value.decimal()); };
      for (const Relation relation :
           {Relation::greater_equal, Relation::less_equal, Relation::greater, Relation::less}) {
        offer(general, {term, relation, {}});
      }
      for (const Integer& modulus : {Integer(2), stride}) {
        if (modulus < 2 || !with_remainders) continue;
        offer(general, {Expr::binary(Expr::Op::modulo, term, literal(modulus)), Relation::equal,
                        literal(seen.front() % modulus)});
      }
      offer(special, {term, Relation::greater_equal, literal(*std::ranges::min_element(seen))});
      offer(special, {term, Relation::less_equal, literal(*std::ranges::max_element(seen))});
    }
    general.insert(general.end(), special.begin(), special.end());
    return general;
  }

 private:
  bool is_sampled(const Expr& expr) const {
    std::vector<Var> vars;
    expr.collect_variables(vars);
    return std::ranges::all_of(vars, [&](Var var) { return samples_.contains(var); });
  }
  std::vector<Integer> values(const Expr& expr) {
    std::vector<Integer> all;
    for (std::size_t lap = 0; lap < samples_.begin()->second.size(); ++lap) {
      all.push_back(
          algebra_.evaluate(expr, [&](Var var) { return WideForm::number(samples_.at(var)[lap]); }).constant);
    }
    return all;
  }

  const Samples& samples_;
  PathCondition algebra_;
  std::vector<Var> vars_;  // By symbol.
  std::map<Var, WideForm> symbols_;
  std::vector<WideForm> forms_;
  std::vector<Expr> terms_;
};

std::vector<Fact> facts_of_group(const Samples& samples, std::span<const Fact> tests,
                                 std::span<const Update> updates, smt::Solver& solver, Budget& budget) {
  for (const Update& update : updates) {
    if (std::ranges::any_of(update, [](const auto& entry) {
          return degree(entry.second) > tuning::divergence::kHighestDegreeGuessed;
        }))
      return {};
  }
  Guesses guesses(samples);
  for (const Fact& test : tests) guesses.consider(test.left - test.right);
  // NOLINTNEXTLINE(modernize-loop-convert): the terms grow, and the changes of the changes count too.
  for (std::size_t at = 0; at < guesses.terms().size() && at < 2 * tests.size() + 1; ++at) {
    const Expr term = guesses.terms()[at];
    for (const Update& update : updates) guesses.consider(after(term, update) - term);
  }
  for (const auto& entry : samples) guesses.consider(Expr::variable(entry.first));
  for (auto first = samples.begin();
       samples.size() <= tuning::divergence::kMostVariablesPaired && first != samples.end(); ++first) {
    for (auto second = std::next(first); second != samples.end(); ++second) {
      guesses.consider(Expr::variable(first->first) - Expr::variable(second->first));
    }
  }

  // Z3 can hang on the remainder of a product.
  const auto is_linear = [](const Update& update) {
    return std::ranges::all_of(update, [](const auto& entry) { return degree(entry.second) <= 1; });
  };
  std::vector<Fact> facts = guesses.facts(tests, std::ranges::all_of(updates, is_linear));
  budget.spend(facts.size() * samples.begin()->second.size());
  for (std::size_t before = SIZE_MAX; facts.size() < before;) {
    before = facts.size();
    for (std::size_t at = facts.size(); at-- > 0;) {
      std::vector<Fact> goals;
      for (const Update& update : updates) {
        Fact goal = after(facts[at], update);
        if (goal != facts[at]) goals.push_back(std::move(goal));
      }
      if (!goals.empty()) budget.spend(tuning::divergence::kStepsPerAssumption * facts.size());
      if (!solver.implies(facts, goals)) facts.erase(facts.begin() + static_cast<std::ptrdiff_t>(at));
    }
  }
  return facts;
}

// Tests, and all the variables on which their outcomes depend.
struct TestGroup {
  std::vector<Fact> tests;
  std::set<Var> variables;
};

// No two groups share a variable, so no fact need relate them. What no test depends on is in none.
std::vector<TestGroup> independent_groups(std::span<const Fact> tests, std::span<const Update> updates) {
  std::vector<TestGroup> groups;
  for (const Fact& test : tests) {
    TestGroup joined;
    std::vector<Var> open;
    for (test.collect_variables(open); !open.empty();) {
      const Var var = open.back();
      open.pop_back();
      if (!joined.variables.insert(var).second) continue;
      for (const Update& update : updates) {
        if (update.contains(var)) update.at(var).collect_variables(open);
      }
    }
    std::erase_if(groups, [&](TestGroup& group) {
      if (std::ranges::none_of(group.variables, [&](Var var) { return joined.variables.contains(var); }))
        return false;
      joined.variables.merge(group.variables);
      std::ranges::move(group.tests, std::back_inserter(joined.tests));
      return true;
    });
    joined.tests.push_back(test);
    if (!joined.variables.empty()) groups.push_back(std::move(joined));
  }
  return groups;
}

}  // namespace

Expr after(const Expr& expr, const Update& update) {
  return expr.replaced([&](Var var) { return update.contains(var) ? update.at(var) : Expr::variable(var); });
}

Fact after(const Fact& fact, const Update& update) {
  return {after(fact.left, update), fact.relation, after(fact.right, update)};
}

std::vector<Fact> persistent_facts(const Samples& samples, std::span<const Fact> tests,
                                   std::span<const Update> updates, smt::Solver& solver, Budget& budget) {
  std::vector<Fact> facts;
  for (const TestGroup& group : independent_groups(tests, updates)) {
    const auto own_part = [&](auto by_variable) {
      std::erase_if(by_variable, [&](const auto& entry) { return !group.variables.contains(entry.first); });
      return by_variable;
    };
    const Samples own_samples = own_part(samples);
    if (own_samples.empty()) continue;
    std::vector<Update> own_updates;
    std::ranges::transform(updates, std::back_inserter(own_updates), own_part);
    std::ranges::move(facts_of_group(own_samples, group.tests, own_updates, solver, budget),
                      std::back_inserter(facts));
  }
  return facts;
}

}  // namespace wp::divergence
