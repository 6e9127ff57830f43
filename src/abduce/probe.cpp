#include "abduce/probe.hpp"

#include <algorithm>
#include <ranges>

#include "interpret/satisfies.hpp"
#include "logic/print.hpp"
#include "support/tuning.hpp"
#include "symbolic/concrete.hpp"

namespace wp::abduce {
namespace {

using learn::Path;
using learn::Run;
using symbolic::Fate;

// The opposite of the comparison, if it speaks only of the initial values of these variables.
std::optional<Fact> opposite_over(const symbolic::Event& event, const Path& path,
                                  std::span<const Var> inputs) {
  Substitution names;
  for (const Var input : inputs) {
    const symbolic::Term& term = (*path.inputs)[input.index()];
    if (input.is_number() && term.number->terms.size() == 1)
      names.set(term.number->terms.front().first, input);
  }
  const linear::WideForm& form = *event.terms.front().number;
  if (std::ranges::any_of(form.terms, [&](const auto& term) { return names.find(term.first) == nullptr; }))
    return std::nullopt;
  const std::optional<linear::Constraint> constraint = linear::constraint_of(
      {linear::expr_of(form).renamed(std::cref(names)), opposite(event.relation), Expr()});
  return constraint ? std::optional(linear::fact_of(*constraint)) : std::nullopt;
}

}  // namespace

Probe::Probe(Task task, std::vector<Var> inputs, smt::Solver& solver, Budget& budget)
    : inputs_(std::move(inputs)),
      first_spare_(static_cast<std::uint32_t>(task.program.variables.size())),
      task_(prepared(std::move(task))),
      executor_(task_, solver, budget) {}

// Adds the spare variables, and makes some of them the named existentials of what is given.
Task Probe::prepared(Task task) {
  Program& program = task.program;
  program.variables.resize(first_spare_ + tuning::abduce::kMostSpares);
  program.sorts.resize(program.variables.size(), Sort::pointer);
  program.temporary.resize(program.variables.size());
  std::ranges::copy_if(inputs_, std::back_inserter(blank_.open), std::not_fn(&Var::is_integer));
  given_ = task.specification.precondition.front();
  const std::vector<std::string>& names = task.specification.precondition_names.front();
  Substitution spares;
  for (const Var var : given_.variables()) {
    if (var.kind() != VarKind::bound || var.is_integer() || names[var.index()].empty() ||
        blank_.spares.size() == tuning::abduce::kMostSpares)
      continue;
    spares.set(var, blank_.open.emplace_back(program.variable(first_spare_ + blank_.spares.size())));
    blank_.spares.push_back(names[var.index()]);
  }
  given_ = given_.renamed(std::cref(spares));
  return task;
}

std::optional<Var> Probe::spare(Guess& guess, const std::string& name) const {
  if (guess.spares.size() == tuning::abduce::kMostSpares) return std::nullopt;
  const auto is_taken = [&](const std::string& primed) {
    const auto has = [&](const std::vector<std::string>& names) {
      return std::ranges::count(names, primed) > 0;
    };
    return has(guess.spares) || std::ranges::any_of(task_.specification.precondition_names, has) ||
           std::ranges::any_of(task_.specification.postcondition_names, has);
  };
  std::string primed = name + "'";
  for (int number = 2; is_taken(primed); ++number) primed = name + std::to_string(number) + "'";
  guess.spares.push_back(primed);
  return task_.program.variable(first_spare_ + guess.spares.size() - 1);
}

std::vector<Var> Probe::pointers_of(const Guess& guess) const {
  std::vector<Var> pointers;
  std::ranges::copy_if(inputs_, std::back_inserter(pointers), std::not_fn(&Var::is_integer));
  for (std::size_t i = 0; i < guess.spares.size(); ++i)
    pointers.push_back(task_.program.variable(first_spare_ + i));
  return pointers;
}

Var Probe::wildcard(const Guess& guess, Sort sort) const {
  return {VarKind::bound, std::max(given_.next_index(VarKind::bound), guess.heap.next_index(VarKind::bound)),
          sort};
}

std::vector<std::string> Probe::atoms_of(const Guess& guess, const Definitions& definitions) const {
  const Heap& heap = guess.heap;
  const auto uses = [&](Var var) {
    std::ptrdiff_t count = 0;
    for (const Atom& atom : heap.atoms) count += std::ranges::count(atom.args, var);
    return count + std::ranges::count(Heap{heap.equalities, heap.disequalities}.variables(), var);
  };
  const VarNames names = [&](Var var) -> std::string {
    if (var.is_nil()) return "nil";
    if (var.kind() == VarKind::bound) return "_";
    if (var.index() < first_spare_) return task_.program.variables[var.index()];
    const std::size_t position = var.index() - first_spare_;
    return position >= blank_.spares.size() && uses(var) == 1 ? "_" : guess.spares[position];
  };
  std::vector<std::string> atoms;
  for (const Atom& atom : heap.atoms) atoms.push_back(to_string(atom, definitions, names));
  for (const auto& [left, right] : heap.equalities) atoms.push_back(names(left) + " = " + names(right));
  for (const auto& [left, right] : heap.disequalities) atoms.push_back(names(left) + " != " + names(right));
  for (const Fact& fact : heap.facts) atoms.push_back(to_string(fact, names));
  return atoms;
}

Heap Probe::whole(const Guess& guess) const {
  Heap heap = given_;
  heap.conjoin(guess.heap);
  return heap;
}

std::optional<Run> Probe::start(const Guess& guess) const {
  std::vector<Var> unknown = pointers_of(guess);
  std::ranges::copy(executor_.liveness.at(PointId{}), std::back_inserter(unknown));
  sort_unique(unknown);
  std::vector<Path> paths = executor_.unfolder.open({whole(guess)}, unknown);
  if (paths.empty()) return std::nullopt;
  Run run{std::move(paths.front())};
  run.path.integers.uses_solver = false;
  for (const Var var : guess.open) run.open.push_back({run.path.pointer(var), var});
  return run;
}

void Probe::run(Trial& trial, std::size_t runs) const {
  if (trial.runs >= runs) return;
  const Program& program = task_.program;
  const std::optional<Run> first = start(trial.guess);
  trial.is_safe = trial.is_safe && first.has_value();
  trial.covered.resize(2 * program.points.size());
  for (; first && trial.runs < runs && trial.is_safe; ++trial.runs) {
    Run run = *first;
    budget().spend(run.path.weight());
    walker_.walk(run, trial.runs, learn::Walker::Aim::fault,
                 [&](PointId from, const Path& path, bool /*is_taken*/) {
                   const bool branches = std::holds_alternative<command::Branch>(program.at(from).command);
                   if (!std::holds_alternative<command::Fail>(program.at(path.point).command))
                     trial.covered.set(2 * index(from) + (branches && !path.last_outcome ? 1 : 0));
                 });
    for (const Run::Open& need : run.needed) {
      trial.need = trial.need.value_or(need.origin);
      trial.is_deep = trial.is_deep || (need.origin == trial.need && need.depth >= tuning::abduce::kDeep);
    }
    if (run.path.fate == Fate::faulted) judge_fault(run, first->path, trial);
  }
}

// A fault that may come of the cells which the run made up is left for a later guess to meet again.
void Probe::judge_fault(Run& run, const Path& start, Trial& trial) const {
  const Command& command = task_.program.at(run.path.point).command;
  const std::optional<Var> base = address_used(command);
  const auto is_base = [&](const Run::Open& open) {
    return open.depth > 0 && open.pointer == run.path.pointer(*base);
  };
  if (base ? std::ranges::any_of(run.open, is_base) : !run.needed.empty()) return;
  const auto* check = std::get_if<command::Check>(&command);
  const std::optional<Formula>& postcondition = task_.specification.postcondition;
  const Formula* claim = check != nullptr ? &check->formula : nullptr;
  if (std::holds_alternative<command::Exit>(command) && postcondition) claim = &*postcondition;
  for (const Var var : claim != nullptr ? free_variables(*claim) : std::vector<Var>()) {
    const auto holds = [&](const Run::Open& open) { return open.pointer == run.path.pointer(var); };
    const auto open = std::ranges::find_if(run.open, holds);
    if (open == run.open.end() || run.path.memory.is_taken(open->pointer)) continue;
    trial.is_deep = trial.is_deep || !trial.need;
    trial.need = trial.need.value_or(open->origin);
    return;
  }
  std::vector<Heap> found = remedies(run.path, start, trial.guess);
  executor_.unfolder.complete(run.path, tuning::abduce::kCompletionEffort);
  if (!run.path.is_feasible()) return;
  trial.is_safe = false;
  trial.remedies = std::move(found);
}

std::vector<Heap> Probe::remedies(const Path& path, const Path& start, const Guess& guess) const {
  std::vector<Heap> all;
  const std::vector<const symbolic::Event*> events = path.trail.events();
  for (const symbolic::Event* event : std::views::reverse(events)) {
    if (event->kind != symbolic::Event::Kind::comparison) continue;
    if (std::optional<Fact> fact = opposite_over(*event, path, inputs_)) all.push_back({.facts = {*fact}});
  }
  const std::vector<Var> pointers = pointers_of(guess);
  const auto equal_in = [&](const Path& in, Var one, Var other) {
    return in.memory.are_equal(start.pointer(one), start.pointer(other));
  };
  const bool is_claim = !address_used(task_.program.at(path.point).command);
  for (std::size_t i = 0; i < pointers.size(); ++i) {
    for (std::size_t k = 0; k <= i; ++k) {
      const VarPair pair(pointers[i], k == 0 ? kNil : pointers[k - 1]);
      const std::optional<bool> are_equal = equal_in(path, pair.first, pair.second);
      if (!are_equal || equal_in(start, pair.first, pair.second)) continue;
      if (*are_equal) all.push_back({.disequalities = {pair}});
      if (!*are_equal && is_claim) all.push_back({.equalities = {pair}});
      if (*are_equal) break;
    }
  }
  return all;
}

std::optional<Trial> Probe::mended(Guess guess) const {
  std::optional<Trial> best;
  std::vector<std::pair<Guess, std::size_t>> pending;
  pending.emplace_back(std::move(guess), 0);
  for (std::size_t next = 0; next < std::min(pending.size(), tuning::abduce::kMostMendings); ++next) {
    const std::size_t facts = pending[next].second;
    Trial trial{std::move(pending[next].first)};
    run(trial, tuning::abduce::kRunsPerGuess);
    for (const Heap& remedy : trial.remedies) {
      if (!best || facts == 0) pending.emplace_back(trial.guess, facts + 1).first.heap.conjoin(remedy);
    }
    if (trial.is_safe && (!best || trial.covered.count() > best->covered.count())) best = std::move(trial);
  }
  return best;
}

const std::vector<interpret::State>& Probe::models_of(const Trial& trial) const {
  if (trial.models) return *trial.models;
  std::vector<interpret::State>& models = trial.models.emplace();
  const std::optional<Run> first = start(trial.guess);
  for (std::size_t seed = 0; first && seed < tuning::abduce::kModels; ++seed) {
    Path path = first->path;
    if (seed == 0) executor_.unfolder.complete(path, tuning::abduce::kCompletionEffort);
    if (!path.is_feasible() && seed == 0) break;
    if (walker_.unfold(path, seed)) models.push_back(symbolic::state_of(path));
  }
  return models;
}

bool Probe::is_within(const Trial& part, std::span<const Trial> others) const {
  Formula wider;
  for (const Trial& other : others) {
    const std::uint32_t fresh = wildcard(other.guess, Sort::pointer).index();
    wider.push_back(whole(other.guess).renamed([&](Var var) {
      const bool is_spare = var.kind() == VarKind::program && var.index() >= first_spare_;
      return is_spare ? Var(VarKind::bound, fresh + var.index() - first_spare_) : var;
    }));
    wider.back().partial = true;
  }
  return std::ranges::all_of(models_of(part), [&](const interpret::State& state) {
    return interpret::satisfies(state, wider, task_.definitions, executor_.solver, budget()) ==
           interpret::Truth::yes;
  });
}

std::vector<learn::Sample> Probe::footprints(const learn::Tests& tests) const {
  std::vector<learn::Sample> samples;
  const std::optional<Run> first = start(blank_);
  for (std::size_t seed = 0; first && seed < tuning::learn::kRuns; ++seed) {
    Run run = *first;
    walker_.walk(run, seed, learn::Walker::Aim::finish, [](PointId, const Path&, bool) {});
    const bool is_sound = run.path.fate == Fate::finished || run.path.point == exit_of(task_.program);
    if (is_sound && run.path.is_feasible())
      samples.emplace_back(learn::footprint(run.path, pointers_of(blank_), tests)).run = seed;
  }
  return samples;
}

}  // namespace wp::abduce
