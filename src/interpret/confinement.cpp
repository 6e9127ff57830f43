// Shows that a run can neither end nor fault, by following every command that it can still reach.
#include <algorithm>
#include <functional>
#include <map>
#include <set>

#include "interpret/endless.hpp"
#include "interpret/pointer_facts.hpp"

namespace wp::interpret {
namespace {

// A point keeps so many cases of its pointers apart. With more, it keeps what they have in common.
constexpr std::size_t kMostCasesAtAPoint = 16;
// After so many tests of integers that may go either way, all but the claim's facts is forgotten.
constexpr std::size_t kMostTestsRemembered = 4;

class Confinement {
 public:
  Confinement(const Program& program, RecordId record, const Liveness& liveness,
              const ending::Confined& claim, smt::Solver& solver, Budget& budget)
      : program_(program),
        record_(record),
        liveness_(liveness),
        claim_(claim),
        solver_(solver),
        budget_(budget) {
    for (const auto& [point, holds] : claim.turns) turns_.emplace(point, holds);
  }

  // Whether no reachable command lets the run out.
  bool holds_from(PointId start, PointerFacts facts) {
    reach(start, std::move(facts));
    while (!pending_.empty()) {
      const PointId id = pending_.extract(pending_.begin()).value();
      for (PointerFacts& one : at_.at(id).take_new()) {
        if (!step(id, std::move(one))) return false;
      }
    }
    starts_ = {start};
    for (std::size_t done = 0; done < starts_.size();) {
      if (!keeps_facts(starts_[done++], {claim_.facts})) return false;
    }
    return true;
  }

  PointId furthest() const { return at_.rbegin()->first; }

 private:
  // Whenever the run is at a point, one of that point's cases fits.
  class Cases {
   public:
    bool add(PointerFacts facts) {
      if (std::ranges::any_of(cases_, [&](const Case& old) { return old.facts.covers(facts); })) return false;
      std::erase_if(cases_, [&](const Case& old) { return facts.covers(old.facts); });
      is_merged_ = is_merged_ || cases_.size() == kMostCasesAtAPoint;
      for (; is_merged_ && !cases_.empty(); cases_.pop_back()) facts.widen(cases_.back().facts);
      cases_.push_back({std::move(facts)});
      return true;
    }
    std::vector<PointerFacts> take_new() {
      std::vector<PointerFacts> fresh;
      for (Case& one : cases_) {
        if (std::exchange(one.is_new, false)) fresh.push_back(one.facts);
      }
      return fresh;
    }

   private:
    struct Case {
      PointerFacts facts;
      bool is_new = true;
    };
    std::vector<Case> cases_;
    bool is_merged_ = false;
  };

  void reach(PointId point, PointerFacts facts) {
    budget_.spend(1 + facts.size() / 8);
    facts.keep_only(liveness_.at(point));
    if (at_[point].add(std::move(facts))) pending_.insert(point);
  }

  bool step(PointId id, PointerFacts facts) {
    const Point& point = program_.at(id);
    const auto* branch = std::get_if<command::Branch>(&point.command);
    if (branch != nullptr && checked_fact(program_, id) == nullptr) {
      follow(id, branch->condition, true, facts);
      follow(id, branch->condition, false, std::move(facts));
      return true;
    }
    if (branch == nullptr && !facts.run(point.command, program_, record_, liveness_.at(point.next)))
      return false;
    reach(point.next, std::move(facts));
    return true;
  }

  void follow(PointId id, const command::Condition& condition, bool outcome, PointerFacts facts) {
    const bool is_possible = std::visit(
        Overloaded{
            [&](const command::PointerTest& test) { return facts.assume(test, outcome); },
            [&](const command::Choice&) { return !turns_.contains(id) || turns_.at(id) == outcome; },
            [&](const Fact& fact) {
              const auto [entry, is_new] = is_possible_.emplace(std::pair(id, outcome), true);
              if (is_new)
                entry->second = !solver_.implies(claim_.facts, std::vector{outcome ? fact.negated() : fact});
              return entry->second;
            },
        },
        condition);
    if (!is_possible) return;
    const PointId next = outcome ? program_.at(id).next : program_.at(id).otherwise;
    reach(next, std::move(facts));
    outcomes_[id].insert(outcome);
  }

  // What is known of the integers since the facts last held. Each value that the commands make gets a name of
  // its own, and nothing is known of a value that is not computed.
  struct Knowledge {
    std::vector<Fact> facts;
    std::map<Var, Var> latest;
    std::size_t tests = 0;

    Var operator()(Var var) const { return latest.contains(var) ? latest.at(var) : var; }
    Fact now(const Fact& fact) const { return fact.renamed(std::cref(*this)); }
  };

