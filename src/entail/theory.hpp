// entail/theory.hpp: what is known of the definitions: the user's, those derived from them, and their
// profiles.
#pragma once

#include "shape/segments.hpp"

namespace wp::entail {

class Theory {
 public:
  // The budget must outlive the theory.
  Theory(Definitions definitions, Budget& budget)
      : budget_(budget), definitions_(std::move(definitions)), vocabulary_(definitions_, budget) {}
  Theory(const Theory&) = delete;
  Theory& operator=(const Theory&) = delete;

  Budget& budget() const { return budget_; }
  shape::Vocabulary& vocabulary() { return vocabulary_; }
  const shape::Vocabulary& vocabulary() const { return vocabulary_; }
  shape::Segments& segments() { return segments_; }
  const shape::Profile& profile(PredId id) const { return vocabulary_.profile(id); }

 private:
  Budget& budget_;
  Definitions definitions_;
  shape::Vocabulary vocabulary_;
  shape::Segments segments_{vocabulary_};
};

}  // namespace wp::entail
