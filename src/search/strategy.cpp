#include "search/strategy.hpp"

#include <algorithm>

#include "search/layouts.hpp"

namespace wp::search {

std::vector<Strategy> strategies_for(const Task& task, bool follows_hints) {
  std::vector<Strategy> strategies;
  const auto add = [&](const char* name, Strategy strategy) {
    strategy.name = name;
    strategy.follows_hints = follows_hints;
    strategies.push_back(strategy);
  };
  constexpr std::size_t kManyGoals = 3000;
  add("fold freely", {});
  if (task.program.fields.empty() && task.definitions.empty()) {
    add("keep entries apart", {.keeps_entry = true, .most_goals = kManyGoals});
    return strategies;
  }

  Strategy careful{.keeps_named_cells = true, .keeps_contents = true, .proves_segments_full = true};
  add("keep named cells", careful);
  if (tree_layout(task.program)) add("grow trees", {.keeps_named_cells = true, .grows_trees = true});
  if (task.specification.postcondition) {
    careful.aims_at_postcondition = true;
    add("aim at the postcondition", careful);
    Strategy guarded = careful;
    guarded.keeps_garbage = true;
    guarded.fit = shape::Fit::tight;
    guarded.most_goals = kManyGoals;
    add("keep guards and garbage", guarded);
  }

  careful.keeps_entry = true;
  careful.joins_shapes = false;
  careful.most_states = 300;
  add("keep shapes apart", careful);

  careful.keeps_presence = true;
  Strategy direct = careful;
  direct.folds_to_link = false;
  add("link without folds", direct);

  careful.counts_cells = true;
  careful.keeps_entry = false;
  add("count cells", careful);

  if (std::ranges::count(task.program.fields, Sort::pointer, &Field::sort) < 2) return strategies;
  Strategy along{.keeps_named_cells = true,
                 .keeps_contents = true,
                 .patience = 0,
                 .joins_shapes = false,
                 .most_states = 300};
  for (const std::size_t slot : rewired_slots(task.program)) {
    along.spine = slot;
    along.cuts_sharing = false;
    add("follow one field", along);
    along.cuts_sharing = true;
    add("forget second pointers", along);
  }
  return strategies;
}

std::optional<Strategy> sequel_to(Strategy strategy) {
  if (!strategy.cuts_sharing || strategy.counts_cells) return std::nullopt;
  strategy.name = "forget second pointers, and count cells";
  strategy.counts_cells = true;
  return strategy;
}

}  // namespace wp::search
