// Guesses a set of states that one lap leads back into: what the states of an orbit have in common.
#include <algorithm>
#include <map>
#include <set>

#include "divergence/invariants.hpp"
#include "divergence/orbit.hpp"
#include "interpret/endless.hpp"
#include "support/tuning.hpp"

namespace wp::divergence {

using linear::WideForm;
using symbolic::Event;
using symbolic::Fate;
using symbolic::Path;
using symbolic::Pointer;
using symbolic::Term;

namespace {

using interpret::Address;
using interpret::State;

// Walks all the states in step. A place is a cell of the set if it holds a cell of its own in each of them.
class CommonShape {
 public:
  CommonShape(std::vector<const State*> states, std::span<const Var> live, std::size_t depth)
      : states_(std::move(states)), used_(states_.size()) {
    set.partial = true;
    names_.emplace(std::vector(states_.size(), interpret::kNilAddress), kNil);
    for (const Var var : live) {
      const Var name = name_of(var, 0, [&](std::size_t at) { return states_[at]->value(var); });
      if (name != var) set.equalities.emplace_back(var, name);
    }
    for (std::size_t done = 0;
         done < places_.size() && set.atoms.size() < std::max(depth, tuning::divergence::kMostCommonCells);
         ++done) {
      const Place place = places_[done];
      is_cut = is_cut || place.depth >= depth;
      if (place.depth < depth && is_own_cell(place.addresses)) add_cell(place);
    }
    add_disequalities();
    example.store = states_.front()->store;
  }

  Heap set;
  Samples samples;
  State example;        // The first state, with only the cells of the set.
  bool is_cut = false;  // A greater depth might show more.

 private:
  struct Place {
    Var name;
    std::vector<Address> addresses;
    std::size_t depth = 0;
  };

  template <typename Read>
  Var name_of(Var proposed, std::size_t depth, const Read& read) {
    std::vector<Address> addresses;
    for (std::size_t at = 0; at < states_.size(); ++at) {
      if (proposed.is_integer()) samples[proposed].push_back(std::get<Integer>(read(at)));
      if (!proposed.is_integer()) addresses.push_back(std::get<Address>(read(at)));
    }
    if (proposed.is_integer()) return proposed;
    const auto [entry, is_new] = names_.emplace(addresses, proposed);
    if (is_new) places_.push_back({proposed, std::move(addresses), depth});
    return entry->second;
  }

  bool is_own_cell(const std::vector<Address>& addresses) const {
    for (std::size_t at = 0; at < states_.size(); ++at) {
      if (!states_[at]->heap.contains(addresses[at]) || used_[at].contains(addresses[at]) ||
          states_[at]->heap.at(addresses[at]).record != states_[0]->heap.at(addresses[0]).record ||
          !std::ranges::equal(states_[at]->heap.at(addresses[at]), states_[0]->heap.at(addresses[0]), {},
                              interpret::sort_of, interpret::sort_of)) {
        return false;
      }
    }
    return true;
  }

  void add_cell(const Place& place) {
    const interpret::Cell& first = states_[0]->heap.at(place.addresses[0]);
    example.heap.emplace(place.addresses[0], first);
    Atom cell{first.record, {place.name}};
    for (std::size_t slot = 0; slot < first.size(); ++slot) {
      const Var proposed(VarKind::bound, bound_, interpret::sort_of(first[slot]));
      cell.args.push_back(name_of(proposed, place.depth + 1, [&](std::size_t at) {
        return states_[at]->heap.at(place.addresses[at])[slot];
      }));
      if (cell.args.back() == proposed) ++bound_;
    }
    for (std::size_t at = 0; at < states_.size(); ++at) used_[at].insert(place.addresses[at]);
    set.atoms.push_back(std::move(cell));
  }

  void add_disequalities() {
    const auto is_fixed = [&](Var var) {
      return var.is_nil() || std::ranges::find(set.atoms, var, &Atom::address) != set.atoms.end();
    };
    for (const auto& [these, left] : names_) {
      for (const auto& [those, right] : names_) {
        if (right < left && !(is_fixed(left) && is_fixed(right)) &&
            std::ranges::equal(these, those, std::not_equal_to{})) {
          set.disequalities.emplace_back(left, right);
        }
      }
    }
  }

