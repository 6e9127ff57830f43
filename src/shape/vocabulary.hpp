// shape/vocabulary.hpp: the user's predicates and those derived from them, each with its profile.
#pragma once

#include <string>

#include "shape/profile.hpp"

namespace wp::shape {

class Vocabulary {
 public:
  // Derived predicates are appended to `definitions`, which must outlive the vocabulary.
  Vocabulary(Definitions& definitions, Budget& budget);

  const Definitions& definitions() const { return definitions_; }
  std::size_t own_count() const { return own_count_; }  // The user's predicates come first.

  const Predicate& predicate(PredId id) const { return definitions_[index(id)]; }  // Until the next define().
  const Profile& profile(PredId id) const { return profiles_[index(id)]; }

  PredId next_id() const { return id_at<PredId>(definitions_.size()); }
  // They may call one another, numbered from next_id() on. A name that is taken gets a number.
  void define(std::vector<Predicate> predicates);

  // A copy that is numbered only as far as it must be to differ from the others.
  Predicate named_beside(PredId derived, const Definitions& others) const;

  // Those that the formula mentions, and those that they call.
  std::vector<PredId> reached_from(const Formula& formula) const;
  // Whether the atom is a cell at this address, or may have one.
  bool may_allocate(const Atom& atom, Var address) const;
  Atom generic_atom(PredId id) const;  // Its arguments are its parameters.

 private:
  Definitions& definitions_;
  Budget& budget_;
  std::vector<std::string> wanted_names_;  // Of the derived predicates.
  std::size_t own_count_;
  std::deque<Profile> profiles_;
};

// Appends a parameter under a name that the predicate does not use yet.
Var add_parameter(Predicate& predicate, const std::string& name, Sort sort);

}  // namespace wp::shape
