// search/strategy.hpp: how much one attempt remembers. Forgetting more gives fewer states and shorter proofs.
#pragma once

#include <cstddef>
#include <optional>

#include "program/task.hpp"
#include "shape/segments.hpp"

namespace wp::search {

struct Strategy {
  const char* name = "";

  bool follows_hints = false;

  bool keeps_named_cells = false;  // A cell that a live variable points to is never folded.
  bool keeps_contents = false;     // A fold would rather not forget that a slot holds nil or a known integer,
  bool keeps_presence = false;     // or that a side branch is not empty.
  bool keeps_garbage = false;      // Unreachable cells stay, for a postcondition that speaks of them.
  bool keeps_entry = false;        // The states that enter a loop are not joined with those of later rounds.
  bool proves_segments_full = false;  // It takes a case analysis to remember that a segment has a cell.
  std::size_t patience = 2;           // The fewest atoms that are worth a fold.

  bool joins_shapes = true;   // Two states of different shapes may become one.
  bool folds_to_link = true;  // A state stands for every heap that folds to it, not only for its instances.
  bool counts_cells = false;  // Predicates carry their lengths as integers.
  bool aims_at_postcondition = false;  // Its predicates are the first choice for a fold.
  bool grows_trees = false;            // New cells may form a tree that no predicate describes.
  // Cells fold only into chains through this slot. Of the cells whose other slots point back into the
  // structure, only the nearest is remembered.
  std::optional<std::size_t> spine;
  bool cuts_sharing = false;  // Off the spine, only the shortest way to each cell is remembered.
  shape::Fit fit = shape::Fit::loose;

  std::size_t most_states = 64;  // At one loop head.
  std::size_t most_goals = 150;  // For one entailment.
};

// In the order in which to try them.
std::vector<Strategy> strategies_for(const Task& task, bool follows_hints);
// One that is worth trying only once this one has proved safety, and found no measure.
std::optional<Strategy> sequel_to(Strategy strategy);

}  // namespace wp::search
