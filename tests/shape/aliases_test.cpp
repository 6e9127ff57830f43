#include "shape/aliases.hpp"

#include <algorithm>
#include <catch2/catch.hpp>
#include <numeric>
#include <random>

namespace wp::shape {
namespace {

constexpr std::size_t kPointersCompared = 7;

// The same facts, kept in the plainest way. A class is named by its least member.
struct PlainAliases {
  PlainAliases() { std::iota(names.begin(), names.end(), 0); }

  std::optional<bool> are_equal(std::size_t left, std::size_t right) const {
    if (names[left] == names[right]) return true;
    const auto joins = [&](const auto& pair) {
      return std::minmax(names[pair.first], names[pair.second]) == std::minmax(names[left], names[right]);
    };
    return std::ranges::any_of(apart, joins) ? std::optional(false) : std::nullopt;
  }

  std::array<std::size_t, kPointersCompared> names{};
  std::vector<std::pair<std::size_t, std::size_t>> apart;
  std::vector<std::size_t> taken{0};
};

TEST_CASE("Aliases agree with a list of the facts, through any changes and undoings", "[shape]") {
  for (std::uint32_t seed = 0; seed < 100; ++seed) {
    CAPTURE(seed);
    std::mt19937 random(seed);
    Aliases aliases;
    while (aliases.pointers() < kPointersCompared) aliases.fresh();
    PlainAliases plain;
    std::vector<std::pair<Aliases::Mark, PlainAliases>> marks;
    for (int round = 0; round < 40; ++round) {
      const std::size_t left = random() % kPointersCompared;
      const std::size_t right = random() % kPointersCompared;
      const std::optional<bool> known = plain.are_equal(left, right);
      REQUIRE(aliases.are_equal(id_at<Pointer>(left), id_at<Pointer>(right)) == known);
      REQUIRE(index(aliases.oldest_alias(id_at<Pointer>(left))) == plain.names[left]);
      const auto action = random() % 6;
      if (action == 0) {
        REQUIRE(aliases.equate(id_at<Pointer>(left), id_at<Pointer>(right)) == (known != false));
        const auto [kept, merged] = std::minmax({plain.names[left], plain.names[right]});
        if (known != false) std::ranges::replace(plain.names, merged, kept);
      } else if (action == 1) {
        REQUIRE(aliases.separate(id_at<Pointer>(left), id_at<Pointer>(right)) == (known != true));
        if (known != true) plain.apart.emplace_back(left, right);
      } else if (action == 2 && !aliases.is_taken(id_at<Pointer>(left))) {
        aliases.set_owner(id_at<Pointer>(left), 1);
        for (const std::size_t other : plain.taken) plain.apart.emplace_back(left, other);
        plain.taken.push_back(left);
      } else if (action == 3) {
        marks.emplace_back(aliases.mark(), plain);
      } else if (action == 4 && !marks.empty()) {
        aliases.undo(marks.back().first);
        plain = marks.back().second;
        marks.pop_back();
      }
    }
  }
}

}  // namespace
}  // namespace wp::shape
