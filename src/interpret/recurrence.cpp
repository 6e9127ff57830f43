// Runs one lap on a state of which nothing is known but that it is in the set, and checks that it ends there.
//
// The choices are ours to make: each `new()` returns an address never used before, and any other choice is
// the one that the witness picks by a term, or else the one that it made.
#include <algorithm>
#include <map>
#include <set>

#include "interpret/endless.hpp"
#include "interpret/satisfies.hpp"

namespace wp::interpret {
namespace {

constexpr std::uint32_t kMostBoundVariables = 1U << 16U;

bool is_well_formed_term(const Expr& expr, const Program& program) {
  using Op = Expr::Op;
  if (expr.has_sequence()) return false;
  if (expr.op() == Op::literal) return Integer::parse(expr.decimal()).has_value();
  if (expr.op() == Op::variable) return is_well_formed(expr.var(), Sort::integer, program);
  if (expr.op() == Op::negate) return is_well_formed_term(expr.left(), program);
  const bool divides = expr.op() == Op::divide || expr.op() == Op::modulo;
  if (divides && (expr.right().op() != Op::literal || literal_value(expr.right()) == 0)) return false;
  return is_well_formed_term(expr.left(), program) && is_well_formed_term(expr.right(), program);
}

bool is_well_formed_set(const Heap& set, const Program& program) {
  const auto is_pointer = [&](Var var) { return is_well_formed(var, Sort::pointer, program); };
  const auto are_pointers = [&](const VarPair& pair) {
    return is_pointer(pair.first) && is_pointer(pair.second);
  };
  const auto is_cell = [&](const Atom& atom) {
    return atom.is_cell() && index(atom.record()) < program.records.size() && !atom.args.empty() &&
           is_pointer(atom.address());
  };
  const std::vector<Var> vars = set.variables();
  const auto has_one_sort = [&](Var var) {
    return !var.is_integer() || !std::ranges::binary_search(vars, Var(var.kind(), var.index()));
  };
  return set.partial && set.outside.empty() && std::ranges::all_of(set.atoms, is_cell) &&
         std::ranges::all_of(set.equalities, are_pointers) &&
         std::ranges::all_of(set.disequalities, are_pointers) &&
         std::ranges::all_of(set.facts, [&](const Fact& fact) { return is_well_formed(fact, program); }) &&
         std::ranges::all_of(
             vars, [&](Var var) { return is_well_formed(var, var.sort(), program) && has_one_sort(var); });
}

bool is_well_formed_pick(const ending::Recurs::Pick& pick, const Program& program) {
  if (index(pick.point) >= program.points.size()) return false;
  const auto* havoc = std::get_if<command::Havoc>(&program.at(pick.point).command);
  std::vector<Var> vars;
  pick.value.collect_variables(vars);
  return havoc != nullptr && havoc->target.is_integer() && is_well_formed_term(pick.value, program) &&
         std::ranges::all_of(vars, [](Var var) { return var.kind() == VarKind::program; });
}

// Values are named by the set's own variables, which keep their meaning from the start of the lap, and by
// logical variables for what the lap makes.
class SymbolicLap {
 public:
  SymbolicLap(const Program& program, const Heap& set, const State& example) : program_(program), set_(set) {
    for (const auto& [left, right] : set.equalities) {
      const auto [kept, merged] = std::minmax({representative(left), representative(right)});
      if (kept != merged) equal_to_[merged] = kept;
    }
    for (const auto& [left, right] : set.disequalities) {
      apart_.insert(std::minmax({representative(left), representative(right)}));
    }
    for (const Atom& atom : set.atoms) {
      taken_.insert(representative(atom.address()));
      NamedCell& cell = cells_[representative(atom.address())] = {atom.record()};
      for (std::size_t at = 1; at < atom.args.size(); ++at)
        cell.slots.push_back(representative(atom.args[at]));
    }
    assumptions_ = set.facts;
    for (std::size_t at = 0; at < program.variables.size(); ++at) {
      store_.push_back(representative(program.variable(at)));
      remember(program.variable(at), example);
    }
  }

