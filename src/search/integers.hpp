// search/integers.hpp: which integer facts a state keeps.
#pragma once

#include <set>
#include <span>

#include "entail/match.hpp"
#include "linear/system.hpp"

namespace wp::search {

// What follows from the facts about the kept variables alone. A fact that is not linear stays only if it
// mentions no other variable.
std::vector<Fact> projected(const std::vector<Fact>& facts, const linear::Keep& keep, Budget& budget);
// Projects on the integers that are named or stand in an atom.
void forget_stale_integers(Heap& heap, std::span<const Var> named, Budget& budget);
// The same, unless it would lose a fact that is not linear.
void forget_stale_linear_integers(Heap& heap, std::span<const Var> named, Budget& budget);

// Bounds that the program's tests and its postcondition speak of, as candidates for invariants.
class Suggestions {
 public:
  explicit Suggestions(const Task& task);
  // Those over the named variables, the nearest to the point first.
  linear::Constraints near(PointId point, std::span<const Var> named) const;

  // Adds what `known` says about the remainder of each variable that the program moves in strides, and
  // whether the two sides of a test are a whole number of strides apart.
  void add_remainders(Heap& heap, const std::vector<Fact>& known, std::span<const Var> named,
                      Budget& budget) const;

 private:
  void add(const Fact& fact, PointId point);
  void add_stride(const command::Compute& command);
  void add_gaps(const Program& program);
  std::set<std::pair<Var, std::int64_t>> strides_;
  std::vector<std::pair<linear::Form, std::int64_t>>
      gaps_;  // Between the sides of a `!=`, with their strides.
  std::vector<std::pair<PointId, linear::Constraint>> bounds_;
};

// A heap, and the way in which a pattern was found in it.
struct Instance {
  const Heap& heap;
  const entail::Match& match;
};

// The equations between the pattern's integers that hold in this instance, and name a logical variable.
std::vector<Fact> equations_in(const Instance& instance, const Heap& pattern, std::span<const Var> named,
                               Budget& budget);

// Repeated widening, with the result as the older heap, settles. The hull keeps more.
// By outcomes is widening, of only such heaps as pass the program's tests against constants alike.
enum class Bounds : std::uint8_t { widen, hull, by_outcomes };

// The facts that say how the integers of `general` pass those tests. Empty if the instances differ in that.
std::optional<std::vector<Fact>> common_outcomes(const Heap& general, const Instance& older,
                                                 const Instance& newer, std::span<const Var> named,
                                                 const std::function<std::vector<Fact>(Var)>& tests_of,
                                                 Budget& budget);

// Gives `general`, which has no facts yet, those that hold in both instances of it.
void add_common_facts(Heap& general, const Instance& older, const Instance& newer, std::span<const Var> named,
                      const linear::Constraints& suggestions, Bounds bounds, smt::Solver& solver,
                      Budget& budget);

}  // namespace wp::search
