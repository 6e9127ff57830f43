// search/execution.hpp: one attempt at a block: run it forward on symbolic heaps until every path has left
// it.
#pragma once

#include <queue>

#include "search/failure.hpp"
#include "search/meetings.hpp"
#include "support/tuning.hpp"

namespace wp::search {

struct Execution {
  Nodes exits;                     // Open goals at the start of the next block, or at the Exit.
  std::optional<Failure> failure;  // With no_descent, all else is proved, and the exits are complete.
  Forgotten forgotten;
};

class Attempt {
 public:
  // The entries are goals at the start of the range. The first two must outlive the attempt.
  Attempt(Workspace& workspace, const Routine& routine, FlowGraph::Range range, Nodes entries,
          Precisions precisions);
  Attempt(const Attempt&) = delete;
  Attempt& operator=(const Attempt&) = delete;

  const Precisions& precisions() const { return precisions_; }
  // Takes a turn that is doubled so many times, and justifies the entries by what it has found so far.
  Execution run(int turns);
  bool is_over() const { return is_over_; }

 private:
  // An open goal.
  struct Path {
    NodeId node{};
    PointId point{};
    const State* source = nullptr;  // Whose tree it is in.
    FlowGraph::Rank rank = 0;
    bool has_arrived = false;    // It is, or comes from, a state at this point.
    bool is_entry = true;        // It did not come by a jump back.
    bool has_new_facts = false;  // A test or an unfolding may have settled the case of some predicate.
    int steps = 0;               // Taken at this point.
    std::size_t tidy_size = 0;   // Atoms after the heap was last summed up.

    bool is_restated = false;  // As the assertion at this point.

    // It may have atoms that no stated lemma has seen, and can afford the step.
    bool is_ripe_for_lemmas() const {
      return (has_new_facts || has_arrived) && steps < tuning::search::kMostStepsAtMeeting / 2;
    }
    bool is_abandoned() const { return source != nullptr && source->is_retired; }
    // The lowest rank goes first, so that a loop settles, and all paths meet, before anything goes on.
    bool operator<(const Path& other) const {
      return std::tuple(rank, has_arrived, node) > std::tuple(other.rank, other.has_arrived, other.node);
    }
  };

  NodeId with_counts(NodeId node);
  NodeId with_bounds(NodeId node);
  void advance(const Path& path);
  bool take(const std::optional<entail::Step>& step, const Path& path);
  void meet(const Path& path);
  void run_command(const Path& path);
  std::optional<entail::Step> step_to_cell(Var address, const Path& path);
  bool follows_guidance(const Path& path);
  bool follow_assertion(const Path& path);
  void run_call(const Path& path);
  void go_on(const Path& path, NodeId node, bool has_new_facts);
  bool entails(const Path& path, const Formula& formula, Obstacle::Kind otherwise, Nodes& premises);
  void tidy(kernel::Premise& premise, const Path& path);
  void finish(const Path& path);
  void give_up(const Path& path, Obstacle::Kind kind);
  void conclude();

  Workspace& workspace_;
  entail::Derivation& derivation_;
  const Program& program_;
  const Routine& routine_;
  FlowGraph::Range range_;
  Nodes entries_;
  Nodes starts_;  // Its own copies of the entries, so that other attempts can take turns with it.
  Precisions precisions_;
  Sites sites_;
  Meetings meetings_;
  std::priority_queue<Path> paths_;
  std::vector<Path> leaving_;
  std::map<const Formula*, kernel::ConclusionId> conclusions_;
  std::vector<std::pair<Path, Failure>> stalls_;  // Of callees.
  std::uint64_t end_of_turn_ = 0;
  std::uint64_t first_turn_ = 0;
  bool is_first_turn_ = true;
  Path last_loop_;  // The newest state at a loop's head.
  Execution result_;
  bool is_over_ = false;
};

}  // namespace wp::search
