#include "search/execution.hpp"

#include <algorithm>
#include <numeric>
#include <queue>

#include "entail/entailer.hpp"

namespace wp::search {
namespace {

using Kind = Obstacle::Kind;

constexpr int kMostStepsAtOnePoint = 48;
constexpr int kMostStepsAtMeeting = 16;
constexpr std::size_t kGoalsForContradiction = 30;
constexpr std::size_t kMostFacts = 24;
constexpr std::size_t kSpareAtoms = 32;

struct Goal {
  NodeId node{};
  PointId point{};
  const State* source = nullptr;  // Whose tree it is in.
  bool has_arrived = false;       // It is, or comes from, a state at this point.
  bool is_entry = true;           // It did not come by a jump back.
  bool has_news = false;          // A test or an unfolding may have settled the case of some predicate.
  int steps = 0;                  // Taken at this point.
  std::size_t tidy_size = 0;      // Atoms after garbage was last dropped.

  // The lowest point goes first, so that a loop settles before anything is done after it.
  bool operator<(const Goal& other) const {
    return std::pair(point, node) > std::pair(other.point, other.node);
  }
};

}  // namespace

class Attempt::Executor {
 public:
  Executor(Workspace& workspace, const Strategy& strategy, const Phases& phases)
      : workspace_(workspace),
        derivation_(workspace.derivation),
        program_(workspace.task.program),
        strategy_(strategy),
        abstraction_(workspace.lemmas, workspace.chains, strategy),
        meetings_(workspace, abstraction_, strategy, phases) {
    start();
  }

  std::optional<Execution> run(std::uint64_t steps) {
    std::uint64_t end = derivation_.budget().steps() + steps;
    while (!goals_.empty() && !result_.stuck) {
      if (derivation_.budget().steps() >= end) return std::nullopt;
      const Goal goal = goals_.top();
      goals_.pop();
      // An attempt keeps its turn for as long as one loop after another settles.
      for (; loops_passed_ < program_.loops.size() && program_.loops[loops_passed_].end <= goal.point;
           ++loops_passed_)
        end = derivation_.budget().steps() + steps;
      derivation_.budget().spend();
      if (goal.source == nullptr || goal.source->successor == nullptr) advance(goal);
    }
    if (!result_.stuck) result_.stuck = unmet_postcondition_;
    meetings_.finish();
    result_.has_forgotten = result_.has_forgotten || meetings_.has_forgotten();
    return result_;
  }

  Execution abandon() {
    result_.stuck = {Kind::too_many_states, last_loop_.point, last_loop_.node};
    result_.has_forgotten = true;
    return result_;
  }

 private:
  void start() {
    std::vector<NodeId> cases;
    for (const Heap& disjunct : workspace_.task.specification.precondition) {
      cases.push_back(derivation_.add_premise(opened(disjunct, 0), kernel::ProgramGoal{}));

      if (derivation_.is_open(cases.back()))
        goals_.push({.node = strategy_.counts_cells ? with_counts(cases.back()) : cases.back(),
                     .has_news = true,
                     .tidy_size = disjunct.atoms.size()});
    }
    result_.root = cases.size() == 1 ? cases.front() : derivation_.add({}, kernel::ProgramGoal{});
    if (cases.size() != 1) derivation_.justify(result_.root, kernel::rule::LeftOr{}, std::move(cases));
  }

  // A cut puts its result last, so the atoms still to be done keep their places.
  NodeId with_counts(NodeId node) {
    for (auto i = static_cast<AtomIndex>(derivation_.heap(node).atoms.size()); i-- > 0;) {
      const Atom& atom = derivation_.heap(node).atoms[i];
      const std::optional<NodeId> lemma =
          atom.is_cell() ? std::nullopt
                         : workspace_.lemmas.counting(atom, workspace_.lemmas.counted_twin(atom.predicate()));
      if (lemma) node = cut_atom(node, i, *lemma, derivation_).front().node;
    }
    return node;
  }

