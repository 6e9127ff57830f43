#include "search/prover.hpp"

#include <algorithm>
#include <list>

#include "search/execution.hpp"
#include "search/extraction.hpp"
#include "search/measures.hpp"

namespace wp::search {
namespace {

using Kind = Obstacle::Kind;

constexpr std::size_t kMostPhases = 4;
// Attempts take turns, each twice as long as its last, so that one which never settles holds up no other.
constexpr std::uint64_t kFirstTurn = 20'000;
constexpr std::uint64_t kFirstTurnPerPoint = 400;
constexpr int kMostTurns = 7;
// Earlier strategies win more often, so one is a turn ahead of the one that stands this far behind it.
constexpr int kPlacesPerTurn = 3;

struct Contender {
  Strategy strategy;
  int place = 0;
  std::unique_ptr<Attempt> attempt;
  int turns = 0;

  int due() const { return place + kPlacesPerTurn * turns; }
};

// A cycle without descent comes with a proof of safety; otherwise the attempt that got furthest tells most.
std::pair<int, PointId> weight_of(Kind kind, PointId point) {
  return {kind == Kind::no_descent        ? 2
          : kind == Kind::too_many_states ? 0
                                          : 1,
          kind == Kind::no_descent ? PointId{} : point};
}

}  // namespace

struct Prover::State {
  State(const Task& task, smt::Solver& solver, Budget& budget, const Log& log)
      : workspace(task, solver, budget, log) {
    Formula hints;
    for (const Loop& loop : task.program.loops)
      std::ranges::copy(loop.invariant.value_or(Formula()), std::back_inserter(hints));
    // A hint that was pasted from an explanation brings its derived predicates along.
    for (const PredId predicate : workspace.derivation.vocabulary().reached_from(hints))
      workspace.derivation.segments().recognise(predicate);
    enlist(!hints.empty());
  }

  void enlist(bool follows_hints) {
    int place = 0;
    for (const Strategy& strategy : strategies_for(workspace.task, follows_hints))
      contenders.push_back({strategy, place++});
    has_inferred = !follows_hints;
  }

  // Hints that hold may still forget what the postcondition or a measure needs. They should do no harm.
  void note_that_hints_hold() {
    if (!has_inferred) enlist(false);
  }

  // Brings the contender whose turn it is to the front.
  std::optional<Execution> take_turn() {
    contenders.splice(contenders.begin(), contenders,
                      std::ranges::min_element(contenders, {}, &Contender::due));
    Contender& contender = contenders.front();
    if (workspace.log) workspace.log(std::string("attempt: ") + contender.strategy.name);
    if (!contender.attempt)
      contender.attempt = std::make_unique<Attempt>(workspace, contender.strategy, phases);
    const std::uint64_t turn = kFirstTurn + kFirstTurnPerPoint * workspace.task.program.points.size();
    std::optional<Execution> execution = contender.attempt->run(turn << contender.turns);
    if (!execution && ++contender.turns == kMostTurns) execution = contender.attempt->abandon();
    return execution;
  }

  bool is_news(Kind kind, PointId point) const {
    return !obstacle || weight_of(kind, point) > weight_of(obstacle->kind, obstacle->point);
  }

  // The solver may fail to confirm a fact; any other rejection is a defect of the search.
  std::variant<kernel::Theorem, kernel::NodeId> certify(Property property, kernel::Proof proof) {
    entail::Derivation& derivation = workspace.derivation;
    auto result =
        kernel::certify(workspace.task, property, std::move(proof), derivation.solver(), derivation.budget());
    if (auto* theorem = std::get_if<kernel::Theorem>(&result)) return std::move(*theorem);
    const kernel::Rejection& rejection = std::get<kernel::Rejection>(result);
    if (rejection.reason == kernel::Reason::unproved_arithmetic ||
        rejection.reason == kernel::Reason::not_contradictory ||
        rejection.reason == kernel::Reason::no_descent) {
      if (derivation.solver().has_given_up()) return rejection.node;
    }
    throw InternalError("the kernel rejected node " + std::to_string(index(rejection.node)) +
                        " of the proof: " + to_string(rejection.reason) +
                        (rejection.detail.empty() ? "" : " (" + rejection.detail + ")"));
  }

