#include "search/offered_measures.hpp"

#include <algorithm>

#include "kernel/knowledge.hpp"
#include "kernel/slopes.hpp"
#include "search/cell_ranking.hpp"

namespace wp::search {

PointId OfferedRanker::point_of(std::size_t companion) const {
  return kernel::point_of(proof_.at(component_.companions[companion]).goal).value_or(PointId{});
}

// Those of the contract whose logical variables the state has, or else the procedure's own.
const std::vector<OfferedMeasure>* OfferedRanker::measures_of_procedure(std::size_t companion) const {
  const Procedure* procedure = procedure_at(workspace_.task.program, point_of(companion));
  if (procedure == nullptr || procedure->measures.empty()) return nullptr;
  const std::vector<Var> known = proof_.at(component_.companions[companion]).heap.variables();
  const auto is_known = [&](const OfferedMeasure& measure) {
    return std::ranges::all_of(measure.variables(), [&](Var var) {
      return var.kind() != VarKind::parameter || std::ranges::binary_search(known, var);
    });
  };
  for (const Contract& contract : procedure->contracts) {
    if (std::ranges::all_of(contract.measures, is_known)) return &contract.measures;
  }
  return &procedure->measures;
}

// A recursion's measures come first, and then each loop's, from the outside in.
std::vector<OfferedRanker::Offer> OfferedRanker::offers() const {
  const Program& program = workspace_.task.program;
  const std::size_t count = component_.companions.size();
  std::set<PointId> points;
  bool recurses = false;
  for (std::size_t i = 0; i < count; ++i) {
    const Procedure* procedure = procedure_at(program, point_of(i));
    recurses = recurses || (procedure != nullptr && procedure->entry == point_of(i));
    points.insert(point_of(i));
  }
  std::vector<Offer> all;
  for (std::size_t place = 0; recurses; ++place) {
    Offer offer;
    for (std::size_t i = 0; i < count; ++i) {
      const std::vector<OfferedMeasure>* measures = measures_of_procedure(i);
      if (measures != nullptr && place < measures->size()) offer.push_back(&(*measures)[place]);
    }
    if (offer.size() < count) break;
    all.push_back(std::move(offer));
  }
  for (const PointId point : points) {
    const Loop* loop = loop_at(program, point);
    if (loop == nullptr) continue;
    for (const OfferedMeasure& measure : loop->measures) all.emplace_back(count, &measure);
  }
  return all;
}

std::optional<Ranking> OfferedRanker::run() {
  for (const Offer& offer : offers()) {
    Outcome outcome = offer.front()->cells_at ? by_cells(offer) : by_value(offer);
    if (auto* ranking = std::get_if<Ranking>(&outcome)) return std::move(*ranking);
    useless_.push_back({std::get<Reason>(outcome), offer.front()->span});
  }
  return std::nullopt;
}

OfferedRanker::Outcome OfferedRanker::by_cells(const Offer& offer) const {
  std::vector<CompanionAtom> atoms;
  for (std::uint32_t i = 0; i < offer.size(); ++i) {
    const Heap& heap = proof_.at(component_.companions[i]).heap;
    const kernel::Knowledge known(heap);
    const auto is_root = [&](Var arg) { return known.equal(arg, offer[i]->cells_at.value_or(kNil)); };
    // Of several predicates that mention the pointer, the one that has it earliest starts there.
    std::optional<std::pair<std::ptrdiff_t, kernel::AtomIndex>> best;
    for (kernel::AtomIndex k = 0; k < heap.atoms.size(); ++k) {
      const Args& args = heap.atoms[k].args;
      const std::pair place(std::ranges::find_if(args, is_root) - args.begin(), k);
      if (!heap.atoms[k].is_cell() && place.first < std::ssize(args))
        best = std::min(place, best.value_or(place));
    }
    if (best) atoms.emplace_back(i, best->second);
  }
  if (atoms.empty()) return Reason::no_predicate;
  std::optional<Ranking> ranking = rank_by_cells_of(atoms, proof_, component_, workspace_.budget);
  return ranking ? Outcome(std::move(*ranking)) : Reason::may_stay;
}

// The largest of the cases that the state allows. That is the measure itself if it has no `min`.
kernel::measure::Value OfferedRanker::value_at(std::size_t companion, const OfferedMeasure& measure) {
  const linear::System known(workspace_.budget, proof_.at(component_.companions[companion]).heap.facts);
  std::vector<Expr> terms;
  for (const OfferedMeasure::Case& each : measure.cases) {
    if (std::ranges::any_of(each.guard, [&](const Fact& fact) { return known.implies(fact.negated()); }))
      continue;
    terms.push_back(each.term);
    for (const Fact& fact : each.guard) {
      if (!known.implies(fact) && std::ranges::count(open_cases_, fact) == 0 &&
          std::ranges::count(open_cases_, fact.negated()) == 0)
        open_cases_.push_back(fact);
    }
  }
  if (terms.empty()) return {};
  return {terms.front(), {terms.begin() + 1, terms.end()}};
}

OfferedRanker::Outcome OfferedRanker::by_value(const Offer& offer) {
  Values values;
  for (std::size_t i = 0; i < offer.size(); ++i) {
    if (offer[i]->cases.empty()) return Reason::has_no_value;
    values.push_back(value_at(i, *offer[i]));
  }
  Outcome outcome = judge(values);
  const auto* ranking = std::get_if<Ranking>(&outcome);
  if (ranking != nullptr && ranking->rest.empty()) return outcome;
  // A round may start at 0, where the kernel's measure has nothing left to lose.
  for (kernel::measure::Value& value : values) {
    value.term = value.term + Expr::literal(1);
    for (Expr& rival : value.rivals) rival = rival + Expr::literal(1);
  }
  Outcome raised = judge(values);
  const auto* other = std::get_if<Ranking>(&raised);
  if (other != nullptr && (ranking == nullptr || edge_count(other->rest) < edge_count(ranking->rest)))
    return raised;
  if (ranking == nullptr && std::get<Reason>(outcome) == Reason::may_stay && falls_somewhere(values))
    return Reason::may_be_negative;
  return outcome;
}

OfferedRanker::Outcome OfferedRanker::judge(const Values& values) const {
  std::vector<bool> descends;
  for (const Component::Edge& edge : component_.edges) {
    const std::optional<bool> falls =
        compare_values(proof_, *edge.route, values[edge.source], values[edge.target], workspace_.solver);
    if (!falls) return Reason::may_grow;
    descends.push_back(*falls);
  }
  Ranking ranking{{values.begin(), values.end()}, component_.without(descends)};
  if (edge_count(ranking.rest) == component_.edges.size()) return Reason::may_stay;
  return ranking;
}

bool OfferedRanker::falls_somewhere(const Values& values) const {
  return std::ranges::any_of(component_.edges, [&](const Component::Edge& edge) {
    const Expr& before = values[edge.source].term;
    const Expr& after = values[edge.target].term;
    std::vector<Var> vars;
    (before + after).collect_variables(vars);
    const kernel::IntegerRelation relation = integer_relation(proof_, *edge.route, vars, vars);
    const Fact falls{after.renamed(std::cref(relation.after)), Relation::less,
                     before.renamed(std::cref(relation.before))};
    return workspace_.solver.implies(relation.facts, {&falls, 1});
  });
}

}  // namespace wp::search
