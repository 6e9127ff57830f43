// Shows that a run can neither end nor fault, by following every command that it can still reach.
//
// Invariant: each pointer in reach of the live variables is nil or leads to a cell with all the declared
// slots. Nothing may be freed, and we choose nil for each pointer that the program leaves open, so only nil
// can make a dereference fail.
#include <algorithm>
#include <map>
#include <set>

#include "interpret/endless.hpp"

namespace wp::interpret {
namespace {

struct Known {
  enum class Kind : std::uint8_t {
    nil,          // var = nil
    cell,         // var != nil
    slot_cell,    // var.slot != nil
    slot_copied,  // var.slot = copy
  };
  Kind kind = Kind::nil;
  Var var;
  std::uint32_t slot = 0;
  Var copy;
  auto operator<=>(const Known&) const = default;
};
using Knowledge = std::set<Known>;

class Confinement {
 public:
  Confinement(const Program& program, const ending::Confined& claim, smt::Solver& solver)
      : program_(program), claim_(claim), solver_(solver) {}

  // Whether no reachable command lets the run out.
  bool holds_from(PointId start, const Knowledge& knowledge, Budget& budget) {
    reach(start, knowledge);
    stretches_.insert(start);
    while (!pending_.empty()) {
      const PointId id = pending_.extract(pending_.begin()).value();
      Knowledge known = at_.at(id);
      budget.spend(1 + known.size());
      const Point& point = program_.at(id);
      if (const auto* branch = std::get_if<command::Branch>(&point.command)) {
        follow(id, branch->condition, true, known);
        follow(id, branch->condition, false, known);
      } else if (run(point.command, known)) {
        reach(point.next, known);
        if (point.next <= id) stretches_.insert(point.next);
      } else {
        return false;
      }
    }
    return claim_.facts.empty() ||
           std::ranges::all_of(stretches_, [&](PointId first) { return keeps_facts(first, budget); });
  }

 private:
  static bool is_nil(const Knowledge& known, Var var) {
    return var.is_nil() || known.contains({Known::Kind::nil, var});
  }
  static bool is_cell(const Knowledge& known, Var var) { return known.contains({Known::Kind::cell, var}); }

  static void overwrite(Knowledge& known, Var target, bool nil, bool cell) {
    std::erase_if(known, [&](const Known& fact) { return fact.var == target || fact.copy == target; });
    if (nil) known.insert({Known::Kind::nil, target});
    if (cell) known.insert({Known::Kind::cell, target});
  }

  static void learn_cell(Knowledge& known, Var var) {
    known.insert({Known::Kind::cell, var});
    for (const Known& fact : Knowledge(known)) {
      if (fact.kind == Known::Kind::slot_copied && fact.copy == var) {
        known.insert({Known::Kind::slot_cell, fact.var, fact.slot});
      }
    }
  }

  void reach(PointId point, const Knowledge& known) {
    const auto [entry, is_new] = at_.emplace(point, known);
    const auto lost = std::erase_if(entry->second, [&](const Known& fact) { return !known.contains(fact); });
    if (is_new || lost != 0) pending_.insert(point);
  }

  bool can_use(const Knowledge& known, Var base, std::uint32_t slot, Sort sort) const {
    return is_cell(known, base) && slot < program_.fields.size() && program_.fields[slot].sort == sort;
  }

  bool run(const Command& command, Knowledge& known) const {
    if (const auto* assign = std::get_if<command::Assign>(&command)) {
      overwrite(known, assign->target, is_nil(known, assign->source), is_cell(known, assign->source));
    } else if (const auto* havoc = std::get_if<command::Havoc>(&command)) {
      overwrite(known, havoc->target, !havoc->target.is_integer(), false);
    } else if (const auto* made = std::get_if<command::New>(&command)) {
      overwrite(known, made->target, false, true);
    } else if (const auto* load = std::get_if<command::Load>(&command)) {
      if (!can_use(known, load->base, load->slot, load->target.sort())) return false;
      overwrite(known, load->target, false, known.contains({Known::Kind::slot_cell, load->base, load->slot}));
      if (load->target != load->base)
        known.insert({Known::Kind::slot_copied, load->base, load->slot, load->target});
    } else if (const auto* store = std::get_if<command::Store>(&command)) {
      if (!can_use(known, store->base, store->slot, store->value.sort())) return false;
      std::erase_if(known, [&](const Known& fact) {
        return fact.kind >= Known::Kind::slot_cell && fact.slot == store->slot;
      });
      if (is_cell(known, store->value)) known.insert({Known::Kind::slot_cell, store->base, store->slot});
    } else {
      return std::holds_alternative<command::Skip>(command) ||
             std::holds_alternative<command::Compute>(command);
    }
    return true;
  }

