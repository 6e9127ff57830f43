// smt/sequences.hpp: facts about sequences as facts about integers. Private to smt/.
//
// Z3's own theory of sequences is not used. There are two translations instead: one that every solution
// satisfies, which can refute the facts, and an exact one for given sizes, which can solve them.
#pragma once

#include <map>

#include "logic/sequence.hpp"
#include "smt/context.hpp"

namespace wp::smt {

class SequenceTranslation {
 public:
  // A variable that `sizes` lists is that many unknown integers. Of any other, only its size, its sum, how
  // often it holds each integer, and a code for what it makes in front of another sequence are spoken of.
  SequenceTranslation(Context& context, Budget& budget, std::map<Var, std::size_t> sizes = {});

  // True in every solution of the facts. If every variable has a size, true in no other case.
  z3::expr_vector translate(std::span<const Fact> facts);

  // Of a sequence whose variables all have sizes.
  void add_elements(const Expr& sequence, z3::expr_vector& out);

 private:
  struct Piece {
    z3::expr term;  // An element, or else the variable's number, which differs for its reversal.
    Var variable;   // Nil for an element.
  };
  using Pieces = std::vector<Piece>;
  struct Sides {
    Pieces left, right;
  };

  Pieces pieces(const Expr& sequence);
  z3::expr size(Var sequence) { return context_.translate(sequence); }
  z3::expr element(Var sequence, std::size_t position);
  z3::expr number(const Expr& expr);
  z3::expr size(const Pieces& word);
  z3::expr sum(const Pieces& word);
  z3::expr count(const Pieces& word, const z3::expr& value);
  z3::expr code(const Pieces& word);
  z3::expr applied(const char* function, const z3::expr& first, const z3::expr& second);
  z3::expr constant(const char* name, Var sequence);

  void add(const Fact& fact);
  void add_equation(const Sides& sides, bool holds);
  void add_permutation(const Sides& sides, bool holds);
  void add_rewritings(const Pieces& word, int depth);
  void add_counts();

  Context& context_;
  Budget& budget_;
  std::map<Var, std::size_t> sizes_;
  z3::expr_vector result_;
  z3::expr_vector probes_;  // The integers whose occurrences are counted.
  std::vector<Var> variables_;
  std::vector<Sides> equations_, permutations_;
  std::vector<Pieces> unequal_;
};

}  // namespace wp::smt
