#include "search/prover.hpp"

#include <algorithm>

#include "search/extraction.hpp"
#include "search/refinement.hpp"
#include "search/summaries.hpp"

namespace wp::search {

class Prover::Search {
 public:
  using Kind = Obstacle::Kind;

  Search(const Task& task, const Task& claim, smt::Solver& solver, Budget& budget, const Log& log)
      : workspace(task, claim, solver, budget, log) {
    Formula hints;
    for (const Loop& loop : task.program.loops)
      std::ranges::copy(loop.invariant.value_or(Formula()), std::back_inserter(hints));
    for (const Point& point : task.program.points) {
      if (const auto* check = std::get_if<command::Check>(&point.command))
        std::ranges::copy(check->formula, std::back_inserter(hints));
    }
    for (const StatedLemma& lemma : task.lemmas) {
      std::ranges::copy(lemma.premise, std::back_inserter(hints));
      std::ranges::copy(lemma.conclusion, std::back_inserter(hints));
    }
    if (task.specification.lemma) {
      std::ranges::copy(task.specification.precondition, std::back_inserter(hints));
      std::ranges::copy(task.specification.postcondition.value_or(Formula()), std::back_inserter(hints));
    }
    // A hint that was pasted from an explanation brings its derived predicates along.
    for (const PredId predicate : workspace.theory.vocabulary().reached_from(hints))
      workspace.theory.segments().recognise(predicate);
    for (const StatedLemma& lemma : task.lemmas) {
      if (!workspace.lemmas.stated().add(lemma))
        unproved_.push_back({UselessHint::Reason::unproved_lemma, lemma.span});
    }
  }

  std::optional<kernel::Theorem> attempt() {
    const Trial& trial = refinement.next();
    if (workspace.log) workspace.log("attempt: " + trial.reason);
    summaries_.start_turn(trial.turns);
    const std::optional<Setback> setback = blocks_.run(trial.precisions, trial.turns, safety.has_value());
    if (!setback) {
      std::optional<kernel::Theorem> theorem = certify(workspace.task.property);
      if (!theorem)
        refinement.learn_from(blocks_.blame({Kind::arithmetic, exit_of(workspace.task.program)}),
                              safety.has_value());
      return theorem;
    }
    const Failure& failure = setback->failure;
    if (failure.kind == Kind::no_descent && !safety) safety = certify(Property::safety);
    if (failure.kind != Kind::no_descent || safety) note(failure);
    refinement.learn_from(*setback, failure.kind == Kind::no_descent && safety);
    return std::nullopt;
  }

  Workspace workspace;
  Refinement refinement{workspace.task.program};
  std::optional<Obstacle> obstacle;
  std::optional<kernel::Theorem> safety;
  std::uint64_t steps = 0;  // Of its attempts.

 private:
  // A cycle without descent comes with a proof of safety. Otherwise the attempt that got furthest tells most.
  bool tells_more(Kind kind, PointId point) const {
    const auto weight = [](Kind of, PointId at) {
      return std::tuple(of == Kind::no_descent, of != Kind::too_many_states, at);
    };
    return !obstacle || weight(kind, point) > weight(obstacle->kind, obstacle->point);
  }

  void note(const Failure& failure) {
    const PointId point = failure.origin.value_or(failure.point);
    if (!tells_more(failure.kind, point)) return;
    Extract partial = extract(workspace, {root_});
    if (!partial.places.contains(failure.node))
      partial = extract(workspace, {failure.node}, Extent::statement);
    Nodes cycle;
    for (const NodeId node : failure.stall.cycle) {
      if (partial.places.contains(node)) cycle.push_back(partial.places.at(node));
    }
    cycle.erase(std::unique(cycle.begin(), cycle.end()), cycle.end());
    if (cycle.size() > 1 && cycle.back() == cycle.front()) cycle.pop_back();
    obstacle = {failure.kind,     point,        std::move(partial.proof),   partial.places.at(failure.node),
                std::move(cycle), std::nullopt, failure.stall.useless_hints};
    std::ranges::copy(unproved_, std::back_inserter(obstacle->useless_hints));
  }

