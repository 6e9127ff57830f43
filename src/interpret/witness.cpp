#include "interpret/witness.hpp"

#include <algorithm>
#include <array>

#include "logic/sequence.hpp"

namespace wp::interpret {
namespace {

constexpr std::array<std::string_view, index(FaultKind::lost_cell) + 1> kFaultNames = {
    "nil dereference",        "use after free", "double free",      "dangling pointer",
    "uninitialised pointer",  "missing slot",   "failed assertion", "division by zero",
    "postcondition violated", "leak",           "lost cell"};

}  // namespace

std::string to_string(const Value& value) {
  if (const auto* number = std::get_if<Integer>(&value)) return number->decimal();
  if (const auto* elements = std::get_if<Sequence>(&value)) {
    std::string text;
    for (const Integer& element : *elements) text.append(text.empty() ? "" : ", ").append(element.decimal());
    return "[" + text + "]";
  }
  const Address address = std::get<Address>(value);
  return address == kNilAddress ? "nil" : "a" + std::to_string(index(address));
}

std::optional<Sequence> parse_sequence(std::string_view text) {
  if (!text.starts_with('[') || !text.ends_with(']')) return std::nullopt;
  Sequence elements;
  for (std::size_t at = 1; text != "[]" && at < text.size();) {
    const std::size_t end = std::min(text.find(", ", at), text.size() - 1);
    const std::optional<Integer> element = Integer::parse(text.substr(at, end - at));
    if (!element) return std::nullopt;
    elements.push_back(*element);
    at = end + 2;
  }
  return elements;
}

Expr literal_of(const Value& value) {
  if (const auto* number = std::get_if<Integer>(&value)) return Expr::literal(number->decimal());
  Word word;
  for (const Integer& element : std::get<Sequence>(value)) word.push_back({Expr::literal(element.decimal())});
  return sequence_of(word);
}

std::string_view to_string(FaultKind kind) { return kFaultNames.at(index(kind)); }

std::optional<FaultKind> fault_kind_named(std::string_view name) {
  const auto* found = std::ranges::find(kFaultNames, name);
  if (found == kFaultNames.end()) return std::nullopt;
  return id_at<FaultKind>(static_cast<std::size_t>(found - kFaultNames.begin()));
}

}  // namespace wp::interpret
