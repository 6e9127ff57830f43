// Looks for a derivation top down, with backtracking. A least fixed point holds exactly when there is a
// finite derivation, and then there is a smallest one; so a search that only skips derivations which cannot
// be smallest may answer `no` when it ends.
#include "interpret/satisfies.hpp"

#include <algorithm>

#include "interpret/valuation.hpp"

namespace wp::interpret {
namespace {

constexpr std::uint32_t kNoFrame = UINT32_MAX;
constexpr std::uint64_t kBaseEffort = 200'000;
constexpr std::uint64_t kEffortPerCell = 2'000;
constexpr std::size_t kFirstChainLimit = 8;

template <typename T>
using Few = boost::container::small_vector<T, 6>;

class Matcher {
 public:
  Matcher(const State& state, const Definitions& definitions, smt::Solver& solver, Budget& budget)
      : state_(state),
        definitions_(definitions),
        solver_(solver),
        budget_(budget),
        fewest_(fewest_cells(definitions)),
        values_(state),
        taken_(state.heap.size()),
        last_step_(budget.steps() + kBaseEffort + kEffortPerCell * state.heap.size()) {}

  // Unfoldings that take no cell could go on for ever, so each round allows only so many in a row.
  Truth match(const Formula& formula) {
    for (chain_limit_ = kFirstChainLimit + definitions_.size();; chain_limit_ *= 4) {
      cut_a_chain_ = false;
      if (std::ranges::any_of(formula, [&](const Heap& disjunct) { return search(disjunct); })) {
        return Truth::yes;
      }
      if (!cut_a_chain_ || is_spent()) return unsure_ || is_spent() ? Truth::unknown : Truth::no;
    }
  }

  Derivation derivation() const {
    Derivation found;
    for (const Frame& frame : frames_) explain(frame, found);
    for (std::size_t at = 0; at < values_.size(); ++at) {
      const std::optional<Value>& value = values_.value(id_at<TermId>(at));
      found.values.push_back(value && sort_of(*value) == Sort::integer ? std::get<Integer>(*value) : 0);
      if (value && sort_of(*value) == Sort::sequence) found.sequences[at] = std::get<Sequence>(*value);
    }
    for (std::size_t at = 0; at < taken_.size(); ++at) {
      if (!taken_[at]) found.spare.push_back(state_.heap.nth(at)->first);
    }
    return found;
  }

 private:
  struct Frame {  // A disjunct, or one use of a rule.
    const Heap* body = nullptr;
    Scope scope;
    std::optional<PredId> predicate;
    std::uint32_t parent = kNoFrame;
    std::size_t cells_taken = 0;  // Before it.
  };
  template <typename T>
  struct In {
    const T* item = nullptr;
    std::uint32_t frame = 0;
  };
  struct Agenda {
    Few<In<Atom>> atoms;
    Few<In<VarPair>> disequalities;
    Few<In<Fact>> facts;
    std::size_t cells_needed = 0;
    bool partial = false;
  };
  struct Fork {  // The ways to derive one atom: its rules, or the cells that it may be.
    Agenda agenda;
    In<Atom> goal;
    std::size_t next = 0, end = 0;
    Valuation::Mark values;
    std::size_t frames = 0, cells = 0;
  };

  bool is_spent() const { return budget_.steps() > last_step_; }
  TermId term(std::uint32_t frame, Var var) const { return frames_[frame].scope(var); }
  std::size_t cells_left() const { return taken_.size() - order_taken_.size(); }
  std::size_t fewest(const Atom& atom) const { return atom.is_cell() ? 1 : fewest_[index(atom.predicate())]; }

  bool search(const Heap& disjunct) {
    const Fork start{{}, {}, 0, 0, values_.mark()};
    std::vector<Fork> forks;
    for (bool alive = enter({&disjunct}); !is_spent(); alive = take_next_way(forks)) {
      budget_.spend(1 + (agenda_.atoms.size() + agenda_.facts.size()) / 8);
      if (alive && propagate()) {
        if (agenda_.atoms.empty() && is_complete()) return true;
        if (!agenda_.atoms.empty()) forks.push_back(fork());
      }
      while (!forks.empty() && forks.back().next == forks.back().end) forks.pop_back();
      if (forks.empty()) break;
    }
    restore(start);
    return false;
  }

  void restore(const Fork& to) {
    agenda_ = to.agenda;
    values_.undo(to.values);
    frames_.resize(to.frames);
    for (; order_taken_.size() > to.cells; order_taken_.pop_back()) taken_[order_taken_.back()] = false;
  }

  bool take_next_way(std::vector<Fork>& forks) {
    Fork& top = forks.back();
    restore(top);
    const std::size_t way = top.next++;
    const Atom& atom = *top.goal.item;
    if (atom.is_cell()) return take_cell(top.goal, way);
    Frame frame{
        &definitions_[index(atom.predicate())].rules[way], {}, atom.predicate(), top.goal.frame, top.cells};
    for (const Var arg : atom.args) frame.scope.parameters.push_back(term(top.goal.frame, arg));
    return enter(std::move(frame));
  }

