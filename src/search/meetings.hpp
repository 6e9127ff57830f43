// search/meetings.hpp: what becomes of a goal at a loop's head, or where branches rejoin.
#pragma once

#include "entail/cases.hpp"
#include "search/prover.hpp"
#include "search/states.hpp"

namespace wp::search {

// Facts by which the states at a loop's head are kept apart, so that each phase has cycles of its own.
using Phases = std::map<PointId, std::vector<Fact>>;

namespace meeting {
struct Linked {};
struct Passes {};  // The goal runs the command as if no paths met here.
struct NewState {
  const State* state = nullptr;
};
struct ComesAgain {  // The goal had garbage, and what is left of it arrives anew.
  NodeId node{};
};
struct Fails {
  Obstacle::Kind kind = Obstacle::Kind::too_many_states;
  NodeId node{};
};
}  // namespace meeting
// A step is a case analysis, whose cases arrive anew.
using Meeting = std::variant<meeting::Linked, meeting::Passes, meeting::NewState, meeting::ComesAgain,
                             meeting::Fails, entail::Step>;

class Meetings {
 public:
  Meetings(Workspace& workspace, Abstraction& abstraction, const Strategy& strategy, Phases phases);

  Meeting meet(Arrival arrival, bool allows_cases);
  void finish() { states_.shorten_links(); }
  bool has_forgotten() const { return has_forgotten_; }

 private:
  std::optional<Fact> find_phase(Arrival& arrival) const;
  bool is_leaving(const Heap& heap, const Loop& loop) const;
  bool has_room(const Arrival& arrival, std::size_t most_states);
  Meeting infer(Arrival arrival, bool is_loop);
  Meeting follow_hint(const Arrival& arrival, const Loop& loop, bool allows_cases);

  Workspace& workspace_;
  entail::Derivation& derivation_;
  Abstraction& abstraction_;
  const Strategy& strategy_;
  Phases phases_;
  States states_;
  std::map<PointId, std::size_t> entry_atoms_;  // The most that a goal had on coming forward to the point.
  bool has_forgotten_ = false;
};

}  // namespace wp::search
