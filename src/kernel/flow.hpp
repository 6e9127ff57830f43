// kernel/flow.hpp: what one inference does to the things that measures speak of.
#pragma once

#include <vector>

#include "kernel/proof.hpp"

namespace wp::kernel {

// Where an atom of the premise comes from. Atoms that share a part cover, together, no more cells than
// the goal's atoms of that part.
struct Origin {
  enum class Kind : std::uint8_t {
    same,       // It is the goal's atom `index`.
    unfolded,   // It comes from unfolding the goal's atom `index`.
    regrouped,  // It is made from the goal's atoms Flow::groups[index].
    allocated,  // It is, or may hold, new cells.
  };
  Kind kind = Kind::same;
  std::uint32_t index = 0;
};

// One edge of the proof graph: to a premise, to a Backlink's target, or to a lemma that the rule uses.
struct Flow {
  NodeId target{};
  bool to_lemma = false;
  bool runs_program = false;
  std::vector<Origin> origins;  // One per atom of the target.
  std::vector<std::vector<AtomIndex>> groups;

  // The integer side. The rule names fresh logical variables from first_fresh on, and may overwrite
  // program variables, whose earlier values it then calls `earlier`. In those names `facts` hold, and each
  // variable of the target has the value of its image under `substitution`.
  struct Overwrite {
    Var variable, earlier;
  };
  std::uint32_t first_fresh = 0;
  boost::container::small_vector<Overwrite, 1> overwrites;
  std::vector<Fact> facts;
  Substitution substitution;
};

}  // namespace wp::kernel