  // Whether each way on passes its checks, goes only where it was followed, and makes the facts true again.
  bool keeps_facts(PointId at, Knowledge known) {
    for (;; at = program_.at(at).next) {
      budget_.spend();
      const Point& point = program_.at(at);
      const Fact* checked = checked_fact(program_, at);
      if (checked == nullptr && std::holds_alternative<command::Branch>(point.command))
        return keeps_facts_after_test(at, known);
      if (checked != nullptr && !solver_.implies(known.facts, std::vector{known.now(*checked)})) return false;
      if (const std::optional<Var> target = variable_written(point.command); target && target->is_integer()) {
        const Var name(VarKind::logical, static_cast<std::uint32_t>(at), Sort::integer);
        if (const auto* compute = std::get_if<command::Compute>(&point.command))
          known.facts.push_back(
              {Expr::variable(name), Relation::equal, compute->value.renamed(std::cref(known))});
        known.latest[*target] = name;
      }
      if (point.next <= at) return starts_afresh(point.next, known);
    }
  }

  bool keeps_facts_after_test(PointId at, const Knowledge& known) {
    const Point& point = program_.at(at);
    const auto* test = std::get_if<Fact>(&std::get<command::Branch>(point.command).condition);
    const std::set<bool>& outcomes = outcomes_[at];
    return std::ranges::all_of(outcomes, [&](bool outcome) {
      const PointId next = outcome ? point.next : point.otherwise;
      if (test == nullptr) return starts_afresh(next, known);
      Knowledge after = known;
      const Fact shown = known.now(outcome ? *test : test->negated());
      if (outcomes.size() == 1 && !solver_.implies(known.facts, std::vector{shown})) return false;
      after.facts.push_back(shown);
      after.tests += outcomes.size() - 1;
      return next <= at || after.tests > kMostTestsRemembered ? starts_afresh(next, after)
                                                              : keeps_facts(next, std::move(after));
    });
  }

  bool starts_afresh(PointId point, const Knowledge& known) {
    if (std::ranges::count(starts_, point) == 0) starts_.push_back(point);
    std::vector<Fact> goals;
    for (const Fact& fact : claim_.facts) goals.push_back(known.now(fact));
    return solver_.implies(known.facts, goals);
  }

  const Program& program_;
  RecordId record_;
  const Liveness& liveness_;
  const ending::Confined& claim_;
  smt::Solver& solver_;
  Budget& budget_;
  std::map<PointId, bool> turns_;
  std::map<std::pair<PointId, bool>, bool> is_possible_;  // Of each outcome of a test of integers.
  std::map<PointId, std::set<bool>> outcomes_;            // That were followed.
  std::vector<PointId> starts_;                           // Where the facts hold.
  std::map<PointId, Cases> at_;
  std::set<PointId> pending_;
};

// That of the first cell in reach, or else of the program's first `new`.
RecordId record_in_reach(const State& state, std::span<const Var> live, const Program& program) {
  for (const Address address : addresses_in_reach(state, live)) {
    if (const auto cell = state.heap.find(address); cell != state.heap.end()) return cell->second.record;
  }
  for (const Point& point : program.points) {
    if (const auto* made = std::get_if<command::New>(&point.command)) return made->record;
  }
  return kUnnamedRecord;
}

bool is_closed(const State& state, std::span<const Var> live, const Program& program, RecordId record) {
  return std::ranges::all_of(addresses_in_reach(state, live), [&](Address address) {
    const auto cell = state.heap.find(address);
    return address == kNilAddress ||
           (cell != state.heap.end() && cell->second.record == record &&
            std::ranges::equal(cell->second, program.at(record).sorts, {}, sort_of));
  });
}

bool is_over_program(const Fact& fact, const Program& program) {
  std::vector<Var> vars;
  fact.collect_variables(vars);
  return is_well_formed(fact, program) &&
         std::ranges::all_of(vars, [](Var var) { return var.kind() == VarKind::program; });
}

}  // namespace

const Fact* checked_fact(const Program& program, PointId point) {
  const auto* branch = std::get_if<command::Branch>(&program.at(point).command);
  const bool guards_a_fault = branch != nullptr && std::holds_alternative<command::Fail>(
                                                       program.at(program.at(point).otherwise).command);
  return guards_a_fault ? std::get_if<Fact>(&branch->condition) : nullptr;
}

std::optional<Mismatch> check_confinement(const Task& task, PointId point, const State& state,
                                          const ending::Confined& claim, smt::Solver& solver, Budget& budget,
                                          PointId* furthest) {
  for (const Fact& fact : claim.facts) {
    if (!is_over_program(fact, task.program)) return Mismatch{"a fact is malformed"};
    if (!holds(fact, state)) return Mismatch{"a fact is false at the end of the run"};
  }
  const Liveness liveness(task, budget);
  const RecordId record = record_in_reach(state, liveness.at(point), task.program);
  if (!is_closed(state, liveness.at(point), task.program, record)) {
    return Mismatch{"a pointer in reach dangles, or leads to a cell with other slots than the declared ones"};
  }
  const bool frees = std::ranges::any_of(task.program.points, [](const Point& one) {
    return std::holds_alternative<command::Free>(one.command);
  });
  Confinement confinement(task.program, record, liveness, claim, solver, budget);
  if (!confinement.holds_from(point, {state, liveness.at(point), frees})) {
    return Mismatch{"the run might still end, fault, leave a pointer dangling or break one of its facts"};
  }
  if (furthest != nullptr) *furthest = confinement.furthest();
  return std::nullopt;
}

}  // namespace wp::interpret
