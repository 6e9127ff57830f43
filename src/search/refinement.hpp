// search/refinement.hpp: which precisions to try next, given where the last ones failed and what they forgot.
//
// A detail is kept only if some site did forget it on the way to a failure, and the nearest sites are
// suspected first. More precision may also keep a loop from settling, so the trials form a tree, which is
// searched cheapest first.
#pragma once

#include <optional>
#include <vector>

#include "search/blocks.hpp"

namespace wp::search {

struct Trial {
  Precisions precisions;
  int turns = 0;                         // How often it has been cut short.
  std::string reason = "forget freely";  // For the log.
};

class Refinement {
 public:
  explicit Refinement(const Program& program) : program_(program), open_(1), tried_(1) {}

  bool has_next() const { return !open_.empty(); }
  const Trial& next();
  // What became of the last trial.
  void learn_from(const Setback& setback, bool is_safe);

 private:
  using Progress = std::pair<bool, std::size_t>;  // Whether safety was proved, and the block that failed.
  struct Candidate {
    Trial trial;
    std::optional<Progress> progress;  // Of the failure that it is to mend.
    int cost = 0;
    std::size_t reach = 0;             // How many of the suspects it may change.
    std::optional<Precisions> before;  // If it keeps one more detail than these.
  };

  void raise(const Candidate& from, const Setback& setback, const Precisions* instead = nullptr);
  void offer_skeletons(const Candidate& from, const Setback& setback);
  void carry_on(const Candidate& from, const Setback& setback);
  void offer_counts(const Candidate& from, const Setback& setback);
  void split_by_tests(const Candidate& from, const Setback& setback);
  void split_by_entries(const Candidate& from, const Setback& setback);
  void split_into_phases(const Candidate& from, const Failure& failure);
  void offer(Candidate candidate, int cost, std::string reason);

  const Program& program_;
  std::vector<Candidate> open_;
  std::vector<Precisions> tried_;
  Candidate current_;
  std::optional<Progress> furthest_;
  const Family* family_ = nullptr;  // Of the failure there.
  std::size_t trials_in_vain_ = 0;
};

}  // namespace wp::search
