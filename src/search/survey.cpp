#include "search/survey.hpp"

#include <algorithm>
#include <deque>

namespace wp::search {

Survey::Survey(const Heap& heap, std::span<const Var> named, const shape::Vocabulary& vocabulary)
    : heap_(heap), named_(named), vocabulary_(vocabulary) {
  for (AtomIndex i = 0; i < heap.atoms.size(); ++i) {
    const Args& args = heap.atoms[i].args;
    for (auto arg = args.begin(); arg != args.end(); ++arg) {
      if (arg->is_nil() || arg->is_integer() || std::find(args.begin(), arg, *arg) != arg) continue;
      mentions_.push_back({*arg, i, vocabulary.may_allocate(heap.atoms[i], *arg)});
    }
  }
  std::sort(mentions_.begin(), mentions_.end(), [](const Mention& one, const Mention& other) {
    return std::pair(one.var, one.atom) < std::pair(other.var, other.atom);
  });
}

bool Survey::is_named(Var var) const { return std::ranges::binary_search(named_, var); }

std::span<const Survey::Mention> Survey::mentions(Var var) const {
  return std::ranges::equal_range(std::span(mentions_.data(), mentions_.size()), var, {}, &Mention::var);
}

std::optional<AtomIndex> Survey::owner(Var var) const {
  for (const Mention& mention : mentions(var)) {
    if (mention.allocates) return mention.atom;
  }
  return std::nullopt;
}

std::vector<AtomIndex> Survey::walk(Order order) const {
  std::vector<AtomIndex> atoms;
  std::vector<bool> seen(heap_.atoms.size());
  for (std::deque<Var> pending(named_.begin(), named_.end()); !pending.empty();) {
    const std::optional<AtomIndex> atom = owner(pending.front());
    pending.pop_front();
    if (!atom || seen[*atom]) continue;
    seen[atoms.emplace_back(*atom)] = true;
    const Args& args = heap_.atoms[*atom].args;
    pending.insert(order == Order::nearest_first ? pending.end() : pending.begin(), args.begin(), args.end());
  }
  return atoms;
}

// An atom that allocates none of its arguments may still say something about them.
std::vector<bool> Survey::reachable(std::span<const Var> stops) const {
  std::vector<bool> reached(heap_.atoms.size());
  boost::container::small_vector<Var, 32> pending(named_.begin(), named_.end());
  while (!pending.empty()) {
    const Var var = pending.back();
    pending.pop_back();
    if (std::ranges::count(stops, var) > 0) continue;
    for (const Mention& mention : mentions(var)) {
      const Atom& atom = heap_.atoms[mention.atom];
      const bool leads = mention.allocates ||
                         (!atom.is_cell() && vocabulary_.profile(atom.predicate()).may_allocate.empty());
      if (!leads || reached[mention.atom]) continue;
      reached[mention.atom] = true;
      pending.insert(pending.end(), atom.args.begin(), atom.args.end());
    }
  }
  return reached;
}

}  // namespace wp::search
