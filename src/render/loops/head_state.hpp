// render/loops/head_state.hpp: a heap of the proof, restated over the variables that are live at its point.
//
// The result can stand in a program as an invariant: all else in it is existential. Heaps that differ only in
// made-up names or in the order of their atoms nearly always get the same text.
#pragma once

#include <span>
#include <string>

#include "kernel/proof.hpp"
#include "program/task.hpp"
#include "render/formula/picture.hpp"
#include "render/formula/tidy.hpp"
#include "render/words.hpp"

namespace wp::render {

class HeadState {
 public:
  struct Setting {
    const Program& program;
    const Definitions& definitions;
    const Namer& namer;
    std::vector<Var> cursors;  // Of variables that are equal, the first that is here speaks for the others.
    std::vector<std::pair<const Formula*, const BoundNames*>> written;  // These lend their primed names.
    Words avoided;  // Primed names that stand for other values nearby.
  };

  // The setting must outlive it. `constants` names those of `live` that are not the program's.
  HeadState(const Heap& heap, std::span<const Var> live, const Setting& setting, Scope constants = {});

  const Heap& heap() const { return tidy_; }
  Tokens tokens() const;
  Picture picture() const { return picture_of(with_roles(), setting_->program, setting_->definitions); }
  // Whether this is the other state with further facts, so that a disjunction of the two needs only that one.
  bool is_case_of(const HeadState& other) const;
  // This state without a disequality, if the other covers all the heaps that this adds.
  std::optional<HeadState> widened_by(const HeadState& other) const;
  // "the list at x gets shorter", "n - i falls". Empty for a constant.
  std::string fall_of(const kernel::Measure& measure) const;

 private:
  std::optional<std::string> name_of(Var pointer, const ReadableHeap& readable) const;
  std::optional<std::string> extent_of(const Atom& atom, const ReadableHeap& readable) const;
  ReadableHeap with_roles() const;
  std::string fall_of_cells(const kernel::measure::Cells& cells) const;

  const Setting* setting_;
  std::vector<Var> live_;
  Scope constants_;
  Substitution renaming_;
  Heap renamed_;  // Its atoms keep their positions, to which measures refer.
  Heap tidy_;
  Values values_;
  Words pure_, spatial_;  // With names that depend only on the order of the atoms.
};

}  // namespace wp::render
