#include "divergence/from_start.hpp"

#include <algorithm>
#include <array>
#include <bit>

#include "divergence/orbit.hpp"

namespace wp::divergence {
namespace {

// First come all the outcomes of the last 0, 1, 2 and 3, and then one outcome for ever more of them.
constexpr std::size_t kMixedGuesses = 15;
constexpr std::array<std::size_t, 3> kUniformTurns{8, 64, SIZE_MAX};
static_assert(kGuessesFromTheStart == kMixedGuesses + 2 * kUniformTurns.size());

}  // namespace

std::optional<interpret::Replayed> confined_from_start(const Executor& executor, Path start, PointId end,
                                                       std::size_t guess) {
  const bool is_mixed = guess < kMixedGuesses;
  const std::size_t wanted = is_mixed ? static_cast<std::size_t>(std::bit_width(guess + 1)) - 1
                                      : kUniformTurns.at((guess - kMixedGuesses) / 2);
  interpret::ending::Confined claim;
  for (std::size_t at = index(end); at-- > 0 && claim.turns.size() < wanted;) {
    const auto* branch = std::get_if<command::Branch>(&executor.task.program.points[at].command);
    if (branch == nullptr || !std::holds_alternative<command::Choice>(branch->condition)) continue;
    claim.turns.push_back(
        {id_at<PointId>(at), ((guess + 1) >> (is_mixed ? claim.turns.size() : 0)) % 2 == 1});
  }
  if (is_mixed ? claim.turns.size() < wanted : claim.turns.size() <= 3) return std::nullopt;  // It was tried.
  std::ranges::reverse(claim.turns);
  std::optional<interpret::Witness> witness = witness_without_dangling(executor, std::move(start));
  if (!witness) return std::nullopt;
  witness->ending = std::move(claim);
  return executor.replayed(std::move(*witness));
}

}  // namespace wp::divergence
