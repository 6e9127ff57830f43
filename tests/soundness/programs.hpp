// soundness/programs.hpp: random programs, as text. They are built from idioms, so that many are correct.
#pragma once

#include <cstdint>
#include <string>

#include "soundness/dice.hpp"

namespace wp::test {

enum class Dialect : std::uint8_t {
  lists,     // The pointer fragment, with one field,
  trees,     // and with two.
  counters,  // Integers alone, with assertions, hints and postconditions.
  records,   // Lists with keys and lengths, and everything else.
};

std::string random_program(Dialect dialect, Dice& dice);

// The text with one name, number or operator changed. It may no longer parse.
std::string with_a_slip(const std::string& text, Dice& dice);

}  // namespace wp::test
