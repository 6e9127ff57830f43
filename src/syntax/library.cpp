#include "syntax/library.hpp"

#include <algorithm>

namespace wp::syntax {

std::vector<std::string_view> library_names() {
  const std::string_view text = library_text();
  std::vector<std::string_view> names;
  for (std::size_t brace = text.find(" {"); brace != std::string_view::npos;
       brace = text.find(" {", brace + 1)) {
    const std::size_t start = text.rfind('\n', brace) + 1;
    if (text[start] != '/') names.push_back(text.substr(start, brace - start));
  }
  return names;
}

std::optional<std::size_t> find_in_library(std::string_view name) {
  const std::vector<std::string_view> names = library_names();
  const auto found = std::ranges::find(names, name);
  if (found == names.end()) return std::nullopt;
  return static_cast<std::size_t>(found->data() - library_text().data());
}

}  // namespace wp::syntax
