#include "render/formula/definition_shape.hpp"

#include <algorithm>
#include <set>

namespace wp::render {
namespace {

std::set<PredId> reached_from(PredId from, const Definitions& definitions) {
  std::set<PredId> seen{from};
  std::vector<PredId> pending{from};
  while (!pending.empty()) {
    const Predicate& predicate = definitions[index(pending.back())];
    pending.pop_back();
    for (const Heap& body : predicate.rules) {
      for (const Atom& atom : body.atoms) {
        if (!atom.is_cell() && seen.insert(atom.predicate()).second) pending.push_back(atom.predicate());
      }
    }
  }
  return seen;
}

bool allocates(const Predicate& predicate, Var parameter) {
  return std::ranges::any_of(predicate.rules, [&](const Heap& body) {
    return std::ranges::any_of(
        body.atoms, [&](const Atom& atom) { return atom.is_cell() && atom.address() == parameter; });
  });
}

}  // namespace

std::optional<std::size_t> root_argument(const Atom& atom, const Definitions& definitions) {
  if (atom.is_cell()) return 0;
  const Predicate& predicate = definitions[index(atom.predicate())];
  std::optional<std::size_t> first_pointer;
  for (std::size_t position = 0; position < predicate.parameters.size(); ++position) {
    if (allocates(predicate, predicate.parameter(position))) return position;
    if (!first_pointer && predicate.parameters[position].sort == Sort::pointer) first_pointer = position;
  }
  return first_pointer;
}

Var root_of(const Atom& atom, const Definitions& definitions) {
  const std::optional<std::size_t> root = root_argument(atom, definitions);
  return root ? atom.args[*root] : kNil;
}

std::optional<std::size_t> end_argument(const Atom& atom, const Definitions& definitions) {
  const std::optional<std::size_t> root = root_argument(atom, definitions);
  if (atom.is_cell() || !root) return std::nullopt;
  const Predicate& predicate = definitions[index(atom.predicate())];
  for (const Heap& body : predicate.rules) {
    for (const auto& [left, right] : body.equalities) {
      if (!body.atoms.empty() || left.kind() != VarKind::parameter || right.kind() != VarKind::parameter)
        continue;
      if (left.index() == *root) return right.index();
      if (right.index() == *root) return left.index();
    }
  }
  return std::nullopt;
}

std::string_view structure_noun(PredId predicate, const Definitions& definitions) {
  const auto recurses = [&](const Atom& atom) {
    return !atom.is_cell() && reached_from(atom.predicate(), definitions).contains(predicate);
  };
  std::ptrdiff_t most_calls = 0;
  for (const PredId member : reached_from(predicate, definitions)) {
    for (const Heap& body : definitions[index(member)].rules) {
      most_calls = std::max(most_calls, std::ranges::count_if(body.atoms, recurses));
    }
  }
  if (most_calls == 0) return "structure";
  if (most_calls > 1) return "tree";
  const auto goes_on = [&](const Heap& body) { return std::ranges::any_of(body.atoms, recurses); };
  return std::ranges::count_if(definitions[index(predicate)].rules, goes_on) > 1 ? "path" : "list";
}

}  // namespace wp::render
