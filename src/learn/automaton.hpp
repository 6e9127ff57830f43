// learn/automaton.hpp: merges the parts of many heaps that look alike into the states of a tree automaton.
//
// A state stands for what hangs from a set of slots. Two sets are one state if they show the same looks of
// cells, with the same kinds of slots. A named cell is a hole: it may be half changed, and shows nothing.
#pragma once

#include <set>

#include "learn/forest.hpp"
#include "learn/lessons.hpp"

namespace wp::learn {

struct Occurrence {
  const Forest* forest = nullptr;
  Place place;
};
using Occurrences = std::vector<Occurrence>;

struct Look {
  RecordId record{};
  // For each slot: one of these, or the outcomes of its integer.
  static constexpr std::uint32_t kPointer = UINT32_MAX;
  static constexpr std::uint32_t kItself = UINT32_MAX - 1;  // It points to its own cell.
  std::vector<std::uint32_t> slots;
  auto operator<=>(const Look&) const = default;
};

struct Production {
  enum class Kind : std::uint8_t { unknown, nil, reference, link };  // Each allows those before it.
  struct Slot {
    Kind kind = Kind::unknown;
    bool may_be_absent = false;
    Occurrences occurrences;
    std::size_t target = 0;  // The state that a link leads to.
  };
  std::vector<Slot> slots;
  std::size_t sightings = 0;
};

struct State {
  std::map<Look, Production> productions;
  bool may_be_absent = false;
  std::size_t absences = 0;
  bool may_end_elsewhere = false;  // Than at nil.
  std::set<std::size_t> runs;      // That have shown a cell of it.
};

Look look_of(const Forest& forest, std::uint32_t cell, Sight sight);

// The first state is that of `start`. There is none if the cells are too few, or show no pattern.
std::vector<State> automaton_of(const Occurrences& start, Sight sight, Budget& budget);

}  // namespace wp::learn
