#include "symbolic/executor.hpp"

#include <set>

#include "support/tuning.hpp"
#include "symbolic/concrete.hpp"
#include "symbolic/postcondition.hpp"

namespace wp::symbolic {

using linear::TooLarge;

namespace {

using Grip = Unfolder::Grip;

// One function per command.
class SymbolicStep {
 public:
  SymbolicStep(const Executor& executor, const Point& point, Path& path, std::vector<Path>& forks)
      : executor_(executor), point_(point), path_(path), forks_(forks) {}

  void operator()(const command::Skip& /*skip*/) { advance(); }
  void operator()(const command::Stop& /*stop*/) { finish(); }
  void operator()(const command::Fail& /*fail*/) { path_.fate = Fate::faulted; }
  void operator()(const command::Assign& assign) { set(assign.target, path_.term(assign.source)); }

  void operator()(const command::Exit& /*exit*/) {
    if (!executor_.checks_postcondition || !executor_.task.specification.postcondition ||
        executor_.has_lost_cell(path_)) {
      finish();
    } else if (!path_.folded.empty()) {
      executor_.unfolder.unfold(path_, 0, forks_);
    } else {
      check_formula(executor_, *executor_.task.specification.postcondition, path_, forks_);
    }
  }

  void operator()(const command::Compute& compute) {
    WideForm value = path_.integers.evaluate(compute.value, lookup());
    executor_.budget.spend(value.constant.words() / 4 +
                           (value.terms.size() + path_.integers.definitions().size()) / 16);
    set(compute.target, Term::of(std::move(value)));
  }

  void operator()(const command::Havoc& havoc) {
    const Term value = path_.fresh(havoc.target.sort());
    path_.trail.add({.kind = Event::Kind::value, .step = path_.steps, .terms = {value}});
    set(havoc.target, value);
  }

  // The run goes on as if it held. If it does not, the fork finds the fault, and replay refuses the rest.
  void operator()(const command::Check& check) {
    if (!path_.is_checking) {
      if (executor_.checks_postcondition) forks_.emplace_back(copy()).is_checking = true;
      advance();
    } else if (!path_.folded.empty()) {
      executor_.unfolder.unfold(path_, 0, forks_);
    } else {
      check_formula(executor_, check.formula, path_, forks_);
      if (path_.fate == Fate::finished) path_.fate = Fate::impossible;
    }
  }

  void operator()(const command::Call& call) {
    const Procedure& callee = program().at(call.callee);
    const Procedure* caller = procedure_at(program(), path_.point);
    const bool recurses = caller != nullptr && caller->circle == callee.circle;
    const Terms arguments = terms_of(call.arguments);
    Activation activation{path_.point, {}, path_.depth() + 1, path_.recursions() + (recurses ? 1 : 0)};
    const Term zero = Term::of({});
    for (std::size_t at = callee.first_variable; at < callee.end_variable; ++at)
      activation.saved.push_back(std::exchange(
          path_.store[at], program().sorts[at] == Sort::integer ? zero : Term::plain(program().sorts[at])));
    executor_.budget.spend(activation.saved.size() / 8);
    path_.stack.add(std::move(activation));
    jump(callee.entry, callee.parameters, arguments);
  }

  void operator()(const command::Return& back) {
    const Activation* activation = path_.stack.latest();
    if (activation == nullptr) {  // The path began within the call.
      path_.fate = Fate::undecided;
      return;
    }
    const Terms results = terms_of(back.results);
    const Point& caller = program().at(activation->call);
    const auto& call = std::get<command::Call>(caller.command);
    std::ranges::copy(activation->saved, path_.store.begin() + program().at(call.callee).first_variable);
    path_.stack.drop_latest();
    jump(caller.next, call.targets, results);
  }

  void operator()(const command::Load& load) {
    if (const std::optional<std::size_t> slot = slot_for(load.base, load.field, load.target.sort()))
      set(load.target, path_.memory.slots(path_.pointer(load.base))[*slot]);
  }

  void operator()(const command::Store& store) {
    const std::optional<std::size_t> slot = slot_for(store.base, store.field, store.value.sort());
    if (!slot) return;
    path_.memory.write(path_.pointer(store.base), *slot, path_.term(store.value));
    advance();
  }

