#include "kernel/reach.hpp"

#include <utility>

namespace wp::kernel {

Reach::Result Reach::from(const Vars& roots, const Heap& heap) {
  for (;; settle()) {
    Result result = by_hypotheses(roots, heap);
    if (is_settled_) return result;
  }
}

Reach::Result Reach::by_hypotheses(Vars roots, const Heap& heap) {
  Result result{.values = std::move(roots)};
  Vars& values = result.values;
  values.insert(kNil);
  for (std::size_t known = 0; std::exchange(known, values.size()) != values.size();) {
    budget_.spend(1 + heap.atoms.size() / 4);
    result.covers = !heap.partial;
    for (const auto& [left, right] : heap.equalities) {
      if (values.contains(left) || values.contains(right)) values.insert({left, right});
    }
    for (const Atom& atom : heap.atoms) {
      if (atom.is_cell()) {
        if (values.contains(atom.address())) values.insert(atom.args.begin(), atom.args.end());
        result.covers = result.covers && values.contains(atom.address());
        continue;
      }
      Vars given;
      for (std::size_t at = 0; at < atom.args.size(); ++at) {
        if (!atom.args[at].is_integer() && values.contains(atom.args[at]))
          given.insert(definitions_[index(atom.predicate())].parameter(at));
      }
      const Result& inner = hypothesis(atom.predicate(), given);
      for (const Var parameter : inner.values) values.insert(atom.args[parameter.index()]);
      result.covers = result.covers && inner.covers;
    }
  }
  return result;
}

// A new one claims everything.
const Reach::Result& Reach::hypothesis(PredId predicate, const Vars& parameters) {
  const auto [entry, is_new] = hypotheses_.try_emplace({predicate, parameters});
  const Predicate& definition = definitions_[index(predicate)];
  for (std::size_t at = 0; is_new && at < definition.parameters.size(); ++at)
    entry->second.values.insert(definition.parameter(at));
  is_settled_ = is_settled_ && !is_new;
  return entry->second;
}

void Reach::settle() {
  while (!std::exchange(is_settled_, true)) {
    for (auto& [call, claimed] : hypotheses_) {
      for (const Heap& rule : definitions_[index(call.first)].rules) {
        const Result shown = by_hypotheses(call.second, rule);
        const Result before = claimed;
        claimed.covers = claimed.covers && shown.covers;
        std::erase_if(claimed.values, [&](Var var) { return !shown.values.contains(var); });
        is_settled_ = is_settled_ && claimed == before;
      }
    }
  }
}

}  // namespace wp::kernel
