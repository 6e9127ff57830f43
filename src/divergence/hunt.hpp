// divergence/hunt.hpp: watches paths come back to loop heads, and turns them into endless runs.
//
// A lap that unfolds a predicate uses up some of the input, so only laps that unfold nothing count. States
// are compared by what bears on the course of a run. If the rest does not repeat, a set of states must cover
// it.
#pragma once

#include <cstdint>
#include <deque>
#include <optional>
#include <unordered_map>
#include <vector>

#include "divergence/from_start.hpp"
#include "symbolic/executor.hpp"
#include "symbolic/fingerprint.hpp"
#include "symbolic/layout.hpp"
#include "symbolic/relevance.hpp"

namespace wp::divergence {

using linear::WideForm;
using symbolic::Executor;
using symbolic::Fingerprint;
using symbolic::Path;

enum class VisitId : std::uint32_t {};
inline constexpr VisitId kNoVisit{UINT32_MAX};

class DivergenceHunt {
 public:
  DivergenceHunt(const Executor& executor, const symbolic::Relevance& relevance,
                 const symbolic::Layout& layout);  // All must outlive it.

  // The path stands at this head of the layout, and `previous` was its last visit to any. Without `eager`,
  // nothing is tried that needs the solver.
  VisitId note(const Path& path, std::size_t loop, Fingerprint print, VisitId previous, bool eager);

  // Names the state in which the path's present lap began; 0 if that lap does not count.
  std::uint64_t origin(const Path& path, VisitId previous) const;

  // Some laps are kept, to look for a run that never repeats its state.
  bool has_suspects() const { return !suspects_.empty(); }
  // The loops take turns, and those with a favoured head get more of them.
  void examine_a_suspect(const std::vector<bool>& favoured);

  // Another way to guess, for loops that no path reaches. What comes from `end` on is not thought to matter.
  bool has_guesses_from_start() const { return guesses_from_start_ < kGuessesFromTheStart; }
  void guess_from_start(const Path& start, PointId end);

  const std::optional<interpret::Replayed>& found() const { return found_; }
  bool met_impossible_run() const { return met_impossible_run_; }
  std::uint64_t steps_guessing() const { return steps_guessing_; }

 private:
  struct Visit {
    VisitId previous = kNoVisit;  // Only if nothing was unfolded since.
    PointId point{};
    std::uint32_t node = 0;
    std::uint64_t steps = 0, unfoldings = 0, shape = 0, depth = 0;
    std::vector<std::shared_ptr<const WideForm>> numbers;
  };
  struct Suspect {
    Path path;
    std::size_t loop = 0;
    std::uint64_t lap_start = 0;
    std::optional<std::uint64_t> earlier_lap_start;
    bool repeats_course = false;
  };

  std::vector<const Visit*> earlier_visits(const Visit& visit, std::size_t most) const;
  bool leads_to(std::uint32_t from, std::uint32_t to, std::uint64_t effort);
  void close_cycle(const Path& path, std::size_t loop, const Visit& visit, std::uint64_t state);
  void equate_integers(const Path& path, std::size_t loop, const Visit& now, const Visit& before);
  bool try_repetition(Path path, std::size_t loop, std::uint64_t stem);
  void try_orbit(Path path, const Suspect& suspect);

  const Executor& executor_;
  const symbolic::Relevance& relevance_;
  const symbolic::Layout& layout_;
  std::deque<Visit> visits_;
  // The states met at loop heads, and the laps between them. The search follows each state only once, so a
  // cycle of this graph need not lie on any one path.
  std::unordered_map<std::uint64_t, std::uint32_t> nodes_;
  struct Node {
    boost::container::small_vector<std::uint32_t, 2> predecessors;
    bool has_successor = false;
    std::uint32_t mark = 0;
  };
  std::deque<Node> graph_;
  std::uint32_t marks_ = 0;

  std::vector<std::uint64_t> laps_, cycles_, examined_;  // By loop.
  std::size_t guesses_from_start_ = 0;
  std::deque<Suspect> suspects_;
  std::uint64_t steps_guessing_ = 0;
  bool met_impossible_run_ = false;
  std::optional<interpret::Replayed> found_;
};

}  // namespace wp::divergence
