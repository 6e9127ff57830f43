#include "refute/dive.hpp"

#include <algorithm>

#include "support/hash.hpp"

namespace wp::refute {

using symbolic::Fate;

namespace {

// A fair coin at every split would give tiny heaps, few laps and never the same branch twenty times. So each
// dive has a size that it grows to, and habits at some of the branches.
class Dice {
 public:
  explicit Dice(std::uint64_t seed)
      : state_(seed), habits_(roll()), size_(2 + roll() % (4U << roll() % 8)), greed_(2U << roll() % 3 * 4) {}

  std::uint64_t roll() { return mixed(mixed(1, state_++ * 0x2545F4914F6CDD1DU), 1) >> 8U; }
  bool wants_more(std::size_t size) { return size < size_ && roll() % greed_ != 0; }
  bool outcome(PointId point) {
    const std::uint64_t kind = habits_ % 4;  // Coins only, habits only, or both.
    const std::uint64_t habit = mixed(habits_, kind == 1 ? 0 : index(point)) >> 8U;
    return (kind == 0 || (kind == 3 && habit % 4 >= 2) ? roll() : habit) % 2 == 0;
  }

 private:
  std::uint64_t state_, habits_, size_, greed_;
};

}  // namespace

std::optional<Path> dive(const Executor& executor, const Layout& layout, std::span<const Path> starts,
                         const Dive& plan) {
  Dice dice(plan.seed << 32U);
  const std::uint64_t last_step = executor.budget.steps() + plan.effort;
  Path path = starts[dice.roll() % starts.size()];
  executor.budget.spend(path.weight());
  const std::size_t least_cells = path.input_cells;
  std::size_t laps = 0;
  std::vector<Path> ways;
  for (PointId from = path.point; path.fate == Fate::running && executor.budget.steps() < last_step;) {
    if (const auto loop = layout.head_at(path.point); loop && from < path.point)
      plan.on_entering_loop(path, *loop);
    from = path.point;
    const std::uint64_t steps = path.steps;
    const std::size_t grown = path.input_cells - least_cells;
    executor.step(path, ways);
    if (ways.empty()) continue;
    ways.insert(ways.begin(), std::move(path));
    std::erase_if(ways, [&](const Path& way) {
      return way.fate == Fate::finished || !way.is_feasible() || way.input_cells > plan.most_cells;
    });
    if (ways.empty()) return std::nullopt;
    const auto any = [&](std::size_t first) {
      return ways.begin() + static_cast<std::ptrdiff_t>(first + dice.roll() % (ways.size() - first));
    };
    auto chosen = ways.begin();
    if (ways.size() == 1) {
      chosen = ways.begin();
    } else if (chosen->steps == steps) {
      if (dice.wants_more(grown)) chosen = any(1);
    } else if (const std::optional<std::size_t> loop = layout.loop_tested_at(from)) {
      const bool stays = dice.wants_more(laps++);
      if (symbolic::contains(executor.task.program.loops[*loop], chosen->point) != stays) ++chosen;
    } else if (chosen->last_outcome != dice.outcome(from)) {
      ++chosen;
    }
    const auto fails = std::ranges::find_if(ways, [&](const Path& way) {
      return std::holds_alternative<command::Fail>(executor.task.program.at(way.point).command);
    });
    path = std::move(fails != ways.end() ? *fails : *chosen);
    ways.clear();
  }
  if (path.fate != Fate::faulted || path.input_cells > plan.most_cells) return std::nullopt;
  return path;
}

}  // namespace wp::refute
