// logic/sequence.hpp: normal forms of sequences, and the equations between them that can be solved.
//
// `++` is associative and `rev` distributes over it, so every sequence is a word: a row of single elements
// and of variables, some of them reversed.
#pragma once

#include <map>
#include <span>
#include <utility>
#include <vector>

#include "logic/expr.hpp"
#include "support/budget.hpp"

namespace wp {

struct Letter {
  Expr term;  // An integer, or a sequence variable.
  bool is_reversed = false;

  bool is_element() const { return !term.is_sequence(); }
  bool operator==(const Letter&) const = default;
};

using Word = std::vector<Letter>;

Word word_of(const Expr& sequence);
Word reversed(Word word);
Expr sequence_of(std::span<const Letter> word);
std::vector<Var> sequence_variables(std::span<const Fact> facts);  // Sorted.

// Facts, with as many sequence variables eliminated as their equations allow. The facts that were given hold
// exactly when the definitions and the rest do.
class SolvedFacts {
 public:
  // An equation eliminates only a variable that `may_define` accepts, if that is given.
  SolvedFacts(std::span<const Fact> facts, Budget& budget, std::function<bool(Var)> may_define = {});

  // Neither these values nor the rest mention a variable that has a definition.
  const std::map<Var, Expr>& definitions() const { return definitions_; }
  const std::vector<Fact>& rest() const { return rest_; }
  Expr expanded(const Expr& expr) const;
  Fact expanded(const Fact& fact) const { return {expanded(fact.left), fact.relation, expanded(fact.right)}; }

 private:
  void solve(Word left, Word right);
  bool define(const Word& name, const Word& value);
  void make_empty(const Word& word);

  Budget* budget_;
  std::function<bool(Var)> may_define_;
  std::map<Var, Expr> definitions_;
  std::vector<Fact> rest_;
};

}  // namespace wp
