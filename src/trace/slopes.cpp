#include "trace/slopes.hpp"

#include <algorithm>

namespace wp::trace {
namespace {

constexpr std::size_t kWordBits = 64;

std::uint64_t bit(std::size_t column) { return std::uint64_t{1} << (column % kWordBits); }

}  // namespace

Slopes::Slopes(std::size_t rows, std::size_t columns, std::span<const Slope> slopes)
    : rows_(rows), width_((columns + kWordBits - 1) / kWordBits), bits_(2 * rows_ * width_) {
  for (const Slope& slope : slopes) {
    bits_[word(slope.from, slope.to, false)] |= bit(slope.to);
    if (slope.strict) bits_[word(slope.from, slope.to, true)] |= bit(slope.to);
  }
}

std::size_t Slopes::word(std::size_t row, std::size_t column, bool strict) const {
  return (2 * row + (strict ? 1 : 0)) * width_ + column / kWordBits;
}

bool Slopes::has(std::size_t row, std::size_t column, bool strict) const {
  return (bits_[word(row, column, strict)] & bit(column)) != 0;
}

Slopes Slopes::then(const Slopes& next, Budget& budget) const {
  Slopes result(rows_, next.width_ * kWordBits);
  for (std::size_t row = 0; row < rows_; ++row) {
    budget.spend(1 + next.rows_ / kWordBits);
    for (std::size_t middle = 0; middle < next.rows_; ++middle) {
      if (!has(row, middle, false)) continue;
      const bool shrunk = has(row, middle, true);  // Then whatever does not grow afterwards has shrunk.
      for (std::size_t column = 0; column < next.width_ * kWordBits; column += kWordBits) {
        result.bits_[result.word(row, column, false)] |= next.bits_[next.word(middle, column, false)];
        result.bits_[result.word(row, column, true)] |= next.bits_[next.word(middle, column, !shrunk)];
      }
    }
  }
  return result;
}

bool Slopes::within(const Slopes& other) const {
  return std::ranges::equal(bits_, other.bits_, [](auto own, auto others) { return (own & ~others) == 0; });
}

// It does exactly if some measure shrinks to itself in some number of rounds.
bool Slopes::descends(Budget& budget) const {
  Slopes rounds = *this;
  while (true) {
    for (std::size_t measure = 0; measure < rows_; ++measure) {
      if (rounds.has(measure, measure, true)) return true;
    }
    const Slopes more = rounds.then(rounds, budget);
    if (more.within(rounds)) return false;
    std::ranges::transform(rounds.bits_, more.bits_, rounds.bits_.begin(), std::bit_or{});
  }
}

}  // namespace wp::trace
