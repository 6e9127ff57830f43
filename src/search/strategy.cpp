#include "search/strategy.hpp"

namespace wp::search {

std::vector<Strategy> strategies_for(const Task& task) {
  std::vector<Strategy> strategies{{.name = "fold freely"}};

  Strategy careful{.name = "keep named cells",
                   .keeps_named_cells = true,
                   .keeps_contents = true,
                   .proves_segments_full = true};
  strategies.push_back(careful);

  if (task.specification.postcondition) {
    Strategy guarded = careful;
    guarded.name = "keep guards and garbage";
    guarded.keeps_garbage = true;
    guarded.fit = shape::Fit::tight;
    guarded.most_goals = 3000;
    strategies.push_back(guarded);
  }

  careful.name = "keep shapes apart";
  careful.keeps_entry = true;
  careful.joins_shapes = false;
  careful.most_states = 300;
  strategies.push_back(careful);

  careful.keeps_presence = true;
  Strategy counting = careful;

  careful.name = "link without folds";
  careful.folds_to_link = false;
  strategies.push_back(careful);

  counting.name = "count cells";
  counting.counts_cells = true;
  counting.keeps_entry = false;
  if (!task.definitions.empty()) strategies.push_back(counting);
  return strategies;
}

}  // namespace wp::search