  // Runs the command that the example has just run at `point`; false if some state of the set might not.
  bool follow(const Point& point, const Playback& example) {
    const State& after = example.state();
    const bool possible = std::visit(
        Overloaded{[&](const command::Assign& assign) { return write(assign.target, read(assign.source)); },
                   [&](const command::Compute& compute) {
                     return write(compute.target, define(now(compute.value)));
                   },
                   [&](const command::Havoc& havoc) {
                     return write(havoc.target, choose(after.value(havoc.target)));
                   },
                   [&](const command::Load& load) {
                     const Var* held = slot(load.base, load.field, load.target.sort());
                     return held != nullptr && write(load.target, *held);
                   },
                   [&](const command::Store& store) {
                     Var* held = slot(store.base, store.field, store.value.sort());
                     if (held != nullptr) *held = read(store.value);
                     return held != nullptr;
                   },
                   [&](const command::New& made) { return allocate(made.target, after); },
                   [&](const command::Free& release) { return cells_.erase(read(release.base)) != 0; },
                   [&](const command::Branch& branch) {
                     return point.next == point.otherwise ||
                            test(branch.condition, example.point() == point.next);
                   },
                   [&](const command::Call& call) { return enter(call, after); },
                   [&](const command::Return& back) { return leave(back, after); },
                   [](const command::Check&) { return false; }, [](const command::Skip&) { return true; },
                   [](const command::Stop&) { return false; }, [](const command::Exit&) { return false; },
                   [](const command::Fail&) { return false; }},
        point.command);
    if (const std::optional<Var> target = variable_written(point.command)) remember(*target, after);
    return possible;
  }

  void assign(Var target, const Expr& value) { write(target, define(now(value))); }

  // Whether the pointers and cells are those of the set again. What the integers must do joins the goals.
  bool is_back_in_set(Budget& budget) {
    std::vector<const Atom*> open;
    for (const Atom& atom : set_.atoms) open.push_back(&atom);
    while (!open.empty()) {
      budget.spend(open.size());
      const auto found =
          std::ranges::find_if(open, [&](const Atom* atom) { return is_matched(atom->address()); });
      if (found == open.end() || !match(**found)) return false;
      open.erase(found);
    }
    if (!std::ranges::all_of(set_.variables(), [&](Var var) { return is_matched(var); })) return false;
    for (const Fact& fact : set_.facts) goals_.push_back(fact.renamed([&](Var var) { return read(var); }));
    return std::ranges::all_of(set_.equalities,
                               [&](const VarPair& pair) { return read(pair.first) == read(pair.second); }) &&
           std::ranges::all_of(set_.disequalities, [&](const VarPair& pair) {
             return are_apart(read(pair.first), read(pair.second));
           });
  }

  bool goals_follow(smt::Solver& solver) const { return solver.implies(assumptions_, goals_); }

 private:
  Var representative(Var var) const {
    while (equal_to_.contains(var)) var = equal_to_.at(var);
    return var;
  }
  bool is_matched(Var var) const { return var.kind() != VarKind::bound || matched_.contains(var); }
  Var read(Var var) const {
    if (var.kind() == VarKind::bound) return matched_.at(var);
    return var.is_nil() ? var : store_[var.index()];
  }
  bool write(Var target, Var value) {
    store_[target.index()] = value;
    return true;
  }
  Expr now(const Expr& expr) const {
    return expr.renamed([&](Var var) { return read(var); });
  }
  Var define(Expr value) {
    const Var name(VarKind::logical, made_++, Sort::integer);
    assumptions_.push_back({Expr::variable(name), Relation::equal, std::move(value)});
    return name;
  }

  // Which name an address of the example has, so that a choice of that address can be imitated.
  void remember(Var var, const State& example) {
    if (!var.is_integer()) names_.emplace(example.address(var), read(var));
  }
  Var choose(const Value& example) {
    if (sort_of(example) == Sort::sequence) return {VarKind::logical, made_++, Sort::sequence};
    if (sort_of(example) == Sort::integer) return define(Expr::literal(to_string(example)));
    return names_.emplace(std::get<Address>(example), Var(VarKind::logical, made_++)).first->second;
  }

  bool allocate(Var target, const State& example) {
    const Var address(VarKind::logical, made_++);
    names_[example.address(target)] = address;
    const Cell& made = example.heap.at(example.address(target));
    NamedCell& cell = cells_[address] = {made.record};
    for (const Value& value : made) cell.slots.push_back(choose(value));
    return write(target, address);
  }

  bool enter(const command::Call& call, const State& example) {
    const Procedure& callee = program_.at(call.callee);
    const Args arguments = read_all(call.arguments);
    calls_.push_back({&call, {store_.begin() + callee.first_variable, store_.begin() + callee.end_variable}});
    for (std::size_t at = callee.first_variable; at < callee.end_variable; ++at)
      store_[at] = choose(plain_value(program_.sorts[at]));
    return write_all(callee.parameters, arguments, example);
  }

  // The lap must not return from the call in which it starts.
  bool leave(const command::Return& back, const State& example) {
    if (calls_.empty()) return false;
    const Args results = read_all(back.results);
    const auto [call, saved] = std::move(calls_.back());
    calls_.pop_back();
    std::ranges::copy(saved, store_.begin() + program_.at(call->callee).first_variable);
    return write_all(call->targets, results, example);
  }

  Args read_all(std::span<const Var> vars) const {
    Args values;
    for (const Var var : vars) values.push_back(read(var));
    return values;
  }
  bool write_all(std::span<const Var> targets, const Args& values, const State& example) {
    for (std::size_t at = 0; at < targets.size(); ++at) {
      write(targets[at], values[at]);
      remember(targets[at], example);
    }
    return true;
  }

