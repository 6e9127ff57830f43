// support/ids.hpp: indices are enum classes, so that passing one kind for another does not compile.
#pragma once

#include <cstddef>
#include <type_traits>

namespace wp {

template <typename Id>
requires std::is_enum_v<Id>
constexpr std::size_t index(Id id) { return static_cast<std::size_t>(id); }

template <typename Id>
constexpr Id id_at(std::size_t position) {
  return static_cast<Id>(position);
}

// One lambda per alternative, for std::visit.
template <typename... Cases>
struct Overloaded : Cases... {
  using Cases::operator()...;
};
template <typename... Cases>
Overloaded(Cases...) -> Overloaded<Cases...>;

// For one lambda that serves several alternatives. Unlike plain `auto`, it does not swallow a new one.
template <typename T, typename... Alternatives>
concept OneOf = (std::is_same_v<T, Alternatives> || ...);

}  // namespace wp
