// search/precision.hpp: what the search must remember at one site. Forgetting more gives shorter proofs.
//
// A site is a loop, without the loops in it, or else the code of one block outside all loops. It includes the
// procedures that it calls, unless by their contracts. Each starts by forgetting all that it can, and notes
// what that was. search/refinement.hpp raises it after a failure.
#pragma once

#include <map>
#include <vector>

#include "learn/lessons.hpp"
#include "program/program.hpp"

namespace wp::search {

// What an abstraction step may forget, with what most often helps first.
enum class Detail : std::uint8_t {
  unhinted,    // Whatever the loop's hint leaves out.
  unasserted,  // Whatever a heap assertion leaves out.
  contracts,   // Whatever a callee's contract leaves out.
  recursions,  // The same, for a recursive callee, whose body is harder to sum up.
  bounds,      // What holds of the integers of every instance of a predicate, such as n >= 0.
  paths,       // Which way a run came, where branches rejoin; how many cells straight-line code made.
  cells,       // The cell at a cursor, a slot that holds nil, and that a segment is not empty.
  aims,        // That cells fit a predicate of the postcondition, where others fit too.
  guards,      // Facts such as x != y at each cell of a segment, and cells that nothing leads to.
  shapes,      // Which of its shapes a loop is in, and whether this is its first round.
  subtrees,    // Which parts are unfolded, or not empty.
  lengths,     // How many cells a predicate has.
  outcomes,    // How each integer passes the program's tests against constants.
};
inline constexpr std::size_t kDetailCount = index(Detail::outcomes) + 1;

class Details {
 public:
  Details() = default;
  Details(std::initializer_list<Detail> details) {
    for (const Detail detail : details) bits_ |= 1U << index(detail);
  }
  bool has(Detail detail) const { return (bits_ >> index(detail) & 1U) != 0; }
  bool empty() const { return bits_ == 0; }
  void add(Details more) { bits_ |= more.bits_; }
  bool operator==(const Details&) const = default;

 private:
  unsigned bits_ = 0;
};

// What to fold cells into.
enum class Skeleton : std::uint8_t {
  given,
  learned,    // Also the predicates that runs of the program suggest.
  patterns,   // Only those, with their lengths and keys in view.
  runs,       // Only lists of cells that pass the program's tests alike.
  none,       // Nothing is folded or joined, which suits a program whose loops have constant bounds.
  open_ends,  // The slots of search/stale.hpp may hold anything.
  threads,    // Only the lists of search/threads.hpp.
};

struct Precision {
  Details kept;
  Skeleton skeleton = Skeleton::given;
  std::uint32_t followed_field = 0;  // Of threads.
  std::vector<Fact> phases;  // The loop's states are split by these, so that each phase has its own cycles.
  learn::Effort effort = learn::Effort::usual;

  bool keeps(Detail detail) const { return kept.has(detail); }
  bool learns() const { return skeleton == Skeleton::learned || skeleton == Skeleton::patterns; }
  bool has_patterns() const { return skeleton == Skeleton::patterns || skeleton == Skeleton::runs; }
  bool operator==(const Precision&) const = default;
};

// Both are by the first point of the site. One that is not listed keeps nothing.
using Precisions = std::map<PointId, Precision>;
using Forgotten = std::map<PointId, Details>;

}  // namespace wp::search
