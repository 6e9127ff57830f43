// entail/bounds.hpp: facts about a predicate's integers that hold of every instance, such as that a length is
// not negative. Each comes as a lemma, P(a) |- P(a) * facts, proved by induction when first needed.
#pragma once

#include <map>

#include "entail/derivation.hpp"
#include "entail/theory.hpp"

namespace wp::entail {

class Lemmas;

class Bounds {
 public:
  explicit Bounds(Lemmas& lemmas) : lemmas_(lemmas) {}

  std::vector<Fact> of(const Atom& atom);  // In terms of its arguments.
  std::optional<NodeId> lemma(PredId predicate);

 private:
  struct Entry {
    std::vector<Fact> facts;  // Over the parameters.
    std::optional<NodeId> lemma;
    bool is_tried = false;
  };

  void find(PredId predicate);
  bool drop_broken(PredId predicate);
  bool prove(NodeId lemma);

  Lemmas& lemmas_;
  std::map<PredId, Entry> entries_;
};

}  // namespace wp::entail