  bool take_cell(In<Atom> goal, std::size_t position) {
    const auto& [address, cell] = *state_.heap.nth(position);
    const Args& args = goal.item->args;
    if (taken_[position] || cell.record != goal.item->record() || cell.size() + 1 != args.size())
      return false;
    taken_[position] = true;
    order_taken_.push_back(position);
    for (std::size_t slot = 0; slot < cell.size(); ++slot) {
      const Var var = args[slot + 1];
      if (var.sort() != sort_of(cell[slot]) || !values_.assign(term(goal.frame, var), cell[slot]))
        return false;
    }
    return values_.assign(term(goal.frame, args[0]), address);
  }

  bool enter(Frame frame) {
    const Heap& body = *frame.body;
    const auto id = static_cast<std::uint32_t>(frames_.size());
    frame.scope.first_bound = values_.open(body);
    frames_.push_back(std::move(frame));
    for (const Atom& atom : body.atoms) {
      agenda_.atoms.push_back({&atom, id});
      agenda_.cells_needed += fewest(atom);
    }
    for (const VarPair& pair : body.disequalities) agenda_.disequalities.push_back({&pair, id});
    for (const Fact& fact : body.facts) agenda_.facts.push_back({&fact, id});
    agenda_.partial = agenda_.partial || body.partial;
    return agenda_.cells_needed <= cells_left() &&
           std::ranges::all_of(body.equalities, [&](const VarPair& pair) {
             return values_.unify(term(id, pair.first), term(id, pair.second));
           });
  }

  // Drops the pure facts that are settled, and says whether they all hold.
  bool propagate() {
    auto& pairs = agenda_.disequalities;
    for (std::size_t at = pairs.size(); at-- > 0;) {
      const TermId left = term(pairs[at].frame, pairs[at].item->first);
      const TermId right = term(pairs[at].frame, pairs[at].item->second);
      if (values_.same(left, right)) return false;
      if (values_.value(left) && values_.value(right)) pairs.erase(pairs.nth(at));
    }
    auto& facts = agenda_.facts;
    for (std::size_t before = SIZE_MAX; facts.size() < before;) {
      before = facts.size();
      for (std::size_t at = facts.size(); at-- > 0;) {
        const std::optional<bool> truth = values_.settle(*facts[at].item, frames_[facts[at].frame].scope);
        if (truth == false) return false;
        if (truth) facts.erase(facts.nth(at));
      }
    }
    return true;
  }

  // A pointer that still has no value can be a new address, apart from all others. Integers need the solver.
  bool is_complete() {
    if (cells_left() != 0 && !agenda_.partial) return false;
    if (agenda_.facts.empty()) return true;
    std::vector<Fact> facts;
    std::vector<Var> unknowns;
    for (const auto& [fact, frame] : agenda_.facts) {
      const Scope& scope = frames_[frame].scope;
      const auto image = [&](Var var) {
        if (const auto& known = values_.value(scope(var))) return literal_of(*known);
        return Expr::variable(unknowns.emplace_back(name_of(scope(var), var.sort())));
      };
      facts.push_back({fact->left.replaced(image), fact->relation, fact->right.replaced(image)});
    }
    const smt::Solution solution = solver_.solve(facts, unknowns);
    unsure_ = unsure_ || solution.answer == smt::Answer::unknown;
    for (std::size_t at = 0; at < solution.values.size(); ++at) {
      if (unknowns[at].is_sequence()) continue;
      values_.assign(TermId{unknowns[at].index()}, Integer::parse(solution.values[at]).value_or(0));
    }
    for (const auto& [unknown, digits] : solution.sequences) {
      Sequence elements;
      for (const std::string& element : digits) elements.push_back(Integer::parse(element).value_or(0));
      values_.assign(TermId{unknown.index()}, elements);
    }
    return solution.answer == smt::Answer::satisfiable;
  }

  // Takes the atom with the fewest ways, roughly, off the agenda.
  Fork fork() {
    const auto best =
        std::min_element(agenda_.atoms.rbegin(), agenda_.atoms.rend(),
                         [&](In<Atom> left, In<Atom> right) { return vagueness(left) < vagueness(right); });
    const In<Atom> goal = *best;
    agenda_.atoms.erase(std::next(best).base());
    agenda_.cells_needed -= fewest(*goal.item);
    Fork made{agenda_, goal, 0, 0, values_.mark(), frames_.size(), order_taken_.size()};
    if (!goal.item->is_cell()) {
      if (is_worth_unfolding(goal)) made.end = definitions_[index(goal.item->predicate())].rules.size();
    } else if (const auto& address = values_.value(term(goal.frame, goal.item->address()))) {
      made.next = state_.heap.index_of(state_.heap.find(std::get<Address>(*address)));
      made.end = std::min(made.next + 1, taken_.size());
    } else {
      made.end = taken_.size();
    }
    return made;
  }

