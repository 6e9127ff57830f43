// syntax/wording.hpp: pieces of error messages.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace wp::syntax {

// A piece of the user's text: in quotes, and cut short if it is long.
std::string in_quotes(std::string_view text);
// "1 argument", "2 arguments"
std::string counted(std::size_t count, std::string_view noun);
// Quoted and joined by commas; a long list is cut short.
std::string listed(std::span<const std::string_view> names);
// The known name that `typed` is most likely a slip for, if any is close.
std::optional<std::string_view> nearest(std::string_view typed, std::span<const std::string_view> known);

}  // namespace wp::syntax