  std::vector<const State*> states_;
  std::vector<std::set<Address>> used_;
  std::map<std::vector<Address>, Var> names_;
  std::vector<Place> places_;
  std::uint32_t bound_ = 0;
};

// What the set's variables stand for on a path; empty if the path lacks one of the set's cells.
std::optional<std::map<Var, Term>> match_set(const Heap& set, std::span<const Var> live, const Path& path) {
  std::map<Var, Term> terms;
  for (const Var var : live) terms.emplace(var, path.term(var));
  for (const Atom& cell : set.atoms) {
    const Pointer address = terms.at(cell.address()).pointer;
    if (!path.memory.is_allocated(address) || path.memory.slots(address).size() + 1 != cell.args.size()) {
      return std::nullopt;
    }
    for (std::size_t at = 1; at < cell.args.size(); ++at) {
      const Term& held = path.memory.slots(address)[at - 1];
      if (held.sort() != cell.args[at].sort()) return std::nullopt;
      terms.emplace(cell.args[at], held);
    }
  }
  return terms;
}

// Makes the path's latest command choose the integers that the example chose.
void imitate(const Command& command, const State& example, Path& path) {
  const auto constant = [](const interpret::Value& value) {
    return Term::of(WideForm::number(std::get<Integer>(value)));
  };
  if (const auto* havoc = std::get_if<command::Havoc>(&command);
      havoc != nullptr && havoc->target.is_integer()) {
    path.store[havoc->target.index()] = constant(example.value(havoc->target));
  } else if (const auto* made = std::get_if<command::New>(&command)) {
    const interpret::Cell& cell = example.heap.at(example.address(made->target));
    for (std::size_t slot = 0; slot < cell.size(); ++slot) {
      const bool is_number = interpret::sort_of(cell[slot]) == Sort::integer;
      path.memory.write(path.pointer(made->target), slot, is_number ? constant(cell[slot]) : Term{});
    }
  }
}

bool follow_lap(const Executor& executor, interpret::Playback lap, const Picks& picks, Path& path) {
  for (path.point = lap.point(); !lap.done();) {
    const Command& command = executor.task.program.at(lap.point()).command;
    const auto pick = std::ranges::find(picks, lap.point(), &Picks::value_type::point);
    lap.advance();
    std::vector<Path> forks;
    executor.step(path, forks);
    if (path.point != lap.point() && !forks.empty()) path = std::move(forks.front());
    if (path.fate != Fate::running || path.point != lap.point()) return false;
    imitate(command, lap.state(), path);
    if (pick == picks.end()) continue;
    const auto has_number = [&](Var var) { return path.term(var).number != nullptr; };
    if (!std::ranges::all_of(Heap{.facts = {{pick->value}}}.variables(), has_number)) return false;
    path.store[std::get<command::Havoc>(command).target.index()] =
        Term::of(path.integers.evaluate(pick->value, [&](Var var) { return *path.term(var).number; }));
  }
  return true;
}

// Whether a set keeps only as much as a few guesses need, or all that its states share.
enum class Detail : std::uint8_t { least, all };

// The facts that let the lap run again, from running it once with a symbol for each integer of the set.
std::optional<std::vector<Fact>> lap_facts(const Executor& executor, const interpret::Playback& lap,
                                           const CommonShape& shape, const Orbit& orbit, Detail detail) {
  const std::span<const Var> live = orbit.variables;
  std::vector<Var> integers;
  std::ranges::copy_if(live, std::back_inserter(integers), &Var::is_integer);
  Path path = executor.start_in(shape.example, integers, true);
  const auto before = match_set(shape.set, live, path);
  if (!before || !follow_lap(executor, lap, orbit.picks, path)) return std::nullopt;
  const auto after = match_set(shape.set, live, path);
  if (!after || path.integers.definitions().size() > tuning::divergence::kMostDefinitionsInlined)
    return std::nullopt;

  std::vector<Expr> meaning(path.integers.symbols());
  const auto inlined = [&](const WideForm& term) {
    return expr_of(term).replaced([&](Var symbol) { return meaning[symbol.index()]; });
  };
  std::vector<Fact> facts;
  Samples samples;
  for (const auto& [var, values] : shape.samples) {
    const bool is_fixed =
        detail == Detail::all && std::ranges::count(values, values.front()) == std::ssize(values);
    Expr& value = meaning[before->at(var).number->terms.front().first.index()];
    value = is_fixed ? Expr::literal(values.front().decimal()) : Expr::variable(var);
    if (is_fixed) facts.push_back({Expr::variable(var), Relation::equal, value});
    if (!is_fixed) samples.emplace(var, values);
  }
  for (const auto& [symbol, op, left, right] : path.integers.definitions()) {
    meaning[symbol.index()] = Expr::binary(op, inlined(left), inlined(right));
  }
  std::vector<Fact> tests;
  for (const Event* event : path.trail.events()) {
    if (event->kind != Event::Kind::comparison) continue;
    const WideForm& difference = *event->terms.front().number;
    const Fact test{inlined({difference.terms}), event->relation,
                    Expr::literal((-difference.constant).decimal())};
    if (interpret::is_well_formed(test, executor.task.program)) tests.push_back(test);
  }
  Update update;
  for (const auto& entry : samples) update.emplace(entry.first, inlined(*after->at(entry.first).number));
  std::ranges::move(persistent_facts(samples, tests, {&update, 1}, executor.solver, executor.budget),
                    std::back_inserter(facts));
  return facts;
}

std::optional<interpret::Replayed> recurrence_from(const Executor& executor, const Orbit& orbit,
                                                   std::size_t first, std::size_t period,
                                                   Detail detail = Detail::least) {
  std::vector<const State*> states;
  for (std::size_t at = first; at < orbit.visits.size(); at += period)
    states.push_back(&orbit.visits[at].state);
  if (states.size() < tuning::divergence::kFewestSamples) return std::nullopt;
  const std::uint64_t stem = orbit.visits[first].steps;
  interpret::Witness witness = orbit.up_to(first + period, {});
  interpret::Playback lap(executor.task.program, witness);
  for (; lap.step() < stem; lap.advance()) executor.budget.spend();

  using Depths = std::vector<std::size_t>;
  for (const std::size_t depth : detail == Detail::all
                                     ? Depths{tuning::divergence::kMostExactCells}
                                     : Depths{0, 1, 2, tuning::divergence::kMostCommonCells}) {
    CommonShape shape(states, orbit.variables, depth);
    Heap& set = shape.set;
    executor.budget.spend(states.size() * (1 + set.atoms.size()) + set.disequalities.size());
    if (std::optional<std::vector<Fact>> facts = lap_facts(executor, lap, shape, orbit, detail)) {
      set.facts = std::move(*facts);
      const auto works = [&] {
        return !interpret::check_recurrence(executor.task, lap, set, orbit.picks, executor.solver,
                                            executor.budget);
      };
      bool found = works();
      if (!found && !std::exchange(set.disequalities, {}).empty()) found = works();
      if (found) {
        drop_needless(set.facts, works);
        drop_needless(set.disequalities, works);
        drop_needless(set.equalities, works);
        witness.ending = interpret::ending::Recurs{stem, set, orbit.picks};
        return executor.replayed(witness);
      }
    }
    if (!shape.is_cut) break;
  }
  return std::nullopt;
}

}  // namespace

std::optional<interpret::Replayed> find_exact_recurrence(const Executor& executor, const Orbit& orbit) {
  for (const std::size_t first : {std::size_t{0}, orbit.period}) {
    if (auto run = recurrence_from(executor, orbit, first, orbit.period, Detail::all)) return run;
  }
  return std::nullopt;
}

std::optional<interpret::Replayed> find_recurrence(const Executor& executor, const Orbit& orbit) {
  const std::vector<Orbit::Visit>& visits = orbit.visits;
  const std::size_t middle = visits.size() / 2;
  for (std::size_t period = 1; period <= tuning::divergence::kLongestPeriod && period < middle; ++period) {
    std::size_t first = visits.size() - 1 - period;  // From this visit on, the routes have this period.
    while (first > 0 && visits[first].route == visits[first + period].route) --first;
    if (first > middle) continue;
    if (auto run = recurrence_from(executor, orbit, first, period)) return run;
    // Some terms take a few laps to find their direction.
    if (auto run = first < middle ? recurrence_from(executor, orbit, middle, period) : std::nullopt)
      return run;
    // A multiple of the period helps with a sign that alternates, or else only with a walk round a ring.
    if (period > 1 && visits.back().state.heap.size() <= period) break;
  }
  return std::nullopt;
}

}  // namespace wp::divergence
