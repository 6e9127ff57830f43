#include "search/prover.hpp"

#include "kernel/rules.hpp"

namespace wp::search {

struct Prover::State {
  const Task& task;
  smt::Solver& solver;
  Budget& budget;
  const Log& log;
  bool tried = false;
  std::optional<Obstacle> obstacle;
  std::optional<kernel::Theorem> safety;
};

Prover::Prover(const Task& task, smt::Solver& solver, Budget& budget, const Log& log)
    : state_(new State{task, solver, budget, log}) {}
Prover::~Prover() = default;

// Executes commands on the cells that are in sight. It unfolds no predicate and closes no cycle.
std::optional<kernel::Theorem> Prover::attempt() {
  constexpr std::size_t kMostNodes = 2000;
  const Task& task = state_->task;
  state_->tried = true;
  kernel::Proof proof{task.definitions, {}, {{{}, PointId{0}, kernel::rule::LeftOr{}}}};
  const auto add = [&](std::size_t parent, Heap heap, PointId point) {
    proof.nodes[parent].premises.push_back(id_at<kernel::NodeId>(proof.nodes.size()));
    proof.nodes.push_back({std::move(heap), point, kernel::rule::Open{}});
  };
  for (const Heap& disjunct : task.specification.precondition) add(0, opened(disjunct, 0), PointId{0});
  for (std::size_t i = 1; i < proof.nodes.size(); ++i) {
    const PointId point = std::get<PointId>(proof.nodes[i].goal);
    const auto give_up = [&](Obstacle::Kind kind) {
      state_->obstacle = Obstacle{kind, point, std::move(proof), id_at<kernel::NodeId>(i)};
      return std::nullopt;
    };
    if (i > kMostNodes) return give_up(Obstacle::Kind::too_many_states);
    if (task.specification.postcondition && index(point) + 1 == task.program.points.size()) {
      return give_up(Obstacle::Kind::postcondition);
    }
    try {
      for (kernel::Premise& premise : kernel::execute(proof.nodes[i].heap, point, task.program).premises) {
        add(i, std::move(premise.heap), premise.point.value_or(point));
      }
    } catch (const kernel::Refusal&) {
      return give_up(Obstacle::Kind::possible_fault);
    }
    proof.nodes[i].rule = kernel::rule::Execute{};
  }
  auto result = kernel::certify(task, task.property, std::move(proof), state_->solver, state_->budget);
  if (auto* theorem = std::get_if<kernel::Theorem>(&result)) return std::move(*theorem);
  throw InternalError("the kernel rejected the proof");
}

bool Prover::has_attempts_left() const { return !state_->tried; }
const std::optional<Obstacle>& Prover::obstacle() const { return state_->obstacle; }
const std::optional<kernel::Theorem>& Prover::safety() const { return state_->safety; }

}  // namespace wp::search
