// synth/run.hpp: a sketch running on one example, as far as the part of the filling that is known allows.
//
// A run is a path of the symbolic executor whose only symbols are the constants. It waits at a hole that is
// not filled, and wherever its way depends on the constants.
#pragma once

#include <optional>

#include "symbolic/executor.hpp"
#include "synth/choices.hpp"
#include "synth/requirement.hpp"

namespace wp::synth {

// What all the runs for one specification share. The arguments must outlive it.
struct Track {
  Track(const Task& task, const Sites& its_sites, smt::Solver& solver, Budget& budget);

  const Sites& sites;
  symbolic::Executor executor;
  std::optional<Requirement> requirement;
  std::vector<Var> variables;  // All but the temporaries, since a hole may read any of them.
};

class Run {
 public:
  enum class Halt : std::uint8_t {
    passed,
    failed,
    repeats,   // It is in a state that it was in before.
    overlong,  // It has used up its steps, or its numbers have grown too large.
    at_hole,
    at_test,  // The outcome of a test depends on the constants.
    at_end,   // Whether the postcondition holds depends on the constants.
  };

  // The track and the example must outlive the run.
  Run(const Track& track, const Example& example, const interpret::State& initial);

  // `constants` gains a symbol for each new term that is not linear, and no constraint.
  Halt advance(const Filling& filling, Constants& constants);

  struct Way;
  struct Split {
    std::vector<Way> ways;
    bool complete = true;  // The ways cover all the constants with which the run may still pass.
  };
  Split split(const Constants& constants) const;  // At a test or the end.

  const Task& task() const { return track_->executor.task; }
  std::size_t open_laps() const { return open_laps_; }  // Those in which the constants decided a test.
  Halt halt() const { return halt_; }
  std::optional<HoleId> hole() const { return site() ? std::optional(site()->hole) : std::nullopt; }

 private:
  const std::optional<Site>& site() const { return track_->sites[index(path_.point)]; }
  std::optional<Halt> step(const Filling& filling);
  std::optional<Halt> execute(const Point& point);
  bool choose(const Point& point);
  bool repeats(PointId from);
  bool breaks(const Formula& formula) const;
  Halt finish() const;

  const Track* track_;
  symbolic::Path path_;  // Its arithmetic is borrowed while it advances.
  ExampleChoices choices_;
  Halt halt_ = Halt::at_hole;
  bool met_constant_ = false;
  std::uint64_t last_step_;
  std::uint64_t laps_ = 0;
  std::uint64_t last_open_lap_ = 0;
  std::size_t open_laps_ = 0;
  std::optional<std::uint64_t> earlier_state_;
  std::uint64_t earlier_depth_ = 0;  // Of the stack in that state.
};

struct Run::Way {
  Constants constants;
  std::optional<Run> run;  // Empty if it has passed.
};

}  // namespace wp::synth
