#include "search/strategy.hpp"

namespace wp::search {

std::vector<Strategy> strategies_for(const Task& task) {
  const bool has_postcondition = task.specification.postcondition.has_value();
  std::vector<Strategy> strategies{
      {.name = "fold freely"},
      {.name = "keep named cells", .keeps_named_cells = true, .keeps_contents = true},
      {.name = "keep shapes apart",
       .keeps_named_cells = true,
       .keeps_contents = true,
       .keeps_entry = true,
       .joins_shapes = false,
       .most_states = 200},
      {.name = "link without folds",
       .keeps_named_cells = true,
       .keeps_contents = true,
       .keeps_presence = true,
       .keeps_entry = true,
       .patience = 3,
       .joins_shapes = false,
       .folds_to_link = false,
       .most_states = 300},
  };
  if (has_postcondition) {
    strategies.insert(strategies.begin() + 2, {.name = "keep guards and garbage",
                                               .keeps_named_cells = true,
                                               .keeps_contents = true,
                                               .keeps_garbage = true,
                                               .fit = shape::Fit::tight,
                                               .most_goals = 3000});
  }
  return strategies;
}

}  // namespace wp::search
