// render/loops/ranking.hpp: the descent argument of a theorem, read back as lexicographic rankings, for each
// loop and recursion.
#pragma once

#include <cstdint>
#include <map>
#include <vector>

#include "kernel/certify.hpp"

namespace wp::render {

struct Rank {
  struct Place {
    kernel::NodeId companion{};
    std::uint32_t measure = 0;
    auto operator<=>(const Place&) const = default;
  };
  std::vector<Place> places;  // The measure that stands for this rank at each companion.
  bool uniform = true;        // If not, no one measure does: the trace passes from one of these to another.
};

// On each way round the loop one rank falls, and none before it grows.
using Ranking = std::vector<Rank>;

class Rankings {
 public:
  explicit Rankings(const kernel::Theorem& theorem);  // Of termination. It must outlive this.

  // One for each group of cycles through the loop's head.
  std::vector<Ranking> of(const Loop& loop) const;
  std::vector<Ranking> of(const Procedure& procedure, const Program& program) const;  // Through its entry.

 private:
  using Passages = std::vector<const kernel::Passage*>;
  void add_within(PointId first, PointId end, PointId limit, Passages& passages) const;
  std::vector<Ranking> through(PointId head, const Passages& passages) const;
  bool stands_at(kernel::NodeId node, PointId point) const;
  std::vector<Passages> cycles_through(PointId head, const Passages& passages) const;
  Passages left_after(std::uint32_t measure, PointId head, const Passages& passages) const;
  Rank rank_of(std::optional<std::uint32_t> measure, PointId head, const Passages& passages) const;
  Ranking ranking_of(PointId head, Passages passages) const;

  struct Stretch {
    const kernel::Passage* passage;
    PointId last;
  };
  const kernel::Proof* proof_;
  std::multimap<PointId, Stretch> by_first_point_;  // The lowest and highest points that each passage visits.
};

}  // namespace wp::render
