#include "interpret/replay.hpp"

#include <algorithm>
#include <map>

#include "interpret/endless.hpp"
#include "interpret/satisfies.hpp"

namespace wp::interpret {
namespace {

bool fits_its_record(const Cell& cell, const Program& program) {
  return cell.record == kUnnamedRecord ||
         (index(cell.record) < program.records.size() &&
          std::ranges::equal(cell, program.at(cell.record).sorts, {}, sort_of));
}

bool mentions(const State& state, const Value& value) {
  const auto has_it = [&](const auto& values) { return std::ranges::find(values, value) != values.end(); };
  return has_it(state.store) ||
         std::ranges::any_of(state.heap, [&](const auto& entry) { return has_it(entry.second); });
}

// Plays a witness once, and remembers what it takes to say why a run ends.
class RecordedRun {
 public:
  RecordedRun(const Task& task, const Witness& witness, smt::Solver& solver, Budget& budget)
      : task_(task), witness_(witness), solver_(solver), budget_(budget), at_(task.program, witness) {}

  std::optional<Mismatch> play() {
    if (!std::ranges::equal(witness_.initial.store, task_.program.sorts, {}, sort_of)) {
      return Mismatch{"the initial store does not fit the program's variables"};
    }
    if (witness_.initial.heap.contains(kNilAddress)) return Mismatch{"the initial heap allocates nil"};
    if (!witness_.initial.stack.empty()) return Mismatch{"the run starts within a call"};
    for (const auto& [address, cell] : witness_.initial.heap) {
      if (!fits_its_record(cell, task_.program)) return Mismatch{"an initial cell does not fit its record"};
    }
    for (points.push_back(at_.point()); !at_.done(); points.push_back(at_.point())) {
      const Command& command = task_.program.at(at_.point()).command;
      if (passes(command) != Truth::yes)
        return Mismatch{"the run goes past an assertion that was not shown to hold"};
      const Status status = at_.advance();
      if (status != Status::running) return interruption(status);
      note(command);
    }
    if (!at_.choices_left().empty()) return Mismatch{"the run leaves some of its choices unused"};
    if (at_.point() != witness_.point) return Mismatch{"the run ends at another command"};
    return std::nullopt;
  }

  const State& state() const { return at_.state(); }

  // Whether the run ends normally where it stands.
  Truth finishes() {
    const Status status = attempt();
    if (status == Status::stopped) return Truth::yes;
    if (status != Status::exited) return Truth::no;
    const std::optional<Formula>& postcondition = task_.specification.postcondition;
    return postcondition ? satisfies(state(), *postcondition, task_.definitions, solver_, budget_)
                         : Truth::yes;
  }

  std::optional<Fault> fault() {
    const Point& point = task_.program.at(at_.point());
    Fault found{FaultKind::missing_slot, at_.point(), point.span};
    if (const std::optional<Var> base = address_used(point.command)) found.address = state().address(*base);
    if (passes(point.command) == Truth::no) {
      found.kind = FaultKind::failed_assertion;
      return found;
    }
    switch (attempt()) {
      case Status::missing_slot:
        return found;
      case Status::unallocated:
        return unallocated(std::move(found), std::holds_alternative<command::Free>(point.command));
      case Status::failed:
        found.kind = std::get<command::Fail>(point.command).reason == command::Fail::Reason::assertion
                         ? FaultKind::failed_assertion
                         : FaultKind::division_by_zero;
        return found;
      case Status::exited:
        if (finishes() == Truth::no) return violation(std::move(found));
        break;
      case Status::running:
      case Status::stopped:
      case Status::bad_choice:
        break;
    }
    found.kind = FaultKind::lost_cell;
    found.leaked = lost_cells();
    return found.leaked.empty() ? std::nullopt : std::optional(found);
  }

  std::vector<PointId> points;

 private:
  Mismatch interruption(Status status) const {
    const std::string when =
        " after " + std::to_string(at_.step()) + " of its " + std::to_string(witness_.steps) + " steps";
    if (status == Status::bad_choice) return {"a choice is missing or not allowed" + when};
    return {(status == Status::stopped || status == Status::exited ? "the run ends" : "the run faults") +
            when};
  }

