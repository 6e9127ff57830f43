// trace/slopes.hpp: all the slopes along one path, as bit matrices from its first measures to its last.
//
// Invariant: a strict slope is in the weak matrix too, so fewer bits always means a weaker claim.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "trace/descent.hpp"

namespace wp::trace {

class Slopes {
 public:
  Slopes(std::size_t rows, std::size_t columns, std::span<const Slope> slopes = {});

  Slopes then(const Slopes& next, Budget& budget) const;  // Along this path and then the next.
  bool within(const Slopes& other) const;                 // The other has every slope that this has.
  // Of a cycle: whether going round it for ever has a trace that shrinks infinitely often.
  bool descends(Budget& budget) const;

 private:
  std::size_t word(std::size_t row, std::size_t column, bool strict) const;
  bool has(std::size_t row, std::size_t column, bool strict) const;

  std::size_t rows_;
  std::size_t width_;                // Words in a row.
  std::vector<std::uint64_t> bits_;  // Row by row, the weak words and then the strict ones.
};

}  // namespace wp::trace
