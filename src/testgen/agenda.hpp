// testgen/agenda.hpp: the bundles that wait, in the order of the shortest path that each may still become.
//
// That order leaves very many waiting. So the last of them keep only their routes, and are run again when
// their turn comes, which changes nothing but the time taken.
#pragma once

#include <functional>
#include <map>
#include <memory>
#include <set>

#include "testgen/bundle.hpp"

namespace wp::testgen {

class Agenda {
 public:
  // The runner must outlive it. `most_weight` bounds the paths that it holds.
  Agenda(const Program& program, const symbolic::Layout& layout, const BundleRunner& runner,
         std::uint64_t most_weight);

  bool empty() const { return waiting_.empty(); }
  void push(Bundle bundle);
  // Every other time it takes, if it can, a bundle whose aim is still wanted.
  Bundle pop(const std::function<bool(Turn)>& is_wanted);

  std::uint64_t steps_to_end(const Bundle& bundle) const;  // At least.

 private:
  using Rank = std::pair<std::uint64_t, std::uint64_t>;  // The least length, and then the age.
  struct Entry {
    Route route;
    std::unique_ptr<Bundle> bundle;
  };
  std::unique_ptr<Bundle> release(Rank rank);

  const BundleRunner& runner_;
  std::vector<std::uint32_t> distances_;  // By point.
  std::map<Rank, Entry> waiting_;
  std::set<Rank> aimed_, held_;
  std::uint64_t weight_ = 0, most_weight_;
  std::uint64_t pushes_ = 0, pops_ = 0;
};

}  // namespace wp::testgen
