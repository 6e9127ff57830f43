// shape/profile.hpp: what the rules of a predicate say about its arguments.
#pragma once

#include <cstdint>
#include <deque>
#include <vector>

#include "logic/definitions.hpp"
#include "support/budget.hpp"

namespace wp::shape {

// A set of parameter positions. A position past the 64th is in no set, which only weakens the search.
class Positions {
 public:
  bool has(std::size_t position) const { return position < 64 && ((bits_ >> position) & 1U) != 0; }
  void add(std::size_t position) { bits_ |= position < 64 ? std::uint64_t{1} << position : 0; }
  bool empty() const { return bits_ == 0; }
  bool operator==(const Positions&) const = default;

 private:
  std::uint64_t bits_ = 0;
};

// One way for a predicate to hold, as far as its arguments can tell.
struct Outcome {
  Args equal_to;  // For each parameter: nil, or the first parameter that equals it.
  Positions allocated;
  bool has_cells = false;
  bool operator==(const Outcome&) const = default;
};

struct Profile {
  Formula rules;               // The predicate's own, without aliases.
  std::vector<PredId> family;  // The predicates that it is mutually recursive with, itself too; or none.
  std::vector<Outcome> outcomes;

  // For each parameter that the whole family hands on unchanged, a number that its counterparts share.
  // For the others, kVaries.
  static constexpr int kVaries = -1;
  std::vector<int> threads;

  Positions may_allocate;
  Positions must_allocate;  // Unless there is no cell at all.
  Positions near;           // Allocated ones that unfolding exposes.
  Positions far;            // Allocated ones that the recursion reaches last.
  bool may_be_empty = false;

  bool is_recursive() const { return !family.empty(); }
  bool is_pure() const;  // It never has a cell.
  bool is_relative(const Atom& atom) const;
  bool recurses(const Heap& rule) const;
};

// Replaces each existential that equals another term by that term.
Heap without_aliases(Heap rule);

// Appends the profiles of the definitions that have none yet. Earlier definitions must not call these.
void extend_profiles(std::deque<Profile>& profiles, const Definitions& definitions, Budget& budget);

}  // namespace wp::shape
