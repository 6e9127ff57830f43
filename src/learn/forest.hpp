// learn/forest.hpp: which pointer owns each cell. The other pointers must be explained by these.
//
// Slots take their cells in some order. The best order leaves the fewest pointers that lead neither to an
// ancestor nor to what an ancestor points to. So `next` owns a doubly linked list, and a skip list's top
// level owns its towers.
#pragma once

#include "learn/sample.hpp"

namespace wp::learn {

// A slot of a cell of a sample.
struct Place {
  std::uint32_t cell = UINT32_MAX;
  std::uint32_t slot = 0;
  bool operator==(const Place&) const = default;
};

struct Forest {
  const Sample* sample = nullptr;
  std::vector<Place> owners;  // By cell. A top has the default.

  const Sample::Cell& cell(std::uint32_t number) const { return sample->cells[number]; }
  Value at(Place place) const { return cell(place.cell).slots[place.slot]; }
  bool owns(Place place) const {
    return at(place).kind == Value::Kind::cell && owners[at(place).id] == place;
  }
  bool leads_to_named(Place place) const {
    return at(place).kind == Value::Kind::cell && cell(at(place).id).is_named;
  }
  // To a cell that a variable names, or to the far end of a doubly linked list that a header holds.
  bool leads_to_hole(Place place) const;
  bool has_child(Place place) const { return owns(place) && !leads_to_named(place); }
};

// One for each sample, all by the same order. The samples must outlive them.
std::vector<Forest> forests_of(std::span<const Sample> samples, const Program& program, Budget& budget);

}  // namespace wp::learn
