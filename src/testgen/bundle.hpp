// testgen/bundle.hpp: the cases that have made the same turns so far. They run together, so that each path is
// settled once.
#pragma once

#include <array>
#include <optional>
#include <vector>

#include "symbolic/bounds.hpp"
#include "symbolic/executor.hpp"
#include "symbolic/layout.hpp"

namespace wp::testgen {

using symbolic::Path;

struct Turn {
  PointId point{};
  bool outcome = true;
};

struct Route {
  symbolic::Trail<Turn> turns;
  std::uint64_t steps = 0;
  std::optional<Turn> aim;  // One of its turns that no test had taken.
};

struct Bundle {
  Route route;
  std::vector<Path> cases;          // Fewest cells first.
  std::vector<std::uint64_t> laps;  // By loop: the iterations begun since it was entered.
  symbolic::Trail<std::pair<PointId, std::vector<std::uint64_t>>>
      callers_laps;  // With the point of each call.
  bool is_cut = false;
  bool is_unsure = false;  // A case was dropped as undecided.
};

class BundleRunner {
 public:
  // The executor and the layout must outlive it.
  BundleRunner(const symbolic::Executor& executor, const symbolic::Layout& layout,
               const symbolic::Bounds& bounds)
      : executor_(executor), layout_(layout), bounds_(bounds) {}

  Bundle start() const;

  struct Results {
    std::array<Bundle, 2> next;  // To Point::next and to Point::otherwise. Either may have no case.
    std::vector<Path> faulted;
    bool is_unsure = false;
    bool omits_heaps = false;
  };
  Results step(Bundle bundle) const;  // Runs one command, which does not end the run, for all the cases.

  Bundle retrace(const Route& route) const;  // The bundle that had this route.

 private:
  std::vector<Path> run_command(std::vector<Path> cases, Results& results) const;
  void count_laps(Bundle& bundle, PointId from, PointId to) const;

  const symbolic::Executor& executor_;
  const symbolic::Layout& layout_;
  symbolic::Bounds bounds_;
};

}  // namespace wp::testgen