  Var* slot(Var base, std::uint32_t field, Sort sort) {
    const auto cell = cells_.find(read(base));
    if (cell == cells_.end()) return nullptr;
    Args& slots = cell->second.slots;
    const std::optional<std::size_t> at = slot_of(program_, cell->second.record, field);
    return at && *at < slots.size() && slots[*at].sort() == sort ? &slots[*at] : nullptr;
  }

  bool are_apart(Var left, Var right) const {
    return left != right &&
           (left.kind() == VarKind::logical || right.kind() == VarKind::logical ||
            (taken_.contains(left) && taken_.contains(right)) || apart_.contains(std::minmax(left, right)));
  }

  bool test(const command::Condition& condition, bool outcome) {
    return std::visit(Overloaded{
                          [](const command::Choice&) { return true; },
                          [&](const command::PointerTest& pointers) {
                            const Var left = read(pointers.left);
                            const Var right = read(pointers.right);
                            return pointers.equal == outcome ? left == right : are_apart(left, right);
                          },
                          [&](const Fact& fact) {
                            const Fact tested{now(fact.left), fact.relation, now(fact.right)};
                            goals_.push_back(outcome ? tested : tested.negated());
                            return true;
                          },
                      },
                      condition);
  }

  bool match(const Atom& atom) {
    const auto cell = cells_.extract(read(atom.address()));
    if (cell.empty() || cell.mapped().record != atom.record() ||
        cell.mapped().slots.size() + 1 != atom.args.size())
      return false;
    for (std::size_t at = 1; at < atom.args.size(); ++at) {
      const Var var = atom.args[at];
      const Var held = cell.mapped().slots[at - 1];
      if (!is_matched(var)) matched_[var] = held;
      if (var.sort() != held.sort() || (!var.is_integer() && read(var) != held)) return false;
      if (read(var) != held)
        goals_.push_back({Expr::variable(read(var)), Relation::equal, Expr::variable(held)});
    }
    return true;
  }

  struct NamedCell {
    RecordId record{};
    Args slots;
  };

  const Program& program_;
  const Heap& set_;
  std::vector<std::pair<const command::Call*, std::vector<Var>>>
      calls_;  // With what the callee's variables held.
  std::map<Var, Var> equal_to_;
  std::set<VarPair> apart_;
  std::set<Var> taken_{kNil};  // Nil and the set's cells, which all differ.
  std::vector<Var> store_;
  std::map<Var, NamedCell> cells_;
  std::map<Address, Var> names_{{kNilAddress, kNil}};
  std::map<Var, Var> matched_;  // The values of the set's bound variables after the lap.
  std::uint32_t made_ = 0;
  std::vector<Fact> assumptions_, goals_;
};

}  // namespace

bool is_well_formed(Var var, Sort sort, const Program& program) {
  if (var.sort() != sort || var.is_sequence()) return false;
  if (var.kind() == VarKind::bound) return var.index() < kMostBoundVariables;
  return var.is_nil() || (var.index() < program.variables.size() && var == program.variable(var.index()));
}

bool is_well_formed(const Fact& fact, const Program& program) {
  return fact.is_well_sorted() && is_well_formed_term(fact.left, program) &&
         is_well_formed_term(fact.right, program);
}

std::optional<Mismatch> check_recurrence(const Task& task, Playback lap, const Heap& set,
                                         std::span<const ending::Recurs::Pick> picks, smt::Solver& solver,
                                         Budget& budget) {
  if (!is_well_formed_set(set, task.program)) return Mismatch{"the set of states is malformed"};
  if (!std::ranges::all_of(picks, [&](const auto& pick) { return is_well_formed_pick(pick, task.program); }))
    return Mismatch{"a picked value is malformed"};
  if (satisfies(lap.state(), {set}, {}, solver, budget) != Truth::yes) {
    return Mismatch{"the run is not in the set of states when the lap starts"};
  }
  SymbolicLap symbolic(task.program, set, lap.state());
  while (!lap.done()) {
    budget.spend();
    const Point& point = task.program.at(lap.point());
    const auto pick = std::ranges::find(picks, lap.point(), &ending::Recurs::Pick::point);
    lap.advance();
    if (pick != picks.end()) {
      symbolic.assign(std::get<command::Havoc>(point.command).target, pick->value);
    } else if (!symbolic.follow(point, lap)) {
      return Mismatch{"some state of the set might not run the lap"};
    }
  }
  if (!symbolic.is_back_in_set(budget)) return Mismatch{"the lap might lead out of the set of states"};
  if (!symbolic.goals_follow(solver)) {
    return Mismatch{"the integers might take another branch, or lead out of the set of states"};
  }
  return std::nullopt;
}

}  // namespace wp::interpret
