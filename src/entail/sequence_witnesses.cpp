// Unifies words. An equation that leaves a choice, as s = a' ++ [k] ++ b' does, is cut at each place in turn.
#include "entail/sequence_witnesses.hpp"

#include <algorithm>

#include "logic/sequence.hpp"
#include "support/tuning.hpp"

namespace wp::entail {
namespace {

class Unifier {
 public:
  Unifier(std::span<const Var> unknowns, std::span<const Fact> wanted, const std::vector<Fact>& facts,
          const linear::System& known, smt::Solver& solver, Budget& budget)
      : unknowns_(unknowns),
        wanted_(wanted),
        facts_(facts),
        known_(known),
        solver_(solver),
        budget_(budget) {}

  // The heap's own names serve as far as they can, and then the words that they stand for.
  Witnesses run() {
    const SolvedFacts direct = solved({wanted_.begin(), wanted_.end()});
    if (std::ranges::none_of(direct.rest(),
                             [&](const Fact& fact) { return fact.relates_sequences() && has_unknown(fact); }))
      return values_in(direct);
    const SolvedFacts given(facts_, budget_);
    std::vector<Fact> problem;
    for (const auto& [unknown, value] : direct.definitions())
      problem.push_back({Expr::variable(unknown), Relation::equal, value});
    for (const Fact& fact : direct.rest()) problem.push_back(given.expanded(fact));
    search(problem, false);
    return best_ ? *best_ : values_in(direct);
  }

 private:
  bool is_unknown(Var var) const { return std::ranges::find(unknowns_, var) != unknowns_.end(); }
  bool is_open(const Letter& letter) const { return !letter.is_element() && is_unknown(letter.term.var()); }
  bool has_unknown(const Fact& fact) const {
    std::vector<Var> vars;
    fact.collect_variables(vars);
    return std::ranges::any_of(vars, [&](Var var) { return is_unknown(var); });
  }
  SolvedFacts solved(const std::vector<Fact>& problem) const {
    return {problem, budget_, [this](Var var) { return is_unknown(var); }};
  }

  // A sequence that nothing defines is empty.
  Witnesses values_in(const SolvedFacts& solution) const {
    Witnesses values;
    std::vector<Var> numbers;
    for (const Var unknown : unknowns_) {
      if (!unknown.is_sequence()) numbers.push_back(unknown);
      if (unknown.is_sequence() && !solution.definitions().contains(unknown))
        values.emplace(unknown, Expr::empty());
    }
    std::vector<Fact> arithmetic;
    for (const Fact& fact : solution.rest()) {
      if (!fact.relates_sequences()) arithmetic.push_back(with_witnesses(fact, values));
    }
    values.merge(find_witnesses(numbers, arithmetic, known_));
    for (const auto& [unknown, value] : solution.definitions())
      values.emplace(unknown,
                     sequence_of(word_of(with_witnesses({value, Relation::equal, value}, values).left)));
    return values;
  }

  // Equations that may be added, one of which must.
  std::vector<Fact> cuts_of(const Fact& fact) const {
    Word one = word_of(fact.left);
    Word other = word_of(fact.right);
    if (fact.relation == Relation::permutation) return balance(std::move(one), std::move(other));
    for (int turn = 0; turn < 4 && fact.equates_sequences(); ++turn, one.swap(other)) {
      if (turn == 2) {
        one = reversed(one);
        other = reversed(other);
      }
      if (one.empty() || !is_open(one.front())) continue;
      std::vector<Fact> cuts;
      for (std::size_t length = 0; length <= other.size(); ++length) {
        if (length > 0 && other[length - 1].term == one.front().term) break;
        cuts.push_back({sequence_of({one.data(), 1}), Relation::equal, sequence_of({other.data(), length})});
      }
      return cuts;
    }
    return {};
  }

  // An unknown in a permutation takes what only the other side has.
  std::vector<Fact> balance(Word one, Word other) const {
    std::erase_if(one, [&](const Letter& letter) {
      const auto partner = std::ranges::find(other, letter.term, &Letter::term);
      if (partner == other.end()) return false;
      other.erase(partner);
      return true;
    });
    for (int turn = 0; turn < 2; ++turn, one.swap(other)) {
      const auto open = std::ranges::find_if(one, [&](const Letter& letter) { return is_open(letter); });
      if (open != one.end()) return {{open->term, Relation::equal, sequence_of(other)}};
    }
    return {};
  }

  bool search(std::vector<Fact>& problem, bool has_choice) {
    if (cuts_left_ == 0) return false;
    --cuts_left_;
    const SolvedFacts solution = solved(problem);
    const auto fails = [&](const Fact& fact) {
      return !fact.has_sequence() && !has_unknown(fact) && !known_.implies(fact);
    };
    if (has_choice && best_ && std::ranges::any_of(solution.rest(), fails)) return false;
    for (const Relation relation : {Relation::equal, Relation::permutation}) {
      for (const Fact& fact : solution.rest()) {
        const std::vector<Fact> cuts =
            fact.relation == relation && fact.relates_sequences() ? cuts_of(fact) : std::vector<Fact>();
        if (cuts.empty()) continue;
        return std::ranges::any_of(cuts, [&](const Fact& cut) {
          problem.push_back(cut);
          const bool found = search(problem, has_choice || cuts.size() > 1);
          problem.pop_back();
          return found;
        });
      }
    }
    Witnesses values = values_in(solution);
    const bool fits = !has_choice || std::ranges::all_of(wanted_, [&](const Fact& fact) {
      return !has_unknown(fact) || follows(with_witnesses(fact, values), facts_, known_, solver_, budget_);
    });
    if (fits || !best_) best_ = std::move(values);
    return fits;
  }

  std::span<const Var> unknowns_;
  std::span<const Fact> wanted_;
  const std::vector<Fact>& facts_;
  const linear::System& known_;
  smt::Solver& solver_;
  Budget& budget_;
  std::optional<Witnesses> best_;
  std::size_t cuts_left_ = tuning::entail::kMostCutsOfWords;
};

}  // namespace

Witnesses find_sequence_witnesses(std::span<const Var> unknowns, std::span<const Fact> wanted,
                                  const std::vector<Fact>& facts, const linear::System& known,
                                  smt::Solver& solver, Budget& budget) {
  return Unifier(unknowns, wanted, facts, known, solver, budget).run();
}

}  // namespace wp::entail
