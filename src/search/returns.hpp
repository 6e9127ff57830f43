// search/returns.hpp: the postcondition of an inferred summary, made from the goals that reach the Return.
#pragma once

#include "search/states.hpp"

namespace wp::search {

class Returns {
 public:
  enum class Change : std::uint8_t { none, grown, too_many };

  // The first two must outlive it.
  Returns(Workspace& workspace, const Routine& routine, kernel::PostconditionId postcondition);

  // Closes the goals, with new disjuncts if need be. If it `widens`, repeated calls come to add none.
  Change add(const Nodes& exits, bool widens, std::uint64_t deadline);
  Details forgotten() { return sites_.at(routine_.exit).forgotten; }

 private:
  bool add_state(NodeId exit, bool widens);

  Workspace& workspace_;
  const Routine& routine_;
  kernel::PostconditionId postcondition_;
  const Precisions none_;
  Sites sites_;
  States states_;
};

}  // namespace wp::search
