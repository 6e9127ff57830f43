// search/blocks.hpp: the program as a sequence of blocks, each proved on what it touches, and proved only
// once.
//
// The sequence is halved again and again, and each half sets aside the frame that it does not touch. So n
// independent blocks cost n log n. When a precision changes, the blocks before it keep their proofs.
#pragma once

#include <deque>
#include <list>

#include "search/execution.hpp"
#include "search/framing.hpp"

namespace wp::search {

// A site on the way to a failure.
struct Suspect {
  PointId site{};
  Details forgotten;
  bool has_settled = false;
  std::vector<Fact> tests;  // Of a loop: those on which it branches, and that speak of its state at the head.
  std::vector<Fact> guards;    // Those that may end it.
  std::vector<Var> constants;  // The integers that it leaves alone.
};

struct Setback {
  Failure failure;
  std::size_t block = 0;
  const Family* family = nullptr;
  std::vector<Suspect> suspects;  // The nearest first.
  bool has_bounded_loop = false;  // Both are of the whole program.
  bool has_tested_keys = false;
};

class Blocks {
 public:
  // The starts are open goals at the routine's entry.
  Blocks(Workspace& workspace, Routine routine, Nodes starts);
  Blocks(const Blocks&) = delete;
  Blocks& operator=(const Blocks&) = delete;

  // Nothing means that the proof is complete. A cycle without descent is a setback at once only if
  // `is_safe`; otherwise the run goes on, so that the proof then shows safety.
  std::optional<Setback> run(const Precisions& precisions, int turns, bool is_safe);
  // The same, but it returns the goals at the exit, still open, unless it fails before.
  std::optional<Nodes> run_to_exit(const Precisions& precisions, int turns, bool is_safe);
  void forget();  // The next run starts afresh.

  std::optional<Setback> setback() const;  // Of the last run.
  Details forgotten() const;
  Setback blame(Failure failure) const;  // For a point that the last run has reached.

 private:
  struct Block {
    FlowGraph::Range range;
    Nodes entries;
    Precisions precisions;  // Of its own sites.
    std::optional<Execution> execution;
    std::list<Attempt> unfinished;  // From the same entries.
    int turns_needed = 0;  // With these precisions, so that a trial for another block does not cut it short.
  };
  // The blocks from `first` up to `last`.
  struct Region {
    std::size_t first = 0, last = 0;
    Touched touched;
    Region* front = nullptr;
    Region* back = nullptr;
    Nodes entries;
    std::optional<Framing> framing;
    std::optional<Nodes> exits;
  };

  Region& divide(std::size_t first, std::size_t last);
  PointId start_of(std::size_t block) const;
  void adopt(const Precisions& precisions);
  std::optional<Nodes> prove(Region& region, const Nodes& entries);
  std::optional<Nodes> prove_halves(Region& region, const Nodes& entries);
  std::optional<Nodes> prove_block(std::size_t position, const Nodes& entries);
  std::size_t block_of(PointId point) const;

  Workspace& workspace_;
  Routine routine_;
  Nodes start_;
  std::deque<Block> blocks_;  // The last is the exit.
  std::deque<Region> regions_;
  std::optional<std::size_t> stalled_;
  std::optional<std::size_t> failed_;
  int turns_ = 0;
  bool is_safe_ = false;
};

}  // namespace wp::search