  void advance(const Goal& goal) {
    const Heap& heap = derivation_.heap(goal.node);
    const bool is_final = derivation_.is_final(kernel::ProgramGoal{goal.point});
    if (goal.has_news && !is_final && take(forced_step(heap, derivation_), goal)) return;
    if (goal.has_arrived || is_final || !workspace_.landmarks.is_meeting_point(goal.point)) {
      run_command(goal);
    } else {
      meet(goal);
    }
  }

  bool take(const std::optional<entail::Step>& step, const Goal& goal) {
    const auto cases = step && goal.steps < kMostStepsAtOnePoint
                           ? entail::take(*step, goal.node, workspace_.lemmas)
                           : std::nullopt;
    if (!cases) return false;
    for (const entail::Subgoal& subgoal : *cases) {
      Goal next = goal;
      next.node = subgoal.node;
      next.has_news = true;
      // Cases that close at once are no sign of an unfolding that never ends.
      next.steps +=
          cases->size() == 1 && subgoal.origins.size() < derivation_.heap(goal.node).atoms.size() ? 0 : 1;
      goals_.push(next);
    }
    return true;
  }

  void meet(const Goal& goal) {
    std::visit(
        Overloaded{[](meeting::Linked) {}, [&](meeting::Passes) { run_command(goal); },
                   [&](meeting::NewState fresh) { go_on_from(*fresh.state, goal.point); },
                   [&](meeting::ComesAgain again) {
                     goals_.push(
                         {.node = again.node, .point = goal.point, .source = goal.source, .is_entry = false});
                   },
                   [&](meeting::Fails failure) {
                     give_up({failure.node, goal.point}, failure.kind);
                   },
                   [&](const entail::Step& step) {
                     if (!take(step, goal))
                       give_up(goal, goal.is_entry ? Kind::hint_on_entry : Kind::hint_after_body);
                   }},
        meetings_.meet({goal.node, goal.point, goal.source, goal.is_entry},
                       goal.steps < kMostStepsAtMeeting));
  }

  void go_on_from(const State& state, PointId point) {
    const Heap& heap = derivation_.heap(state.node);
    if (workspace_.landmarks.loop_at(point) != nullptr) last_loop_ = {state.node, point};
    if (workspace_.log)
      workspace_.log("state at " + std::to_string(index(point)) + ": " + workspace_.describe(heap));
    goals_.push({.node = state.node,
                 .point = point,
                 .source = &state,
                 .has_arrived = true,
                 .tidy_size = heap.atoms.size()});
  }

  void run_command(const Goal& goal) {
    const Command& command = program_.at(goal.point).command;
    const Heap& heap = derivation_.heap(goal.node);
    if (std::holds_alternative<command::Exit>(command) && workspace_.task.specification.postcondition) {
      finish(goal, *workspace_.task.specification.postcondition);
      return;
    }
    if (std::holds_alternative<command::Exit>(command))
      return derivation_.justify(goal.node, kernel::rule::Execute{}, {});
    if (const std::optional<Var> base = address_used(command)) {
      const kernel::Knowledge known(heap);
      if (!known.cell_at(*base)) {
        if (!take(step_towards(known.representative(*base), heap, derivation_), goal))
          give_up(goal, Kind::possible_fault);
        return;
      }
    }
    kernel::Inference inference;
    try {
      inference = kernel::execute(heap, goal.point, program_);
    } catch (const kernel::Refusal&) {
      give_up(goal, Kind::possible_fault);
      return;
    }
    for (kernel::Premise& premise : inference.premises) tidy(premise, command);
    for (const entail::Subgoal& subgoal :
         derivation_.apply(goal.node, kernel::rule::Execute{}, std::move(inference))) {
      Goal next{subgoal.node, std::get<kernel::ProgramGoal>(derivation_.node(subgoal.node).goal).point,
                goal.source};
      next.is_entry = next.point > goal.point;
      next.has_news =
          std::holds_alternative<command::Branch>(command) && derivation_.heap(subgoal.node) != heap;
      next.tidy_size = goal.tidy_size;
      if (subgoal.origins.size() > 2 * goal.tidy_size + kSpareAtoms) {
        next.node = abstraction_.without_garbage(next.node);
        next.tidy_size = derivation_.heap(next.node).atoms.size();
        result_.has_forgotten = true;
      }
      goals_.push(next);
    }
  }

