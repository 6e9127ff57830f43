// entail/match.hpp: finding a pattern in a heap, folding atoms by rules and lemmas as needed.
//
// Links, abstraction, hints and entailments all rest on this one backtracking search.
#pragma once

#include <variant>

#include "entail/clause.hpp"

namespace wp::entail {

class Lemmas;

// Side conditions that the heap neither shows nor refutes.
namespace doubt {
struct Distinct {
  Var left, right;
};
struct Outside {
  Var var;
};
}  // namespace doubt
using Doubt = std::variant<doubt::Distinct, doubt::Outside, Fact>;

struct Match {
  kernel::rule::Fold fold;
  Substitution substitution;        // For the pattern's flexible variables.
  std::vector<AtomIndex> consumed;  // For each atom of the pattern, numbered as in the fold.
  Heap instance;                    // The pattern's atoms and disequalities as they were found.
  std::vector<bool> used;           // For each atom of the heap.
  std::size_t used_count = 0;
  std::size_t empty_atoms = 0;  // Made from no atom at all.
  Losses losses;
  std::vector<Doubt> doubts;
  std::optional<Atom> hole;

  bool folds() const { return !fold.steps.empty() || !fold.namings.empty(); }
};

// An ancestor that may serve as a lemma, for a smaller heap than its own.
struct Hypothesis {
  const Clause* clause = nullptr;
  bool by_height = false;  // Whether it is enough that the pivot is one of the `smaller` atoms.
};

struct Request {
  enum class Mode : std::uint8_t {
    strict,
    hopeful,  // Records what it cannot show as doubts.
    open,     // Hopeful, and may leave one atom unmatched and variables unchosen. For conjectures.
    shape,    // Hopeful, by rules alone. Every integer fact becomes a doubt, over unchosen variables.
  };
  Mode mode = Mode::strict;
  bool allow_leftover = false;
  bool allow_pure_leftover = false;
  bool allow_folding = true;
  bool with_relations = false;  // Also by the lemmas of relations.hpp, which cost more to find.

  std::span<const Hypothesis> hypotheses;
  const std::vector<bool>* smaller = nullptr;

  std::optional<AtomIndex> start;              // The first atom to be consumed.
  const std::vector<bool>* blocked = nullptr;  // Atoms that may be consumed only as the start.

  // Without it the first match is taken. With it, the one with the highest score above `floor`.
  std::function<int(const Match&)> score;
  int floor = 0;

  std::vector<Var>* missed_cells = nullptr;  // Receives the addresses at which a cell was wanted in vain.
};

// The heap must be simplified.
std::optional<Match> find_match(const Clause& pattern, const Heap& heap, const Request& request,
                                Lemmas& lemmas);

// The heap after the match's fold: the unused atoms, and then the pattern's.
Heap folded(const Heap& heap, const Match& match);

}  // namespace wp::entail