  Status attempt() const {
    State scratch = state();
    RecordedChoices none({});
    PointId point = at_.point();
    return execute(task_.program, point, scratch, none);
  }

  std::vector<Address> lost_cells() const {
    if (!task_.specification.keepers) return {};
    std::vector<Value> pending;
    if (at_.point() == exit_of(task_.program)) {
      for (const Var keeper : *task_.specification.keepers) pending.push_back(state().value(keeper));
    } else {
      pending = state().store;
      for (const Activation& call : state().stack)
        pending.insert(pending.end(), call.saved.begin(), call.saved.end());
    }
    std::map<Address, Cell> unreached(state().heap.begin(), state().heap.end());
    while (!pending.empty()) {
      const auto* address = std::get_if<Address>(&pending.back());
      const auto cell = unreached.extract(address != nullptr ? *address : kNilAddress);
      pending.pop_back();
      if (cell) pending.insert(pending.end(), cell.mapped().begin(), cell.mapped().end());
    }
    std::vector<Address> lost;
    for (const auto& entry : unreached) lost.push_back(entry.first);
    return lost;
  }

  Truth passes(const Command& command) const {
    const auto* check = std::get_if<command::Check>(&command);
    return check == nullptr ? Truth::yes
                            : satisfies(state(), check->formula, task_.definitions, solver_, budget_);
  }

  // After the command has run.
  void note(const Command& command) {
    const std::uint64_t step = at_.step() - 1;
    const auto invent = [&](const Value& value) {
      if (const auto* address = std::get_if<Address>(&value)) invented_.emplace(*address, step);
    };
    std::uint64_t cost = 1;
    using namespace command;
    std::visit(
        Overloaded{
            [&](const Free& release) { freed_[state().address(release.base)] = step; },
            [&](const New& made) {
              std::ranges::for_each(state().heap.at(state().address(made.target)), invent);
            },
            [&](const Havoc& havoc) { invent(state().value(havoc.target)); },
            [&](const Compute& compute) {
              cost = std::get<Integer>(state().store[compute.target.index()]).words();
            },
            [](const OneOf<Skip, Stop, Exit, Fail, Assign, Load, Store, Branch, Check, Call, Return> auto&) {
            },
        },
        command);
    budget_.spend(cost);
  }

  Fault unallocated(Fault found, bool frees) const {
    const Address address = found.address.value_or(kNilAddress);
    if (address == kNilAddress) {
      found.kind = FaultKind::nil_dereference;
    } else if (freed_.contains(address)) {
      found.kind = frees ? FaultKind::double_free : FaultKind::use_after_free;
      found.cause = freed_.at(address);
    } else if (invented_.contains(address) && !mentions(witness_.initial, address)) {
      found.kind = FaultKind::uninitialised_pointer;
      found.cause = invented_.at(address);
    } else {
      found.kind = FaultKind::dangling_pointer;
    }
    return found;
  }

  Fault violation(Fault found) {
    Formula with_true = task_.specification.postcondition.value_or(Formula{});
    for (Heap& disjunct : with_true) disjunct.partial = true;
    Derivation derivation;
    const bool leaks =
        satisfies(state(), with_true, task_.definitions, solver_, budget_, &derivation) == Truth::yes;
    found.kind = leaks ? FaultKind::leak : FaultKind::postcondition_violated;
    found.leaked = std::move(derivation.spare);
    found.span = task_.specification.postcondition_span;
    if (points.size() > 1 && task_.sources) {
      const Span last = task_.program.at(points[points.size() - 2]).span;
      if (task_.sources->text(last) == "return") found.span = last;
    }
    return found;
  }