  void operator()(const command::New& made) {
    Terms terms;
    for (const Sort sort : program().at(made.record).sorts) terms.push_back(path_.fresh(sort));
    const Term address{path_.memory.allocate(made.record, terms), {}};
    terms.insert(terms.begin(), address);
    path_.trail.add({.kind = Event::Kind::allocation, .step = path_.steps, .terms = std::move(terms)});
    set(made.target, address);
  }

  void operator()(const command::Free& release) {
    if (!has_cell(release.base)) return;
    path_.memory.release(path_.pointer(release.base));
    advance();
  }

  void operator()(const command::Branch& branch) {
    std::visit([&](const auto& condition) { test(condition); }, branch.condition);
  }

 private:
  const Program& program() const { return executor_.task.program; }
  Terms terms_of(std::span<const Var> vars) const {
    Terms terms;
    for (const Var var : vars) terms.push_back(path_.term(var));
    return terms;
  }
  void jump(PointId to, std::span<const Var> targets, const Terms& values) {
    for (std::size_t at = 0; at < targets.size(); ++at) path_.store[targets[at].index()] = values[at];
    path_.point = to;
    ++path_.steps;
  }
  PathCondition::Lookup lookup() const {
    return [this](Var var) { return *path_.store[var.index()].number; };
  }
  void finish() { path_.fate = executor_.has_lost_cell(path_) ? Fate::faulted : Fate::finished; }
  void advance() {
    path_.point = point_.next;
    ++path_.steps;
  }
  void set(Var target, Term value) {
    path_.store[target.index()] = std::move(value);
    advance();
  }
  void turn(Path& path, bool outcome) const {
    path.point = outcome ? point_.next : point_.otherwise;
    path.last_outcome = outcome;
    ++path.steps;
  }
  Path copy() const {
    executor_.budget.spend(path_.weight());
    return path_;
  }
  bool unfolds_for(Pointer pointer, Grip least) {
    const std::optional<std::size_t> position = executor_.unfolder.holder(path_, pointer, least);
    if (position) executor_.unfolder.unfold(path_, *position, forks_);
    return position.has_value();
  }

  // If no predicate has a grip on a pointer, nothing can force it to be allocated.
  bool has_cell(Var base) {
    const Pointer address = path_.pointer(base);
    if (path_.memory.is_allocated(address)) return true;
    if (unfolds_for(address, Grip::may_equate)) return false;
    if (executor_.follows_lucky_runs) fork_lucky_runs(address);
    path_.memory.assume_unallocated(address);
    path_.fate = Fate::faulted;
    return false;
  }

  // The pointer may hit one of the known cells, or one that is still inside a predicate.
  void fork_lucky_runs(Pointer address) {
    Path misses = copy();
    for (const Pointer cell : path_.memory.allocated()) {
      if (path_.memory.are_equal(address, cell).has_value()) continue;
      forks_.push_back(copy());
      forks_.back().memory.equate(address, cell);
      misses.memory.separate(address, cell);
    }
    if (misses.folded.empty() || misses.memory.is_taken(address)) return;
    executor_.unfolder.unfold(misses, 0, forks_);
    forks_.push_back(std::move(misses));
  }

  std::optional<std::size_t> slot_for(Var base, std::uint32_t field, Sort sort) {
    if (!has_cell(base)) return std::nullopt;
    const std::span<const Term> slots = path_.memory.slots(path_.pointer(base));
    const std::optional<std::size_t> slot =
        slot_of(program(), path_.memory.record(path_.pointer(base)), field);
    if (slot && *slot < slots.size() && slots[*slot].sort() == sort) return slot;
    path_.fate = Fate::faulted;
    return std::nullopt;
  }

  void test(const command::Choice& /*choice*/) {
    forks_.push_back(copy());
    for (const auto& [path, outcome] : {std::pair(&path_, true), std::pair(&forks_.back(), false)}) {
      path->trail.add({.kind = Event::Kind::choice, .holds = outcome, .step = path->steps});
      turn(*path, outcome);
    }
  }

