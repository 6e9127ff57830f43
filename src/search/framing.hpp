// search/framing.hpp: one use of the frame rule, from the goals that enter a region to those that go on after
// it.
#pragma once

#include "search/footprint.hpp"
#include "search/workspace.hpp"

namespace wp::search {

// Each of the open goals at an outlet becomes a disjunct, and is closed by it.
Formula close_as_formula(const Nodes& exits, entail::Derivation& derivation);

class Framing {
 public:
  // For open goals at the start of a region that ends at `end`. Nothing if their frame has fewer atoms and
  // facts than `least`.
  static std::optional<Framing> of(const Nodes& entries, const Touched& touched, PointId end,
                                   std::size_t least, Workspace& workspace);

  const Nodes& inner_entries() const { return inner_entries_; }
  // Makes the region's postcondition from the open goals at its outlets, and closes them and the entries.
  // Returns the goals that go on with the frame. It may be called again, when the region is proved anew.
  Nodes close(const Nodes& inner_exits, entail::Derivation& derivation) const;

 private:
  Nodes entries_;
  Nodes inner_entries_;
  std::vector<kernel::rule::Local> rules_;  // For each entry.
  Heap frame_;
};

}  // namespace wp::search
