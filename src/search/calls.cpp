#include "search/calls.hpp"

#include <algorithm>
#include <numeric>

#include "search/hints.hpp"
#include "search/summaries.hpp"
#include "support/tuning.hpp"

namespace wp::search {
namespace {

// A precondition in the caller's terms. Its variables that a match may choose are bound.
struct Demand {
  Heap heap;
  Substitution names;  // For the summary's parameters and logical variables.
};

class Caller {
 public:
  Caller(NodeId goal, Site& site, Summaries& summaries, Workspace& workspace)
      : goal_(goal),
        site_(site),
        summaries_(summaries),
        workspace_(workspace),
        derivation_(workspace.derivation),
        heap_(derivation_.heap(goal)),
        point_(kernel::point_of(derivation_.node(goal).goal).value()),
        call_(std::get<command::Call>(workspace.task.program.at(point_).command)),
        callee_(workspace.task.program.at(call_.callee)) {}

  CallResult run(bool allows_cases) {
    if (!heap_.atoms.empty()) site_.forgotten.add({Detail::lengths});
    if (allows_cases && needs_sizes()) {
      if (const std::optional<entail::Step> step = step_into_nonempty(heap_, workspace_.theory)) return *step;
    }
    const Detail detail = callee_.is_recursive ? Detail::recursions : Detail::contracts;
    if (!site_.precision.keeps(detail) && !needs_counts()) {
      if (std::optional<CallResult> result = by_contract(allows_cases)) {
        site_.forgotten.add({detail});
        return std::move(*result);
      }
    }
    if (callee_.is_granted) return as_own({Obstacle::Kind::possible_fault, point_, goal_});
    const bool counts = allows_cases && site_.precision.keeps(Detail::lengths);
    const std::optional<entail::Step> step =
        counts ? step_into_nonempty(heap_, workspace_.theory) : std::nullopt;
    return step ? *step : by_inference();
  }

 private:
  // A recursion may end because of the sizes that a helper's contract speaks of.
  bool needs_sizes() const {
    const Procedure* caller = procedure_at(workspace_.task.program, point_);
    const auto gives_size = [](const Contract& contract) {
      return std::ranges::any_of(contract.postcondition, [](const Heap& heap) {
        return std::ranges::any_of(heap.facts,
                                   [](const Fact& fact) { return applies(Expr::Op::size, fact); });
      });
    };
    return workspace_.task.property == Property::termination && caller != nullptr && caller->is_recursive &&
           caller->circle != callee_.circle && std::ranges::any_of(callee_.contracts, gives_size);
  }

  // A contract would forget them, which matters if a loop or a recursion is still to come.
  bool needs_counts() const {
    const FlowGraph& graph = workspace_.graph;
    const Program& program = workspace_.task.program;
    const Procedure* caller = procedure_at(program, point_);
    const FlowGraph::Range rest{graph.rank(point_),
                                graph.range_from(caller != nullptr ? caller->entry : PointId{}).end};
    return site_.precision.keeps(Detail::lengths) &&
           std::ranges::any_of(graph.points(rest), [&](PointId point) {
             const auto* call = std::get_if<command::Call>(&program.at(point).command);
             return graph.cycle_around(point) != nullptr ||
                    (call != nullptr && program.at(call->callee).is_recursive);
           });
  }

  Demand demand_of(const Summary& summary, NodeId start, const Substitution& given = {}) const {
    Demand demand{.names = given};
    std::vector<Var> open = derivation_.heap(start).variables();
    open.insert(open.end(), summary.parameters.begin(), summary.parameters.end());
    std::uint32_t fresh = 0;
    for (const Var var : open) {
      if (var.kind() != VarKind::program && demand.names.find(var) == nullptr)
        demand.names.set(var, Var(VarKind::bound, fresh++, var.sort()));
    }
    Substitution images = demand.names;
    for (std::size_t i = 0; i < call_.arguments.size(); ++i)
      images.set(callee_.parameters[i], call_.arguments[i]);
    demand.heap = derivation_.heap(start).renamed(std::cref(images));
    return demand;
  }

  std::optional<entail::Match> match_of(const Demand& demand, const entail::Request& request) const {
    return find_match(entail::pattern_of(demand.heap, entail::is_bound), heap_, request, workspace_.lemmas);
  }

  std::optional<CallResult> by_contract(bool allows_cases) {
    const auto atoms_taken = [](const entail::Match& match) {
      return 1 + static_cast<int>(match.used_count);
    };
    Formula missed;
    for (Summary& contract : summaries_.contracts_of(call_.callee)) {
      for (const NodeId start : contract.starts) {
        const Demand demand = demand_of(contract, start);
        const std::optional<entail::Match> match =
            match_of(demand, {.allow_leftover = true, .score = atoms_taken});
        if (match && summaries_.establish(contract)) return apply(contract, start, demand, *match);
        if (contract.status != Summary::Status::failed) missed.push_back(demand.heap);
        if (contract.failure)
          turns_worth_taking_ = std::max(turns_worth_taking_, contract.failure->turns_worth_taking);
      }
    }
    const std::optional<entail::Step> step =
        allows_cases ? step_towards_formula(heap_, missed, workspace_) : std::nullopt;
    return step ? std::optional<CallResult>(*step) : std::nullopt;
  }