  const Task& task_;
  const Witness& witness_;
  smt::Solver& solver_;
  Budget& budget_;
  Playback at_;
  std::map<Address, std::uint64_t> freed_;     // The step of the latest free.
  std::map<Address, std::uint64_t> invented_;  // The step of the first choice that held it.
};

std::uint64_t stem_of(const Witness& witness) {
  return std::visit(Overloaded{
                        [](const OneOf<ending::Repeats, ending::Recurs> auto& lasso) { return lasso.stem; },
                        [&](const OneOf<ending::Finishes, ending::Faults, ending::Confined> auto&) {
                          return witness.steps;
                        },
                    },
                    witness.ending);
}

// Checks a run that claims to go round a lap for ever, by `check` at the start of that lap.
template <typename Check>
std::optional<Mismatch> check_lasso(const Task& task, const Witness& witness, const RecordedRun& run,
                                    Budget& budget, const Check& check) {
  const std::uint64_t stem = stem_of(witness);
  if (stem >= witness.steps || run.points[stem] != witness.point) {
    return Mismatch{"the repeating part is empty, or does not end where it starts"};
  }
  Playback lap(task.program, witness);
  for (; lap.step() < stem; lap.advance()) budget.spend();
  return check(lap);
}

std::optional<Mismatch> check_finish(const ending::Finishes& claim, RecordedRun& run) {
  const Truth finishes = run.finishes();
  if (finishes == Truth::unknown) return Mismatch{"the postcondition could not be decided"};
  if (finishes == Truth::no) return Mismatch{"the run does not end normally"};
  if (claim.state.store != run.state().store || claim.state.heap != run.state().heap)
    return Mismatch{"the run ends in another state"};
  return std::nullopt;
}

std::optional<Mismatch> check_fault(const ending::Faults& claim, const std::optional<Fault>& fault) {
  if (!fault) return Mismatch{"the run does not end in a fault"};
  if (fault->kind == claim.kind) return std::nullopt;
  return Mismatch{"the run ends in another fault: " + std::string(to_string(fault->kind))};
}

}  // namespace

std::uint64_t Replayed::stem() const { return stem_of(witness_); }

Status Playback::advance() {
  const Status status = execute(*program_, point_, state_, choices_);
  if (status == Status::running) ++step_;
  return status;
}

std::variant<Replayed, Mismatch> replay(const Task& task, Witness witness, smt::Solver& solver,
                                        Budget& budget) {
  const bool is_test = std::holds_alternative<ending::Finishes>(witness.ending);
  if (!task.program.limits.empty() && !is_test) {
    const RunKind kind = witness.is_fault() ? RunKind::finite : RunKind::endless;
    return replay(within_limits(task, kind), std::move(witness), solver, budget);
  }
  RecordedRun run(task, witness, solver, budget);
  if (std::optional<Mismatch> mismatch = run.play()) return *mismatch;
  const Truth allowed =
      satisfies(witness.initial, task.specification.precondition, task.definitions, solver, budget);
  if (allowed == Truth::no) return Mismatch{"the initial state does not satisfy the precondition"};
  if (allowed == Truth::unknown)
    return Mismatch{"the initial state was not shown to satisfy the precondition"};

  std::optional<Fault> fault;
  PointId furthest{};
  const std::optional<Mismatch> mismatch = std::visit(
      Overloaded{
          [&](const ending::Finishes& claim) { return check_finish(claim, run); },
          [&](const ending::Faults& claim) { return check_fault(claim, fault = run.fault()); },
          [&](const ending::Repeats&) {
            return check_lasso(task, witness, run, budget, [&](const Playback& lap) {
              return check_repetition(task, lap, solver, budget);
            });
          },
          [&](const ending::Recurs& claim) {
            return check_lasso(task, witness, run, budget, [&](const Playback& lap) {
              return check_recurrence(task, lap, claim.set, claim.picks, solver, budget);
            });
          },
          [&](const ending::Confined& claim) {
            return check_confinement(task, witness.point, run.state(), claim, solver, budget, &furthest);
          },
      },
      witness.ending);
  if (mismatch) return *mismatch;
  State final = run.state();
  return Replayed(std::move(witness), std::move(fault), std::move(run.points), std::move(final), furthest);
}

std::optional<FaultKind> diagnose(const Task& task, const Witness& witness, smt::Solver& solver,
                                  Budget& budget) {
  RecordedRun run(task, witness, solver, budget);
  if (run.play()) return std::nullopt;
  const std::optional<Fault> fault = run.fault();
  return fault ? std::optional(fault->kind) : std::nullopt;
}

}  // namespace wp::interpret
