// search/cell_ranking.hpp: finding atoms whose cells get fewer round a component.
#pragma once

#include <optional>

#include "search/component.hpp"

namespace wp::search {

// Nothing unless it leaves fewer cycles to explain.
std::optional<Ranking> rank_by_cells(const kernel::Proof& proof, const Component& component, Budget& budget);
// The same, for a count that includes these atoms.
using CompanionAtom = std::pair<std::uint32_t, kernel::AtomIndex>;
std::optional<Ranking> rank_by_cells_of(const std::vector<CompanionAtom>& atoms, const kernel::Proof& proof,
                                        const Component& component, Budget& budget);

}  // namespace wp::search
