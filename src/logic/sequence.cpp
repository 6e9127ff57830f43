#include "logic/sequence.hpp"

#include <algorithm>

namespace wp {
namespace {

void spell(const Expr& sequence, bool backwards, Word& word) {
  using Op = Expr::Op;
  if (sequence.op() == Op::variable) word.push_back({sequence, backwards});
  if (sequence.op() == Op::single) word.push_back({sequence.left()});
  if (sequence.op() == Op::reverse) spell(sequence.left(), !backwards, word);
  if (sequence.op() != Op::concatenate) return;
  spell(backwards ? sequence.right() : sequence.left(), backwards, word);
  spell(backwards ? sequence.left() : sequence.right(), backwards, word);
}

bool occurs_in(Var var, const Expr& expr) {
  std::vector<Var> vars;
  expr.collect_variables(vars);
  return std::ranges::find(vars, var) != vars.end();
}

}  // namespace

Word word_of(const Expr& sequence) {
  Word word;
  spell(sequence, false, word);
  return word;
}

Word reversed(Word word) {
  std::ranges::reverse(word);
  for (Letter& letter : word) letter.is_reversed = !letter.is_element() && !letter.is_reversed;
  return word;
}

// The tree is balanced, so that a walk over a long sequence may recurse.
Expr sequence_of(std::span<const Letter> word) {
  if (word.empty()) return Expr::empty();
  if (word.size() > 1)
    return concatenated(sequence_of(word.first(word.size() / 2)), sequence_of(word.subspan(word.size() / 2)));
  if (word[0].is_element()) return Expr::unary(Expr::Op::single, word[0].term);
  return word[0].is_reversed ? Expr::unary(Expr::Op::reverse, word[0].term) : word[0].term;
}

std::vector<Var> sequence_variables(std::span<const Fact> facts) {
  std::vector<Var> vars;
  for (const Fact& fact : facts) fact.collect_variables(vars);
  std::erase_if(vars, [](Var var) { return !var.is_sequence(); });
  sort_unique(vars);
  return vars;
}

SolvedFacts::SolvedFacts(std::span<const Fact> facts, Budget& budget, std::function<bool(Var)> may_define)
    : budget_(&budget), may_define_(std::move(may_define)), rest_(facts.begin(), facts.end()) {
  for (std::size_t before = SIZE_MAX; std::exchange(before, definitions_.size()) != definitions_.size();) {
    for (const Fact& given : std::exchange(rest_, {})) {
      Fact fact = expanded(given);
      if (fact.equates_sequences()) {
        solve(word_of(fact.left), word_of(fact.right));
      } else {
        rest_.push_back(std::move(fact));
      }
    }
  }
}

Expr SolvedFacts::expanded(const Expr& expr) const {
  if (!expr.has_sequence()) return expr;
  return expr.replaced([&](Var var) {
    const auto found = definitions_.find(var);
    return found == definitions_.end() ? Expr::variable(var) : found->second;
  });
}

// Cancels letters at both ends. Two elements in the same place are equal.
void SolvedFacts::solve(Word left, Word right) {
  budget_->spend(1 + (left.size() + right.size()) / 4);
  for (int end = 0; end < 2; ++end) {
    for (; !left.empty() && !right.empty(); left.pop_back(), right.pop_back()) {
      if (left.back() == right.back()) continue;
      if (!left.back().is_element() || !right.back().is_element()) break;
      rest_.push_back({left.back().term, Relation::equal, right.back().term});
    }
    left = reversed(std::move(left));
    right = reversed(std::move(right));
  }
  if (left.empty() || right.empty()) return make_empty(left.empty() ? right : left);
  // Of two variables the later one goes, so that the program's own names stay.
  if (left.size() == 1 && right.size() == 1 && left[0].term.var() < right[0].term.var()) left.swap(right);
  if (!define(left, right) && !define(right, left))
    rest_.push_back({sequence_of(left), Relation::equal, sequence_of(right)});
}

bool SolvedFacts::define(const Word& name, const Word& value) {
  if (name.size() != 1 || name[0].is_element()) return false;
  const Var var = name[0].term.var();
  const Expr meaning = sequence_of(name[0].is_reversed ? reversed(value) : value);
  if ((may_define_ && !may_define_(var)) || occurs_in(var, meaning)) return false;
  definitions_.emplace(var, meaning);
  for (auto& [other, earlier] : definitions_) {
    if (!occurs_in(var, earlier)) continue;
    const Word word = word_of(expanded(earlier));
    budget_->spend(1 + word.size() / 4);
    earlier = sequence_of(word);
  }
  return true;
}

void SolvedFacts::make_empty(const Word& word) {
  for (const Letter& letter : word) {
    if (letter.is_element()) {
      rest_.push_back({Expr(), Relation::unequal, Expr()});
    } else if (!definitions_.contains(letter.term.var()) && !define({letter}, {})) {
      rest_.push_back({letter.term, Relation::equal, Expr::empty()});
    }
  }
}

}  // namespace wp