  // A freed pointer that is read again must keep what its cell said about it.
  void tidy(kernel::Premise& premise, const Command& command) {
    const std::span<const Var> named =
        derivation_.pinned(kernel::ProgramGoal{premise.point.value_or(PointId{})});
    if (premise.heap.facts.size() > kMostFacts &&
        linear::System(derivation_.budget(), premise.heap.facts).is_exact()) {
      forget_stale_integers(premise.heap, named, derivation_.budget());
    }
    const auto* free = std::get_if<command::Free>(&command);
    if (free == nullptr) return;
    const kernel::Knowledge known(premise.heap);
    if (std::ranges::none_of(named, [&](Var var) { return known.equal(var, free->base); })) return;
    premise.heap.disequalities.emplace_back(kNil, free->base);
    for (const Var cell : premise.apart) {
      if (!known.equal(cell, free->base)) premise.heap.disequalities.emplace_back(cell, free->base);
    }
  }

  void finish(const Goal& goal, const Formula& postcondition) {
    if (unmet_postcondition_) return;
    if (!postcondition_) postcondition_ = derivation_.add_conclusion(postcondition);
    const NodeId entailment = derivation_.add(derivation_.heap(goal.node), *postcondition_);
    if (prove_entailment(entailment, workspace_.lemmas, strategy_.most_goals)) {
      derivation_.justify(goal.node, kernel::rule::Execute{}, {entailment});
    } else {
      give_up(goal, Kind::postcondition);
      // The other goals must still show whether the hints hold.
      if (strategy_.follows_hints) unmet_postcondition_ = std::exchange(result_.stuck, std::nullopt);
    }
  }

  // Unless no state at all satisfies the heap.
  void give_up(const Goal& goal, Kind kind) {
    const Heap& heap = derivation_.heap(goal.node);
    if (!heap.facts.empty() && derivation_.solver().solve(heap.facts).answer == smt::Answer::unsatisfiable) {
      derivation_.justify(goal.node, kernel::rule::ExFalso{}, {});
      return;
    }
    if (!std::ranges::all_of(heap.atoms, &Atom::is_cell)) {
      const NodeId lemma = derivation_.add(heap, derivation_.add_conclusion({}));
      if (prove_entailment(lemma, workspace_.lemmas, kGoalsForContradiction)) {
        kernel::rule::Cut cut{lemma, {}, std::vector<AtomIndex>(heap.atoms.size())};
        std::iota(cut.consumed.begin(), cut.consumed.end(), 0);
        derivation_.justify(goal.node, std::move(cut), {});
        return;
      }
    }
    if (workspace_.log)
      workspace_.log("stuck at " + std::to_string(index(goal.point)) + ": " + workspace_.describe(heap));
    result_.stuck = {kind, goal.point, goal.node};
  }

  Workspace& workspace_;
  entail::Derivation& derivation_;
  const Program& program_;
  const Strategy& strategy_;
  Abstraction abstraction_;
  Meetings meetings_;
  std::priority_queue<Goal> goals_;
  std::optional<kernel::ConclusionId> postcondition_;
  std::size_t loops_passed_ = 0;
  Goal last_loop_;  // The newest state at a loop's head.
  std::optional<Stuck> unmet_postcondition_;
  Execution result_;
};

Attempt::Attempt(Workspace& workspace, const Strategy& strategy, const Phases& phases)
    : executor_(std::make_unique<Executor>(workspace, strategy, phases)) {}
Attempt::~Attempt() = default;

std::optional<Execution> Attempt::run(std::uint64_t steps) { return executor_->run(steps); }
Execution Attempt::abandon() { return executor_->abandon(); }

}  // namespace wp::search
