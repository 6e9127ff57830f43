// search/footprint.hpp: the part of a heap that a region of the program can touch, and the frame beside it.
#pragma once

#include <boost/pending/disjoint_sets.hpp>

#include "kernel/proof.hpp"
#include "program/flow_graph.hpp"
#include "program/liveness.hpp"

namespace wp::search {

// What the commands and hints of a region mention.
struct Touched {
  std::vector<Var> variables;  // Sorted.
  std::vector<const Formula*> hints;
  bool returns = false;          // An edge leads to the Exit, or to the Return.
  bool looks_anywhere = false;   // A heap assertion may speak of cells that no variable leads to.
  bool leaves_dangling = false;  // It frees a cell whose address is read again, perhaps to compare it.

  void add(const Touched& more);
};
Touched touched_in(FlowGraph::Range range, const Program& program, const FlowGraph& graph,
                   const Liveness& liveness);

// Two variables are in one component if atoms and facts lead from one to the other, in either direction.
class Components {
 public:
  explicit Components(const Heap& heap);
  const std::vector<Var>& variables() const { return variables_; }
  std::size_t of(Var var);  // A variable that the heap does not mention gets the number of variables.

 private:
  std::vector<Var> variables_;
  boost::disjoint_sets_with_storage<> sets_;
};

struct Split {
  Heap inside;
  Heap frame;
  std::vector<kernel::AtomIndex> footprint;  // The positions of the atoms inside.
};

// The frame is the components that have a `named` variable, no `touched` one, and are the same in all the
// heaps. It shares no variable with the rest, so the split loses nothing. Both lists are sorted.
std::vector<Split> split_off_frame(std::span<const Heap* const> heaps, std::vector<Var> touched,
                                   std::span<const Var> named);

}  // namespace wp::search