  // Each value that the stretch makes gets a name of its own.
  bool keeps_facts(PointId start, Budget& budget) {
    std::map<Var, Var> latest;
    const auto now = [&](Var var) { return latest.contains(var) ? latest.at(var) : var; };
    std::vector<Fact> known = claim_.facts;
    for (const PointId id : stretch_from(program_, start)) {
      budget.spend();
      const Command& command = program_.at(id).command;
      const std::optional<Var> target = variable_written(command);
      if (!target || !target->is_integer()) continue;
      const Var name(VarKind::logical, static_cast<std::uint32_t>(id), Sort::integer);
      if (const auto* compute = std::get_if<command::Compute>(&command)) {
        known.push_back({Expr::variable(name), Relation::equal, compute->value.renamed(now)});
      }
      latest[*target] = name;
    }
    std::vector<Fact> goals;
    for (const Fact& fact : claim_.facts) goals.push_back(fact.renamed(now));
    return solver_.implies(known, goals);
  }

  void follow(PointId id, const command::Condition& condition, bool outcome, Knowledge known) {
    if (const auto* test = std::get_if<command::PointerTest>(&condition)) {
      if (!assume(known, test->left, test->right, test->equal == outcome) ||
          !assume(known, test->right, test->left, test->equal == outcome)) {
        return;
      }
    } else if (const auto* fact = std::get_if<Fact>(&condition)) {
      if (solver_.implies(claim_.facts, std::vector{outcome ? fact->negated() : *fact})) return;
    } else {
      const auto turn = std::ranges::find(claim_.turns, id, &ending::Confined::Turn::point);
      if (turn != claim_.turns.end() && turn->holds != outcome) return;
    }
    const PointId next = outcome ? program_.at(id).next : program_.at(id).otherwise;
    reach(next, known);
    stretches_.insert(next);
  }

  // Learns about `var` from its comparison with `other`; false if the comparison cannot come out so.
  static bool assume(Knowledge& known, Var var, Var other, bool equal) {
    if (var == other) return equal;
    if (!is_nil(known, other)) return true;
    if (equal ? is_cell(known, var) : is_nil(known, var)) return false;
    if (equal) known.insert({Known::Kind::nil, var});
    if (!equal) learn_cell(known, var);
    return true;
  }

  const Program& program_;
  const ending::Confined& claim_;
  smt::Solver& solver_;
  std::set<PointId> stretches_;      // Where they start.
  std::map<PointId, Knowledge> at_;  // What holds whenever the run is at a point that it can reach.
  std::set<PointId> pending_;
};

bool is_closed(const State& state, std::span<const Var> live, std::span<const Field> fields) {
  return std::ranges::all_of(addresses_in_reach(state, live), [&](Address address) {
    const auto cell = state.heap.find(address);
    return address == kNilAddress ||
           (cell != state.heap.end() && std::ranges::equal(cell->second, fields, {}, sort_of, &Field::sort));
  });
}

bool is_over_program(const Fact& fact, const Program& program) {
  std::vector<Var> vars;
  fact.collect_variables(vars);
  return is_well_formed(fact, program) &&
         std::ranges::all_of(vars, [](Var var) { return var.kind() == VarKind::program; });
}

}  // namespace

std::vector<PointId> stretch_from(const Program& program, PointId start) {
  std::vector<PointId> points;
  for (PointId at = start; successors(program.at(at)).size() == 1; at = program.at(at).next) {
    if (std::holds_alternative<command::Branch>(program.at(at).command)) break;
    points.push_back(at);
    if (program.at(at).next <= at) break;
  }
  return points;
}

std::optional<Mismatch> check_confinement(const Task& task, PointId point, const State& state,
                                          const ending::Confined& claim, smt::Solver& solver,
                                          Budget& budget) {
  for (const Fact& fact : claim.facts) {
    if (!is_over_program(fact, task.program)) return Mismatch{"a fact is malformed"};
    if (!holds(fact, state)) return Mismatch{"a fact is false at the end of the run"};
  }
  const Liveness liveness(task, budget);
  if (!is_closed(state, liveness.at(point), task.program.fields)) {
    return Mismatch{"a pointer in reach dangles, or leads to a cell with other slots than the declared ones"};
  }
  Knowledge known;
  for (const Var var : liveness.at(point)) {
    if (var.is_integer()) continue;
    known.insert({state.address(var) == kNilAddress ? Known::Kind::nil : Known::Kind::cell, var});
  }
  if (Confinement(task.program, claim, solver).holds_from(point, known, budget)) return std::nullopt;
  return Mismatch{"the run might still end, fault, free a cell or break one of its facts"};
}

}  // namespace wp::interpret