  CallResult by_inference() {
    Context context = context_of(goal_, !site_.precision.keeps(Detail::paths), workspace_);
    const Precisions none;
    Sites sites(workspace_, workspace_.graph.range_from(callee_.entry), none, site_.precision);
    sites.learn_from(heap_);
    Site& entry = sites.at(callee_.entry);
    Folder* folder = site_.precision.keeps(Detail::shapes) ? nullptr : &entry.abstraction.folder();
    const Heap exact = context.heap;
    if (callee_.is_recursive || !site_.precision.keeps(Detail::paths) ||
        exact.atoms.size() > tuning::search::kLongHeap) {
      const NodeId scratch = derivation_.add(exact, entry_goal(callee_, context.parameters, workspace_));
      context.heap = derivation_.heap(entry.abstraction.summarised(scratch));
      site_.forgotten.add({Detail::paths});
    }
    // The matcher may not find its way to what the folds made, and then the call starts from the heap as it
    // is.
    for (const Heap& precondition : {context.heap, exact}) {
      Context own = context;
      own.heap = precondition;
      name_integers(own, callee_, site_.precision.keeps(Detail::lengths), workspace_);
      const Summary& summary = summaries_.infer(call_.callee, std::move(own), site_.precision, folder);
      site_.forgotten.add(entry.forgotten);
      site_.forgotten.add(summary.forgotten);
      if (summary.status == Summary::Status::failed) return as_own(summary.failure.value());
      const Demand demand = demand_of(summary, summary.starts.front(), context.cutpoints);
      const auto takes_all = [&](const entail::Match& match) {
        return match.used_count == exact.atoms.size() ? 1 : 0;
      };
      if (const auto match =
              match_of(demand, {.allow_leftover = true, .blocked = &context.is_framed, .score = takes_all}))
        return apply(summary, summary.starts.front(), demand, *match);
    }
    return as_own({Obstacle::Kind::too_many_states, point_, goal_});
  }

  Failure as_own(Failure failure) const {
    failure.origin = failure.origin.value_or(failure.point);
    failure.point = point_;
    failure.site = site_.first;
    failure.turns_worth_taking = std::max(failure.turns_worth_taking, turns_worth_taking_);
    return failure;
  }

  Returned apply(const Summary& summary, NodeId start, const Demand& demand, const entail::Match& match) {
    kernel::rule::Call rule{{summary.goal.postcondition, match.consumed}};
    NodeId node = goal_;
    if (match.folds()) {
      if (!match.fold.steps.empty()) site_.abstraction.note_fold();
      node = derivation_.advance(node, match.fold, folded(heap_, match));
      std::iota(rule.footprint.begin(), rule.footprint.end(),
                static_cast<AtomIndex>(heap_.atoms.size() - match.used_count));
    }
    std::ranges::sort(rule.footprint);
    // A parameter that only the postcondition mentions may have any value.
    std::uint32_t fresh = derivation_.heap(node).next_index(VarKind::logical);
    for (const auto& [var, name] : demand.names.entries()) {
      const Var value = match.substitution(name);
      rule.substitution.set(var,
                            entail::is_bound(value) ? Var(VarKind::logical, fresh++, var.sort()) : value);
    }
    kernel::Inference inference =
        kernel::call(derivation_.heap(node), point_, rule, derivation_.postcondition(rule.postcondition),
                     workspace_.task.program);
    Nodes premises{derivation_.add(derivation_.heap(start), summary.goal)};
    derivation_.justify(premises.front(), kernel::rule::Backlink{}, {start});
    auto after = std::get<kernel::ProgramGoal>(derivation_.node(node).goal);
    after.point = workspace_.task.program.at(point_).next;
    Returned returned{.stall = summary.failure && summary.status != Summary::Status::in_progress
                                   ? std::optional(as_own(*summary.failure))
                                   : std::nullopt};
    for (kernel::Premise& premise : std::span(inference.premises).subspan(1)) {
      premise.heap.partial = premise.heap.partial && !derivation_.tolerates_garbage();
      if (premise.heap.facts.size() > tuning::search::kMostFacts &&
          !linear::System(workspace_.budget, premise.heap.facts).contradictory())
        forget_stale_linear_integers(premise.heap, derivation_.pinned(after), workspace_.budget);
      premises.push_back(derivation_.add_premise(std::move(premise.heap), after));
      if (derivation_.is_open(premises.back())) returned.goals.push_back(premises.back());
    }
    derivation_.justify(node, std::move(rule), std::move(premises));
    return returned;
  }

  NodeId goal_;
  Site& site_;
  Summaries& summaries_;
  Workspace& workspace_;
  entail::Derivation& derivation_;
  const Heap& heap_;
  PointId point_;
  const command::Call& call_;
  const Procedure& callee_;
  int turns_worth_taking_ = 0;  // For a contract whose proof was cut short.
};

}  // namespace

CallResult pass_call(NodeId goal, Site& site, bool allows_cases, Summaries& summaries, Workspace& workspace) {
  return Caller(goal, site, summaries, workspace).run(allows_cases);
}

}  // namespace wp::search