  // The solver may fail to confirm a fact, and only the kernel looks for lost cells. Any other rejection is a
  // defect of the search.
  std::optional<kernel::Theorem> certify(Property property) {
    using kernel::Reason;
    Extract whole = extract(workspace, {root_});
    auto result = kernel::certify(workspace.claim, property, std::move(whole.proof), workspace.solver,
                                  workspace.budget);
    if (auto* theorem = std::get_if<kernel::Theorem>(&result)) return std::move(*theorem);
    const auto& [node, reason, detail] = std::get<kernel::Rejection>(result);
    const bool is_arithmetic = reason == Reason::unproved_arithmetic || reason == Reason::not_contradictory ||
                               reason == Reason::no_descent;
    const bool is_loss = reason == Reason::lost_cell;
    if (!is_loss && (!is_arithmetic || !workspace.solver.has_given_up())) {
      workspace.note("rejected", whole.sources[index(node)]);
      for (const NodeId premise : workspace.derivation.node(whole.sources[index(node)]).premises)
        workspace.note("its premise", premise);
      throw InternalError("the kernel rejected node " + std::to_string(index(node)) + " of the proof: " +
                          to_string(reason) + (detail.empty() ? "" : " (" + detail + ")"));
    }
    const NodeId source = whole.sources[index(node)];
    note({is_loss ? Kind::lost_cell : Kind::arithmetic,
          kernel::point_of(workspace.derivation.node(source).goal).value_or(PointId{}), source});
    return std::nullopt;
  }

  // Makes the root, and returns the open goals below it.
  Nodes state_claim() {
    entail::Derivation& derivation = workspace.derivation;
    Nodes cases;
    for (const Heap& disjunct : workspace.task.specification.precondition)
      cases.push_back(derivation.add_premise(opened(disjunct, 0), kernel::ProgramGoal{}));
    root_ = cases.size() == 1 ? cases.front() : derivation.add({}, kernel::ProgramGoal{});
    if (cases.size() != 1) derivation.justify(root_, kernel::rule::LeftOr{}, cases);
    std::erase_if(cases, [&](NodeId node) { return !derivation.is_open(node); });
    return cases;
  }

  std::vector<UselessHint> unproved_;
  NodeId root_{};
  Summaries summaries_{workspace};
  Blocks blocks_{workspace, {summaries_, PointId{}, exit_of(workspace.task.program)}, state_claim()};
};

Prover::Prover(const Task& task, smt::Solver& solver, Budget& budget, const Log& log)
    : search_(std::make_unique<Search>(task, task, solver, budget, log)) {}
Prover::~Prover() = default;

void Prover::bind_to_hint(PointId head) { search_->workspace.binding_hints.insert(head); }

std::optional<kernel::Theorem> Prover::attempt() {
  const bool is_unhinted = unhinted_ && unhinted_->refinement.has_next() &&
                           (!search_->refinement.has_next() || unhinted_->steps < search_->steps);
  Search& search = is_unhinted ? *unhinted_ : *search_;
  const std::uint64_t start = search.workspace.budget.steps();
  std::optional<kernel::Theorem> theorem = search.attempt();
  search.steps += search.workspace.budget.steps() - start;
  if (!theorem && search_->safety && !unhinted_) start_without_hints();
  return theorem;
}

void Prover::start_without_hints() {
  const Workspace& hinted = search_->workspace;
  const auto has_hint = [](const Loop& loop) { return loop.invariant.has_value(); };
  if (!hinted.binding_hints.empty() || std::ranges::none_of(hinted.task.program.loops, has_hint)) return;
  Task& task = unhinted_task_.emplace(hinted.task);
  for (Loop& loop : task.program.loops) loop.invariant.reset();
  unhinted_ = std::make_unique<Search>(task, hinted.task, hinted.solver, hinted.budget, hinted.log);
  unhinted_->steps = search_->steps;
}

bool Prover::has_attempts_left() const {
  return search_->refinement.has_next() || (unhinted_ && unhinted_->refinement.has_next());
}

const std::optional<Obstacle>& Prover::obstacle() const { return search_->obstacle; }
const std::optional<kernel::Theorem>& Prover::safety() const { return search_->safety; }

std::optional<Obstacle> Prover::interruption() const {
  const std::optional<NodeId> node = search_->workspace.latest;
  if (!node) return std::nullopt;
  kernel::Proof alone = extract(search_->workspace, {*node}, Extent::statement).proof;
  const PointId point = kernel::point_of(alone.nodes.front().goal).value();
  return Obstacle{Obstacle::Kind::interrupted, point, std::move(alone)};
}

}  // namespace wp::search
