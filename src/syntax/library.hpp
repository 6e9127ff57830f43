// syntax/library.hpp: the predicates that are built in.
#pragma once

#include <cstddef>
#include <optional>
#include <string_view>
#include <vector>

namespace wp::syntax {

std::string_view library_text();  // library.defs

std::vector<std::string_view> library_names();
// Where a definition starts in library_text().
std::optional<std::size_t> find_in_library(std::string_view name);

}  // namespace wp::syntax
