// program/selection.hpp: the claims of one procedure among those of a file.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "program/task.hpp"

namespace wp {

// All the tasks if no procedure is named. There is at least one. Throws InputError if that leaves none.
std::vector<Task> claims_of(const std::optional<std::string>& procedure, std::vector<Task> tasks);

}  // namespace wp
