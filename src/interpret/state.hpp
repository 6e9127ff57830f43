// interpret/state.hpp: concrete values, stores and heaps.
#pragma once

#include <boost/container/flat_map.hpp>
#include <boost/container/small_vector.hpp>
#include <cstdint>
#include <string>
#include <variant>
#include <vector>

#include "interpret/integer.hpp"
#include "logic/var.hpp"

namespace wp::interpret {

enum class Address : std::uint32_t {};
inline constexpr Address kNilAddress{0};

using Value = std::variant<Address, Integer>;
using Cell = boost::container::small_vector<Value, 2>;  // Its slots, in the order of the fields.

struct State {
  std::vector<Value> store;  // One value for each of Program::variables, of that variable's sort.
  boost::container::flat_map<Address, Cell> heap;

  // Of a program variable or nil.
  Value value(Var var) const { return var.is_nil() ? Value(kNilAddress) : store[var.index()]; }
  Address address(Var var) const {
    return var.is_nil() ? kNilAddress : std::get<Address>(store[var.index()]);
  }
  bool operator==(const State&) const = default;
};

inline Sort sort_of(const Value& value) {
  return std::holds_alternative<Integer>(value) ? Sort::integer : Sort::pointer;
}

std::string to_string(const Value& value);  // "nil", "a3" or "-7".

}  // namespace wp::interpret