  enum class Vagueness : std::uint8_t {
    known_cell,
    known_arguments,
    some_address,
    any_cell,
    no_address,
    repeated
  };
  Vagueness vagueness(In<Atom> goal) const {
    if (goal.item->is_cell()) {
      return values_.value(term(goal.frame, goal.item->address())) ? Vagueness::known_cell
                                                                   : Vagueness::any_cell;
    }
    if (ancestry(goal).repeats != 0) return Vagueness::repeated;
    bool all_known = true;
    bool some_address = false;
    for (const Var arg : goal.item->args) {
      if (arg.is_integer()) continue;
      const std::optional<Value>& value = values_.value(term(goal.frame, arg));
      all_known = all_known && value;
      some_address = some_address || (value && std::get<Address>(*value) != kNilAddress);
    }
    if (all_known) return Vagueness::known_arguments;
    return some_address ? Vagueness::some_address : Vagueness::no_address;
  }

  // The atom's ancestors that were unfolded since a cell was last taken.
  struct Ancestry {
    std::size_t length = 0;
    std::size_t repeats = 0;    // Those that equal the atom,
    std::uint32_t nearest = 0;  // and the frame of the nearest.
  };
  Ancestry ancestry(In<Atom> goal) const {
    Ancestry found;
    for (std::uint32_t at = goal.frame; at != kNoFrame && frames_[at].cells_taken == order_taken_.size();
         at = frames_[at].parent) {
      ++found.length;
      const auto same = [&](Var arg, TermId other) { return values_.same(term(goal.frame, arg), other); };
      if (frames_[at].predicate == goal.item->predicate() &&
          std::ranges::equal(goal.item->args, frames_[at].scope.parameters, same) && found.repeats++ == 0) {
        found.nearest = at;
      }
    }
    budget_.spend(found.length / 16);
    return found;
  }

  // In a smallest derivation, an atom that equals an ancestor has fewer cells than it. So something else
  // under that ancestor takes a cell, or brings a `true`.
  bool is_worth_unfolding(In<Atom> goal) {
    const Ancestry above = ancestry(goal);
    if (above.repeats != 0) {
      const bool has_company =
          std::ranges::any_of(agenda_.atoms, [&](In<Atom> other) { return other.frame >= above.nearest; });
      if (above.repeats > cells_left() + 1 || (!has_company && !agenda_.partial)) return false;
    }
    if (above.length <= chain_limit_ + cells_left()) return true;
    cut_a_chain_ = true;
    return false;
  }

  static Var name_of(TermId term, Sort sort) {
    return {VarKind::logical, static_cast<std::uint32_t>(term), sort};
  }

  void explain(const Frame& frame, Derivation& found) const {
    const auto name = [&](Var var) {
      const auto position = static_cast<std::uint32_t>(frame.scope(var));
      return position <= state_.store.size() ? Var(VarKind::program, position - 1, var.sort())
                                             : name_of(frame.scope(var), var.sort());
    };
    const auto address = [&](Var var) {
      const std::optional<Value>& value = values_.value(frame.scope(var));
      return value ? std::optional(std::get<Address>(*value)) : std::nullopt;
    };
    for (const auto& [left, right] : frame.body->disequalities) {
      const std::optional<Address> first = address(left);
      const std::optional<Address> second = address(right);
      if (first && second) found.apart.emplace_back(*first, *second);
    }
    for (const Fact& fact : frame.body->facts) found.facts.push_back(fact.renamed(name));
    for (const Atom& atom : frame.body->atoms) {
      for (std::uint32_t at = 1; atom.is_cell() && at < atom.args.size(); ++at) {
        if (!atom.args[at].is_integer()) continue;
        found.readings.push_back(
            {name(atom.args[at]), address(atom.address()).value_or(kNilAddress), at - 1});
      }
    }
  }

  const State& state_;
  const Definitions& definitions_;
  smt::Solver& solver_;
  Budget& budget_;
  std::vector<std::size_t> fewest_;

  Agenda agenda_;
  Valuation values_;
  std::vector<Frame> frames_;
  std::vector<bool> taken_;  // By position in the heap.
  std::vector<std::size_t> order_taken_;

  std::uint64_t last_step_;
  std::size_t chain_limit_ = 0;  // On unfoldings in a row that take no cell.
  bool cut_a_chain_ = false;     // In this round.
  bool unsure_ = false;          // The solver did not know.
};

}  // namespace

std::vector<std::size_t> fewest_cells(const Definitions& definitions) {
  std::vector<std::size_t> fewest(definitions.size(), kNoModel);
  for (bool changed = true; changed;) {
    changed = false;
    for (std::size_t at = 0; at < definitions.size(); ++at) {
      for (const Heap& rule : definitions[at].rules) {
        std::size_t cells = 0;
        for (const Atom& atom : rule.atoms) cells += atom.is_cell() ? 1 : fewest[index(atom.predicate())];
        changed = changed || cells < fewest[at];
        fewest[at] = std::min(fewest[at], cells);
      }
    }
  }
  return fewest;
}

Truth satisfies(const State& state, const Formula& formula, const Definitions& definitions,
                smt::Solver& solver, Budget& budget, Derivation* derivation) {
  Matcher matcher(state, definitions, solver, budget);
  const Truth truth = matcher.match(formula);
  if (truth == Truth::yes && derivation != nullptr) *derivation = matcher.derivation();
  return truth;
}

}  // namespace wp::interpret
