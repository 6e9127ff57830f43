#include "shape/vocabulary.hpp"

#include <algorithm>

namespace wp::shape {
namespace {

template <typename Named>
std::string unused_name(const std::string& wanted, const std::vector<Named>& taken) {
  std::string name = wanted;
  for (int number = 2; std::ranges::find(taken, name, &Named::name) != taken.end(); ++number) {
    name = wanted + std::to_string(number);
  }
  return name;
}

}  // namespace

Vocabulary::Vocabulary(Definitions& definitions, Budget& budget)
    : definitions_(definitions), budget_(budget), own_count_(definitions.size()) {
  extend_profiles(profiles_, definitions_, budget_);
}

void Vocabulary::define(std::vector<Predicate> predicates) {
  for (Predicate& predicate : predicates) {
    wanted_names_.push_back(predicate.name);
    predicate.name = unused_name(predicate.name, definitions_);
    definitions_.push_back(std::move(predicate));
  }
  extend_profiles(profiles_, definitions_, budget_);
}

Predicate Vocabulary::named_beside(PredId derived, const Definitions& others) const {
  Predicate copy = predicate(derived);
  copy.name = unused_name(wanted_names_[index(derived) - own_count_], others);
  return copy;
}

std::vector<PredId> Vocabulary::reached_from(const Formula& formula) const {
  std::vector<PredId> found;
  for (std::size_t next = 0; next <= found.size(); ++next) {
    for (const Heap& heap : next == 0 ? formula : predicate(found[next - 1]).rules) {
      for (const Atom& atom : heap.atoms) {
        if (!atom.is_cell() && std::ranges::count(found, atom.predicate()) == 0)
          found.push_back(atom.predicate());
      }
    }
  }
  return found;
}

bool Vocabulary::may_allocate(const Atom& atom, Var address) const {
  if (atom.is_cell()) return atom.address() == address;
  for (std::size_t i = 0; i < atom.args.size(); ++i) {
    if (atom.args[i] == address && profile(atom.predicate()).may_allocate.has(i)) return true;
  }
  return false;
}

Atom Vocabulary::generic_atom(PredId id) const {
  Atom atom{id, {}};
  for (std::size_t i = 0; i < predicate(id).parameters.size(); ++i)
    atom.args.push_back(predicate(id).parameter(i));
  return atom;
}

Var add_parameter(Predicate& predicate, const std::string& name, Sort sort) {
  predicate.parameters.push_back({unused_name(name, predicate.parameters), sort});
  return predicate.parameter(predicate.parameters.size() - 1);
}

}  // namespace wp::shape
