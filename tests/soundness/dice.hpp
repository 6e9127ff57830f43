// soundness/dice.hpp: random choices that are the same with every standard library.
#pragma once

#include <cstddef>
#include <iterator>
#include <random>

namespace wp::test {

class Dice {
 public:
  explicit Dice(unsigned seed) : engine_(seed) {}
  std::size_t below(std::size_t limit) { return engine_() % limit; }
  bool percent(std::size_t chance) { return below(100) < chance; }
  template <typename Items>
  auto& pick(Items& items) {
    return items[below(std::size(items))];
  }

 private:
  std::mt19937 engine_;
};

}  // namespace wp::test
