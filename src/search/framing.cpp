#include "search/framing.hpp"

#include <algorithm>

namespace wp::search {
namespace {

// The heap with all but the named variables bound, and their values.
std::pair<Heap, Substitution> closed_over(const Heap& heap, std::span<const Var> named) {
  Substitution bound;
  Substitution witnesses;
  for (const Var var : heap.variables()) {
    if (std::ranges::binary_search(named, var)) continue;
    bound.set(var, Var(VarKind::bound, static_cast<std::uint32_t>(bound.entries().size()), var.sort()));
    witnesses.set(bound(var), var);
  }
  return {heap.renamed(std::cref(bound)), std::move(witnesses)};
}

// From the disjunct as it is opened at one index, to the same opened at another.
Substitution shift(const Heap& disjunct, std::uint32_t from, std::uint32_t to) {
  Substitution result;
  for (const Var var : disjunct.variables()) {
    if (var.kind() == VarKind::bound)
      result.set(Var(VarKind::logical, from + var.index(), var.sort()),
                 Var(VarKind::logical, to + var.index(), var.sort()));
  }
  return result;
}

}  // namespace

Formula close_as_formula(const Nodes& exits, entail::Derivation& derivation) {
  Formula formula;
  std::vector<kernel::rule::Identity> rules;
  for (const NodeId exit : exits) {
    const bool asks_nothing = derivation.is_final(derivation.node(exit).goal);
    auto [disjunct, witnesses] =
        closed_over(asks_nothing ? Heap() : derivation.heap(exit), derivation.pinned(exit));
    disjunct.partial = disjunct.partial || asks_nothing || derivation.tolerates_garbage();
    const auto place = static_cast<std::uint32_t>(std::ranges::find(formula, disjunct) - formula.begin());
    if (place == formula.size()) formula.push_back(std::move(disjunct));
    rules.push_back({place, std::move(witnesses)});
  }
  const kernel::ConclusionId conclusion = derivation.add_conclusion(formula);
  for (std::size_t i = 0; i < exits.size(); ++i) {
    const NodeId entailment = derivation.add(derivation.heap(exits[i]), conclusion);
    derivation.justify(entailment, std::move(rules[i]), {});
    derivation.justify(exits[i], kernel::rule::Execute{}, {entailment});
  }
  return formula;
}

std::optional<Framing> Framing::of(const Nodes& entries, const Touched& touched, PointId end,
                                   std::size_t least, Workspace& workspace) {
  entail::Derivation& derivation = workspace.derivation;
  std::vector<const Heap*> heaps;
  for (const NodeId entry : entries) heaps.push_back(&derivation.heap(entry));
  const auto is_small = [&](const Heap& heap) { return heap.atoms.size() + heap.facts.size() < least; };
  // The region would forget that the freed cell was none of the frame's.
  if (touched.leaves_dangling || touched.looks_anywhere || is_small(*heaps.front())) return std::nullopt;
  workspace.budget.spend(heaps.size() * (1 + heaps.front()->atoms.size() + heaps.front()->facts.size()));
  std::vector<Split> splits = split_off_frame(heaps, touched.variables, derivation.pinned(entries.front()));
  if (is_small(splits.front().frame)) return std::nullopt;

  std::vector<Var> variables = touched.variables;
  Framing framing;
  framing.frame_ = std::move(splits.front().frame);
  for (const Split& split : splits) {
    std::ranges::copy_if(split.inside.variables(), std::back_inserter(variables),
                         [](Var var) { return !entail::is_logical(var); });
    framing.frame_.partial = framing.frame_.partial || split.frame.partial;
  }
  sort_unique(variables);
  kernel::Postcondition outlets{{end, Formula()}};
  const PointId exit = exit_of(workspace.task.program, end);
  if (touched.returns && end != exit) outlets.push_back({exit, Formula()});
  auto goal = std::get<kernel::ProgramGoal>(derivation.node(entries.front()).goal);
  goal.postcondition = derivation.add_postcondition(std::move(outlets), std::move(variables));
  framing.entries_ = entries;
  for (Split& split : splits) {
    framing.inner_entries_.push_back(derivation.add(std::move(split.inside), goal));
    framing.rules_.push_back({goal.postcondition, std::move(split.footprint)});
  }
  return framing;
}

Nodes Framing::close(const Nodes& inner_exits, entail::Derivation& derivation) const {
  const auto first_fresh = [&](NodeId entry) { return derivation.heap(entry).next_index(VarKind::logical); };
  const std::uint32_t fresh = first_fresh(entries_.front());
  auto goal = std::get<kernel::ProgramGoal>(derivation.node(entries_.front()).goal);
  std::vector<Nodes> premises;
  for (const NodeId inner : inner_entries_) premises.push_back({inner});
  Nodes exits;
  for (kernel::Outlet& outlet : derivation.postcondition(rules_.front().postcondition)) {
    Nodes arrivals;
    std::ranges::copy_if(inner_exits, std::back_inserter(arrivals), [&](NodeId exit) {
      return kernel::point_of(derivation.node(exit).goal) == outlet.point;
    });
    goal.point = outlet.point;
    for (const Heap& disjunct : outlet.formula.emplace(close_as_formula(arrivals, derivation))) {
      const auto beside_frame = [&](std::uint32_t first) {
        Heap heap = frame_;
        heap.conjoin(opened(disjunct, first));
        heap.partial = heap.partial && !derivation.tolerates_garbage();
        return derivation.add(std::move(heap), goal);
      };
      exits.push_back(beside_frame(fresh));
      for (std::size_t i = 0; i < entries_.size(); ++i) {
        const std::uint32_t own = first_fresh(entries_[i]);
        const NodeId premise =
            premises[i].emplace_back(entries_.size() == 1 ? exits.back() : beside_frame(own));
        if (premise != exits.back())
          derivation.justify(premise, kernel::rule::Backlink{shift(disjunct, fresh, own)}, {exits.back()});
      }
    }
  }
  for (std::size_t i = 0; i < entries_.size(); ++i)
    derivation.justify(entries_[i], rules_[i], std::move(premises[i]));
  return exits;
}

}  // namespace wp::search
