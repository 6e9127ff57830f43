// search/word_equations.hpp: the equations between concatenations that two examples share.
#pragma once

#include <array>

#include "logic/sequence.hpp"

namespace wp::search {

// A sequence variable or a single element, and the word that it stands for in each example.
struct Spelled {
  Letter name;
  std::array<Word, 2> words;
};

// Equations that use each name once at most, and that have no shorter one at their start. The shortest come
// first.
std::vector<Fact> common_equations(const std::vector<Spelled>& names, Budget& budget);

}  // namespace wp::search
