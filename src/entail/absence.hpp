// entail/absence.hpp: a value beyond a predicate's bound does not occur in its sequence. Each such lemma, as
// sorted(x, lo, s) * k < lo |- sorted(x, lo, s) * k notin s, is proved by induction when first needed.
#pragma once

#include <map>
#include <span>

#include "entail/derivation.hpp"

namespace wp::entail {

class Lemmas;

struct Restate {  // As what a lemma makes of it.
  AtomIndex atom = 0;
  NodeId lemma{};
  Var value{};  // For a parameter of the lemma that follows the atom's, if it has one.
};

class Absences {
 public:
  explicit Absences(Lemmas& lemmas) : lemmas_(lemmas) {}

  // A step that shows one of these integers to be absent from an atom's sequence, where that is news.
  std::optional<Restate> step(const Heap& heap, std::span<const Var> values);

 private:
  struct Entry {
    Fact condition, absence;  // Over the parameters and one more.
    std::optional<NodeId> lemma;
    bool is_tried = false;
  };

  std::vector<Entry>& entries_of(PredId predicate);
  bool is_inductive(const Entry& entry, PredId predicate) const;
  std::optional<NodeId> lemma(Entry& entry, PredId predicate);

  Lemmas& lemmas_;
  std::map<PredId, std::vector<Entry>> entries_;
};

}  // namespace wp::entail
