// search/calls.hpp: getting past a call, by a contract that fits it, or else by an inferred summary.
#pragma once

#include "entail/cases.hpp"
#include "search/failure.hpp"
#include "search/sites.hpp"

namespace wp::search {

struct Returned {
  Nodes goals;                   // Open, after the call.
  std::optional<Failure> stall;  // If the callee was only proved safe.
};
// A step is a case analysis, after which a contract may fit.
using CallResult = std::variant<Returned, entail::Step, Failure>;

CallResult pass_call(NodeId goal, Site& site, bool allows_cases, Summaries& summaries, Workspace& workspace);

}  // namespace wp::search
