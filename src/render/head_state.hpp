// render/head_state.hpp: a heap of the proof, restated over the variables that are live at its point.
//
// The result can stand in a program as an invariant: all else in it is existential. Heaps that differ only in
// made-up names or in the order of their atoms nearly always get the same text.
#pragma once

#include <span>
#include <string>

#include "kernel/proof.hpp"
#include "program/task.hpp"
#include "render/names.hpp"

namespace wp::render {

class HeadState {
 public:
  // The program, the definitions and the namer must outlive it.
  HeadState(const Heap& heap, std::span<const Var> live, const Program& program,
            const Definitions& definitions, const Namer& namer);

  std::string text() const;
  // "the list at x gets shorter", "n - i falls". Empty for a constant.
  std::string fall_of(const kernel::Measure& measure) const;

 private:
  Heap tidied() const;
  std::string place_of(const Atom& atom) const;
  std::string fall_of_cells(const kernel::measure::Cells& cells) const;

  const Program* program_;
  const Definitions* definitions_;
  Substitution renaming_;
  Heap renamed_;  // Its atoms keep their positions, to which measures refer.
  Heap tidy_;
  VarNames names_;
};

}  // namespace wp::render