  void test(const command::PointerTest& pointers) {
    const Pointer left = path_.pointer(pointers.left);
    const Pointer right = path_.pointer(pointers.right);
    executor_.budget.spend(path_.memory.size() / 512);
    if (const std::optional<bool> equal = path_.memory.are_equal(left, right)) {
      turn(path_, *equal == pointers.equal);
      return;
    }
    // Guessing would also do, but it would follow many paths that the predicates rule out.
    if (unfolds_for(left, Grip::may_allocate) || unfolds_for(right, Grip::may_allocate)) return;
    forks_.push_back(copy());
    forks_.back().memory.equate(left, right);
    turn(forks_.back(), pointers.equal);
    path_.memory.separate(left, right);
    turn(path_, !pointers.equal);
  }

  void test(const Fact& fact) {
    const Comparison comparison = path_.integers.evaluate(fact, lookup());
    const bool in_model = path_.integers.holds(comparison);
    if (comparison.difference.is_constant()) {
      turn(path_, in_model);
      return;
    }
    const auto follow = [&](Path& path, bool outcome) {
      const Comparison met = outcome ? comparison : comparison.negated();
      path.assume(met, executor_.solver, executor_.budget);
      path.trail.add(
          {Event::Kind::comparison, outcome, met.relation, path.steps, {Term::of(met.difference)}});
      turn(path, outcome);
    };
    if (!path_.integers.known(comparison).has_value()) {
      Path other = copy();
      follow(other, !in_model);
      if (other.fate != Fate::impossible) forks_.push_back(std::move(other));
    }
    follow(path_, in_model);
  }

  const Executor& executor_;
  const Point& point_;
  Path& path_;
  std::vector<Path>& forks_;
};

}  // namespace

Executor::Executor(const Task& its_task, smt::Solver& its_solver, Budget& its_budget)
    : task(its_task),
      solver(its_solver),
      budget(its_budget),
      liveness(task, budget),
      unfolder(task, Unfolder::Rest::cells, solver, budget) {}

std::vector<Path> Executor::start() const {
  return unfolder.open(task.specification.precondition, liveness.at(PointId{0}));
}

Path Executor::start_in(const interpret::State& state, std::span<const Var> unknown,
                        bool unknown_slots) const {
  Path path = path_in(state, unknown, unknown_slots);
  budget.spend(path.weight());
  return path;
}

void Executor::step(Path& path, const Point& point, std::vector<Path>& forks) const {
  budget.spend();
  try {
    std::visit(SymbolicStep(*this, point, path, forks), point.command);
  } catch (const TooLarge&) {
    path.fate = Fate::undecided;
  }
}

bool Executor::has_lost_cell(const Path& path) const {
  if (!task.specification.keepers || !checks_postcondition || !path.folded.empty()) return false;
  std::vector<Term> pending;
  if (path.point == exit_of(task.program)) {
    for (const Var keeper : *task.specification.keepers) pending.push_back(path.term(keeper));
  } else {
    pending = path.store;
    for (const Activation* call : path.stack.events())
      pending.insert(pending.end(), call->saved.begin(), call->saved.end());
  }
  budget.spend(path.weight());
  std::set<Pointer> reached;
  while (!pending.empty()) {
    const Pointer address = path.memory.root(pending.back().pointer);
    pending.pop_back();
    if (path.memory.is_allocated(address) && reached.insert(address).second)
      std::ranges::copy(path.memory.slots(address), std::back_inserter(pending));
  }
  return reached.size() < path.memory.allocated().size();
}

std::optional<interpret::Replayed> Executor::replayed(Path&& path) const {
  unfolder.complete(path, tuning::symbolic::kCompletionEffort);
  if (!path.is_feasible()) return std::nullopt;
  budget.spend(path.weight());
  std::optional<interpret::Replayed> run = replayed(witness_of(path));
  if (!run) path.fate = Fate::undecided;
  return run;
}

std::optional<interpret::Replayed> Executor::replayed(interpret::Witness witness) const {
  if (witness.is_fault()) {
    const std::optional<interpret::FaultKind> kind = interpret::diagnose(task, witness, solver, budget);
    if (!kind) return std::nullopt;
    witness.ending = interpret::ending::Faults{*kind};
  }
  auto result = interpret::replay(task, std::move(witness), solver, budget);
  auto* run = std::get_if<interpret::Replayed>(&result);
  return run != nullptr ? std::optional(std::move(*run)) : std::nullopt;
}

}  // namespace wp::symbolic
