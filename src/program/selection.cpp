#include "program/selection.hpp"

#include <algorithm>
#include <set>

namespace wp {

std::vector<Task> claims_of(const std::optional<std::string>& procedure, std::vector<Task> tasks) {
  const auto is_other = [&](const Task& task) {
    return procedure && task.specification.procedure != procedure;
  };
  if (!std::ranges::all_of(tasks, is_other)) {
    std::erase_if(tasks, is_other);
    return tasks;
  }
  std::set<std::string> seen;
  std::string others;
  for (const Task& task : tasks) {
    const std::optional<std::string>& other = task.specification.procedure;
    if (other && seen.insert(*other).second) others += (others.empty() ? "'" : ", '") + *other + "'";
  }
  throw InputError(tasks.front().sources->name(FileId{}),
                   "no procedure called '" + procedure.value() + "' has a contract to check" +
                       (others.empty() ? "" : "; these have: " + others));
}

}  // namespace wp
