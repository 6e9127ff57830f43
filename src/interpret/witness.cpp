#include "interpret/witness.hpp"

#include <algorithm>
#include <array>

namespace wp::interpret {
namespace {

constexpr std::array<std::string_view, index(FaultKind::leak) + 1> kFaultNames = {"nil dereference",
                                                                                  "use after free",
                                                                                  "double free",
                                                                                  "dangling pointer",
                                                                                  "uninitialised pointer",
                                                                                  "missing slot",
                                                                                  "failed assertion",
                                                                                  "division by zero",
                                                                                  "postcondition violated",
                                                                                  "leak"};

}  // namespace

std::string to_string(const Value& value) {
  if (const auto* number = std::get_if<Integer>(&value)) return number->decimal();
  const Address address = std::get<Address>(value);
  return address == kNilAddress ? "nil" : "a" + std::to_string(index(address));
}

std::string_view to_string(FaultKind kind) { return kFaultNames.at(index(kind)); }

std::optional<FaultKind> fault_kind_named(std::string_view name) {
  const auto* found = std::ranges::find(kFaultNames, name);
  if (found == kFaultNames.end()) return std::nullopt;
  return id_at<FaultKind>(static_cast<std::size_t>(found - kFaultNames.begin()));
}

}  // namespace wp::interpret