  void note_stuck(const Execution& execution, const Stuck& stuck, const Strategy& strategy) {
    if (is_news(stuck.kind, stuck.point)) {
      Extract partial = extract(workspace.derivation, execution.root, stuck.node);
      obstacle = Obstacle{stuck.kind, stuck.point, std::move(partial.proof), partial.marked};
    }
    if (stuck.kind == Kind::postcondition) note_that_hints_hold();
    if (execution.has_forgotten) return;
    contenders.remove_if([&](const Contender& other) {
      return other.strategy.follows_hints == strategy.follows_hints &&
             (stuck.kind != Kind::postcondition || other.strategy.most_goals <= strategy.most_goals);
    });
  }

  void note_unconfirmed(kernel::Proof proof, kernel::NodeId node) {
    const std::optional<PointId> goal = kernel::point_of(proof.at(node).goal);
    const PointId point = goal ? *goal : PointId{};
    if (is_news(Kind::arithmetic, point))
      obstacle = Obstacle{Kind::arithmetic, point, std::move(proof), node};
  }

  void note_stall(kernel::Proof proof, Stall stall, const Strategy& strategy) {
    const auto point_of = [&](kernel::NodeId node) {
      return std::get<kernel::ProgramGoal>(proof.at(node).goal).point;
    };
    note_that_hints_hold();
    const PointId head = point_of(std::ranges::min(stall.cycle, {}, point_of));
    if (workspace.log)
      workspace.log("no measure descends from " + workspace.describe(proof.at(stall.cycle.front()).heap));
    if (!safety) {
      auto result = certify(Property::safety, proof);
      if (auto* theorem = std::get_if<kernel::Theorem>(&result))
        safety = std::move(*theorem);
      else
        return note_unconfirmed(std::move(proof), std::get<kernel::NodeId>(result));
    }
    if (add_phases(head, stall.turning_points, 1) || add_phases(head, stall.tests, kMostPhases))
      contenders.push_front({strategy});
    if (const std::optional<Strategy> counting = sequel_to(strategy)) contenders.push_front({*counting});
    const kernel::NodeId first = stall.cycle.front();
    if (is_news(Kind::no_descent, head))
      obstacle = Obstacle{Kind::no_descent, head, std::move(proof), first, std::move(stall.cycle)};
  }

  bool add_phases(PointId head, const std::vector<Fact>& facts, std::size_t most) {
    std::vector<Fact>& known = phases[head];
    const std::size_t before = known.size();
    for (const Fact& fact : facts) {
      std::vector<Var> vars;
      fact.collect_variables(vars);
      const auto is_live = [&](Var var) {
        return std::ranges::binary_search(workspace.derivation.pinned(kernel::ProgramGoal{head}), var);
      };
      if (known.size() < std::min(kMostPhases, before + most) && std::ranges::count(known, fact) == 0 &&
          std::ranges::all_of(vars, is_live))
        known.push_back(fact);
    }
    return known.size() > before;
  }

  Workspace workspace;
  Phases phases;
  std::list<Contender> contenders;
  bool has_inferred = false;  // The contenders that ignore hints have been enlisted.
  std::optional<Obstacle> obstacle;
  std::optional<kernel::Theorem> safety;
};

Prover::Prover(const Task& task, smt::Solver& solver, Budget& budget, const Log& log)
    : state_(std::make_unique<State>(task, solver, budget, log)) {}
Prover::~Prover() = default;

std::optional<kernel::Theorem> Prover::attempt() {
  Workspace& workspace = state_->workspace;
  entail::Derivation& derivation = workspace.derivation;
  const std::optional<Execution> execution = state_->take_turn();
  if (!execution) return std::nullopt;
  const Strategy strategy = state_->contenders.front().strategy;
  state_->contenders.pop_front();
  if (execution->stuck) {
    state_->note_stuck(*execution, *execution->stuck, strategy);
    return std::nullopt;
  }
  kernel::Proof proof = extract(derivation, execution->root, execution->root).proof;
  std::optional<Stall> stall = add_measures(proof, workspace.task, derivation.solver(), derivation.budget());
  if (stall) {
    state_->note_stall(std::move(proof), std::move(*stall), strategy);
    return std::nullopt;
  }
  auto result = state_->certify(workspace.task.property, std::move(proof));
  if (auto* theorem = std::get_if<kernel::Theorem>(&result)) return std::move(*theorem);
  state_->note_unconfirmed(extract(derivation, execution->root, execution->root).proof,
                           std::get<kernel::NodeId>(result));
  return std::nullopt;
}

bool Prover::has_attempts_left() const { return !state_->contenders.empty(); }
const std::optional<Obstacle>& Prover::obstacle() const { return state_->obstacle; }
const std::optional<kernel::Theorem>& Prover::safety() const { return state_->safety; }

}  // namespace wp::search
