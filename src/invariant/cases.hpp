// invariant/cases.hpp: the cases of one loop's invariant: their normal form, and which of them cover which.
//
// Their existentials are logical variables. Nothing here is trusted: a wrong answer only wastes a try.
#pragma once

#include <optional>
#include <tuple>

#include "entail/lemmas.hpp"
#include "program/liveness.hpp"
#include "render/loops/head_state.hpp"

namespace wp::invariant {

class Cases {
 public:
  Cases(const Task& task, const Loop& loop, Budget& budget);  // All three must outlive this.
  Cases(const Cases&) = delete;
  Cases& operator=(const Cases&) = delete;

  const Definitions& definitions() const { return setting_.definitions; }
  bool is_cursor(Var var) const;  // Whether the loop assigns it.

  // In normal form, and without the cases that the others cover.
  Formula merged(const Formula& formula);
  // With as much as possible of what starts at the atom folded into this predicate. Cells that a variable
  // points to stay as they are.
  std::optional<Heap> folded(const Heap& heap, std::size_t start, PredId predicate);

 private:
  Heap normal_form(const Heap& heap) const;
  bool entails(const Heap& heap, const Formula& formula);

  Liveness liveness_;
  std::span<const Var> live_;
  render::Namer namer_;
  render::HeadState::Setting setting_;
  smt::Solver solver_;
  entail::Theory theory_;
  entail::Derivation derivation_;
  entail::Lemmas lemmas_;
};

Formula closed(const Formula& formula);           // With its existentials bound, as in a hint.
std::size_t mentions(const Heap& heap, Var var);  // By the atoms.

// Cases, then atoms, then pure facts, then the arguments that say something.
using Size = std::tuple<std::size_t, std::size_t, std::size_t, std::size_t>;
Size size_of(const Formula& formula);

}  // namespace wp::invariant
