// shape/contents.hpp: sequences that a predicate puts together from those of its calls.
//
// A segment of such a predicate need not know what its hole holds. It carries what stands before that, and
// what stands after it.
#pragma once

#include <optional>

#include "logic/sequence.hpp"
#include "shape/profile.hpp"

namespace wp::shape {

// A step's fact `whole = before ++ part ++ after`.
struct Surroundings {
  std::size_t fact = 0;
  Word before, after;
};

// Nothing if the step has no such fact, or if another fact mentions either variable.
std::optional<Surroundings> surroundings_in(const Heap& step, Var whole, Var part);

enum class Carried : std::uint8_t { nothing, prefix, prefix_and_suffix };
Carried carried_by_segment(const Profile& profile, Var parameter);

}  // namespace wp::shape
