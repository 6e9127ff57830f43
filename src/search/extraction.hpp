// search/extraction.hpp: the part of a derivation that its root needs, as a proof for the kernel.
#pragma once

#include "entail/derivation.hpp"

namespace wp::search {

struct Extract {
  kernel::Proof proof;
  kernel::NodeId marked{};  // The root, if the marked node is no part of the proof.
};

// Each state goes into the tree at the first link to it. Only the lemmas and derived predicates in use stay.
Extract extract(entail::Derivation& derivation, kernel::NodeId root, kernel::NodeId marked);

}  // namespace wp::search
