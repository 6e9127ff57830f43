// search/extraction.hpp: the part of a derivation that some roots need, as a proof for the kernel.
//
// Each state goes into the tree at the first link to it. Only the lemmas and derived predicates in use stay.
#pragma once

#include <unordered_map>

#include "search/workspace.hpp"

namespace wp::search {

struct Extract {
  kernel::Proof proof;
  std::unordered_map<NodeId, NodeId> places;  // From the derivation to the proof.
  Nodes sources;                              // The other way.
};

// `outline` is for finding measures: it leaves the lemmas and finished summaries unproved, and every state a
// node of its own. `statement` leaves the roots themselves unproved.
enum class Extent : std::uint8_t { whole, outline, statement };
Extract extract(Workspace& workspace, const Nodes& roots, Extent extent = Extent::whole);

}  // namespace wp::search
