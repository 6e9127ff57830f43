#include "syntax/wording.hpp"

#include <algorithm>
#include <numeric>
#include <utility>
#include <vector>

namespace wp::syntax {
namespace {

constexpr std::size_t kLongestQuote = 60;

std::size_t edit_distance(std::string_view from, std::string_view to) {
  constexpr char kCaseBit = 'a' - 'A';
  std::vector<std::size_t> row(to.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : from) {
    std::size_t diagonal = row[0]++;
    for (std::size_t at = 1; at < row.size(); ++at) {
      const std::size_t replaced = diagonal + ((letter | kCaseBit) == (to[at - 1] | kCaseBit) ? 0 : 1);
      diagonal = std::exchange(row[at], std::min({replaced, row[at] + 1, row[at - 1] + 1}));
    }
  }
  return row.back();
}

}  // namespace

std::string in_quotes(std::string_view text) {
  const std::size_t length = std::min({text.size(), text.find_first_of("\r\n"), kLongestQuote});
  return "'" + std::string(text.substr(0, length)) + (length < text.size() ? "...'" : "'");
}

std::string counted(std::size_t count, std::string_view noun) {
  return std::to_string(count) + " " + std::string(noun) + (count == 1 ? "" : "s");
}

std::string listed(std::span<const std::string_view> names) {
  constexpr std::size_t kMostNames = 12;
  std::string text;
  for (const std::string_view name : names.first(std::min(names.size(), kMostNames))) {
    text += (text.empty() ? "" : ", ") + in_quotes(name);
  }
  return names.size() > kMostNames ? text + ", ..." : text;
}

std::optional<std::string_view> nearest(std::string_view typed, std::span<const std::string_view> known) {
  std::optional<std::pair<std::size_t, std::string_view>> best;
  for (const std::string_view name : known) {
    if (std::max(name.size(), typed.size()) > kLongestQuote) continue;
    const bool is_stem = name.size() > 1 && typed.starts_with(name);
    const std::pair candidate{is_stem ? 1 : edit_distance(typed, name), name};
    if (2 * candidate.first <= typed.size() && (!best || candidate < *best)) best = candidate;
  }
  if (!best) return std::nullopt;
  return best->second;
}

}  // namespace wp::syntax
