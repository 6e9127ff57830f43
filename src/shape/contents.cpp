#include "shape/contents.hpp"

#include <algorithm>

namespace wp::shape {

std::optional<Surroundings> surroundings_in(const Heap& step, Var whole, Var part) {
  std::vector<Var> mentioned;
  for (const Fact& fact : step.facts) fact.collect_variables(mentioned);
  if (std::ranges::count(mentioned, whole) != 1 || std::ranges::count(mentioned, part) != 1)
    return std::nullopt;
  for (std::size_t at = 0; at < step.facts.size(); ++at) {
    const Fact& fact = step.facts[at];
    const bool is_left = fact.left == Expr::variable(whole);
    if (!fact.equates_sequences() || (!is_left && fact.right != Expr::variable(whole))) continue;
    const Word word = word_of(is_left ? fact.right : fact.left);
    const auto place = std::ranges::find(word, Letter{Expr::variable(part)});
    if (place != word.end()) return Surroundings{at, {word.begin(), place}, {place + 1, word.end()}};
  }
  return std::nullopt;
}

Carried carried_by_segment(const Profile& profile, Var parameter) {
  if (!parameter.is_sequence() || profile.family.size() != 1) return Carried::nothing;
  Carried carried = Carried::prefix;
  for (const Heap& rule : profile.rules) {
    const auto uses = [&](Var var) {
      std::ptrdiff_t count = 0;
      for (const Atom& atom : rule.atoms) count += std::ranges::count(atom.args, var);
      return count;
    };
    for (const Atom& call : rule.atoms) {
      if (!profile.is_relative(call)) continue;
      const Var part = call.args[parameter.index()];
      const std::optional<Surroundings> around = surroundings_in(rule, parameter, part);
      if (!around || part.kind() != VarKind::bound || uses(part) != 1 || uses(parameter) != 0)
        return Carried::nothing;
      if (!around->after.empty()) carried = Carried::prefix_and_suffix;
    }
  }
  return carried;
}

}  // namespace wp::shape
