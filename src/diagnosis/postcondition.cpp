// Matches the postcondition as the interpreter does, but goes on past whatever fails, at a price. The
// cheapest complete match is the one that the author most likely meant.
#include "diagnosis/postcondition.hpp"

#include <algorithm>
#include <boost/range/adaptor/reversed.hpp>
#include <memory>
#include <set>

#include "diagnosis/complaints.hpp"
#include "support/budget.hpp"
#include "support/tuning.hpp"

namespace wp::diagnosis {
namespace {

// A wrong value is likelier than a wrong rule, and a wrong rule tends to leave cells over.
namespace price {
constexpr std::size_t kNoUnfolding = 1;
constexpr std::size_t kWrongValue = 2;
constexpr std::size_t kMissingCell = 4;
constexpr std::size_t kWrongPointers = 5;
constexpr std::size_t kImpossibleCell = 7;  // At nil, or used twice.
constexpr std::size_t kSpareCell = 8;
}  // namespace price

// Each predicate gets sequences of its own, so that it shows what it holds before that is compared.
Formula with_own_sequences(Formula formula) {
  for (Heap& heap : formula) {
    std::uint32_t fresh = heap.next_index(VarKind::bound);
    std::set<Var> seen;
    for (Atom& atom : heap.atoms) {
      for (Var& arg : atom.args) {
        if (!arg.is_sequence() || (arg.kind() == VarKind::bound && seen.insert(arg).second)) continue;
        const Var wanted = std::exchange(arg, Var(VarKind::bound, fresh++, Sort::sequence));
        heap.facts.push_back({Expr::variable(arg), Relation::equal, Expr::variable(wanted)});
      }
    }
  }
  return formula;
}

class NearestMatch {
 public:
  NearestMatch(const Task& task, std::string_view noun, const interpret::State& state)
      : task_(task), state_(state), values_(state), complaints_(task, noun, state, values_, readings_) {}

  std::optional<std::string> complaint() {
    const Formula formula = with_own_sequences(task_.specification.postcondition.value());
    for (limit_ = 2 * price::kMissingCell;
         limit_ <= tuning::diagnosis::kHighestPrice && best_price_ > limit_ / 2; limit_ *= 2) {
      const BoundNames& names = task_.specification.postcondition_names;
      for (std::size_t at = 0; at < formula.size(); ++at)
        search({&formula[at],
                {},
                nullptr,
                at < names.size() ? std::span(names[at]) : std::span<const std::string>()});
    }
    return best_ ? std::optional(*best_) : std::nullopt;
  }

 private:
  struct Frame : Use {
    std::size_t cells_before = 0;
    std::size_t first_idle = 0;  // Its highest ancestor, or itself, below which no cell was taken.
    std::size_t idle = 0;        // The distance to that.
  };
  template <typename Item>
  struct In {
    const Item* item = nullptr;
    std::size_t frame = 0;
  };
  struct Agenda {
    std::vector<In<Atom>> atoms;
    std::vector<In<VarPair>> disequalities;
    std::vector<In<Fact>> facts;
    std::size_t price = 0;
    std::shared_ptr<const std::string> complaint;  // The first.
  };
  struct Fork {
    Agenda agenda;
    In<Atom> goal;
    std::size_t next = 0, end = 0;
    interpret::Valuation::Mark values;
    std::size_t frames = 0, cells = 0, readings = 0;
  };

  void search(const Use& disjunct) {
    const Fork start = fork({}, 0);
    std::vector<Fork> forks;
    for (enter({disjunct}); steps_ < tuning::diagnosis::kStepsToDiagnose;) {
      steps_ += 1 + (agenda_.atoms.size() + agenda_.facts.size() + agenda_.disequalities.size()) / 16;
      settle();
      if (is_affordable(0) && agenda_.atoms.empty()) finish();
      if (is_affordable(0) && !agenda_.atoms.empty()) forks.push_back(next_fork());
      while (!forks.empty() && forks.back().next == forks.back().end) forks.pop_back();
      if (forks.empty()) break;
      restore(forks.back());
      take(forks.back().goal, forks.back().next++);
    }
    restore(start);
  }

  bool is_affordable(std::size_t more) const {
    return agenda_.price + more <= limit_ && agenda_.price + more < best_price_;
  }

  template <typename Words>
  void complain(std::size_t price, const Words& words) {
    if (!agenda_.complaint && is_affordable(price)) {
      steps_ += readings_.size() / 64;
      agenda_.complaint = std::make_shared<const std::string>(words());
    }
    agenda_.price += price;
  }

  void finish() {
    std::vector<Fact> open;
    for (const In<Fact> fact : agenda_.facts) {
      if (fact.frame == 0 && fact.item->has_sequence()) open.push_back(*fact.item);
    }
    if (!open.empty() && !agenda_.complaint && taken_.size() == state_.heap.size())
      complain(price::kNoUnfolding, [&] { return complaints_.false_contents(frames_.front(), open); });
    const std::size_t total = agenda_.price + price::kSpareCell * (state_.heap.size() - taken_.size());
    if (!agenda_.complaint || total >= best_price_) return;
    best_price_ = total;
    best_ = agenda_.complaint;
  }

  Fork fork(In<Atom> goal, std::size_t ways) const {
    return {agenda_, goal, 0, ways, values_.mark(), frames_.size(), order_taken_.size(), readings_.size()};
  }

  void restore(const Fork& to) {
    agenda_ = to.agenda;
    values_.undo(to.values);
    frames_.resize(to.frames);
    readings_.resize(to.readings);
    for (; order_taken_.size() > to.cells; order_taken_.pop_back()) taken_.erase(order_taken_.back());
  }

  const std::optional<interpret::Value>& value(std::size_t frame, Var var) const {
    return values_.value(frames_[frame].scope(var));
  }

  // Cells at known addresses first, then predicates with a known pointer, the innermost and leftmost first.
  Fork next_fork() {
    const auto vagueness = [&](In<Atom> goal) {
      const auto is_known = [&](Var arg) {
        return !arg.is_integer() && !arg.is_nil() && value(goal.frame, arg);
      };
      if (goal.item->is_cell()) return value(goal.frame, goal.item->address()) ? 0 : 3;
      return !goal.item->args.empty() && is_known(goal.item->args.front()) ? 1
             : std::ranges::any_of(goal.item->args, is_known)              ? 2
                                                                           : 4;
    };
    const auto best = std::ranges::min_element(agenda_.atoms.rbegin(), agenda_.atoms.rend(), {}, vagueness);
    const In<Atom> goal = *best;
    agenda_.atoms.erase(std::next(best).base());
    if (!goal.item->is_cell())
      return fork(goal, task_.definitions[index(goal.item->predicate())].rules.size());
    return fork(goal, value(goal.frame, goal.item->address()) ? 1 : state_.heap.size() + 1);
  }

  void take(In<Atom> goal, std::size_t way) {
    const Frame& parent = frames_[goal.frame];
    if (goal.item->is_cell()) {
      const TermId address = parent.scope(goal.item->address());
      if (!values_.value(address) && way < state_.heap.size())
        values_.assign(address, state_.heap.nth(way)->first);
      return take_cell(goal);
    }
    const Predicate& predicate = task_.definitions[index(goal.item->predicate())];
    const bool is_idle = parent.predicate != nullptr && parent.cells_before == taken_.size();
    Frame frame{{&predicate.rules[way], {}, &predicate},
                taken_.size(),
                is_idle ? parent.first_idle : frames_.size(),
                is_idle ? parent.idle + 1 : 0};
    for (const Var arg : goal.item->args) frame.scope.parameters.push_back(parent.scope(arg));
    if (frame.idle <= tuning::diagnosis::kMostUnfoldingsWithoutACell) return enter(std::move(frame));
    complain(price::kNoUnfolding, [&] { return complaints_.no_unfolding(frames_[frame.first_idle]); });
  }

  void enter(Frame frame) {
    const Heap& body = *frame.body;
    const std::size_t id = frames_.size();
    frame.scope.first_bound = values_.open(body);
    const Frame& use = frames_.emplace_back(std::move(frame));
    for (const Atom& atom : boost::adaptors::reverse(body.atoms)) agenda_.atoms.push_back({&atom, id});
    for (const VarPair& pair : body.disequalities) agenda_.disequalities.push_back({&pair, id});
    for (const Fact& fact : body.facts) agenda_.facts.push_back({&fact, id});
    for (const VarPair& pair : body.equalities) {
      if (values_.unify(use.scope(pair.first), use.scope(pair.second))) continue;
      complain(price::kWrongPointers, [&] { return unequal_pointers(id, pair); });
    }
  }

  // A structure that fails to end, because it runs into a cell that is spoken for, is better described so.
  std::string unequal_pointers(std::size_t frame, VarPair pair) const {
    const auto at = [&](Var var) { return std::get<Address>(value(frame, var).value()); };
    if (at(pair.first) == interpret::kNilAddress) std::swap(pair.first, pair.second);
    const bool runs_into_a_cell =
        frames_[frame].predicate != nullptr && at(pair.second) == interpret::kNilAddress &&
        taken_.contains(at(pair.first)) &&
        std::ranges::any_of(frames_[frame].predicate->rules, [&](const Heap& rule) {
          return std::ranges::any_of(
              rule.atoms, [&](const Atom& atom) { return atom.is_cell() && atom.address() == pair.first; });
        });
    return runs_into_a_cell ? complaints_.cell_used_twice(frames_[frame], pair.first)
                            : complaints_.wrong_pointers(frames_[frame], pair, Relation::equal);
  }

  void take_cell(In<Atom> goal) {
    const Frame& use = frames_[goal.frame];
    const Args& args = goal.item->args;
    const std::optional<interpret::Value>& known = value(goal.frame, args[0]);
    const Address address = known ? std::get<Address>(*known) : interpret::kNilAddress;
    if (!state_.heap.contains(address) || taken_.contains(address)) {
      const bool is_used = taken_.contains(address);
      complain(
          is_used || address == interpret::kNilAddress ? price::kImpossibleCell : price::kMissingCell, [&] {
            return is_used ? complaints_.cell_used_twice(use, args[0]) : complaints_.no_cell(use, args[0]);
          });
      // The rest of the rule hangs on the cell's slots.
      if (use.predicate != nullptr)
        std::erase_if(agenda_.atoms, [&](In<Atom> other) { return other.frame == goal.frame; });
      return;
    }
    taken_.insert(address);
    order_taken_.push_back(address);
    const interpret::Cell& cell = state_.heap.at(address);
    if (cell.record != goal.item->record() || cell.size() + 1 != args.size())
      complain(price::kWrongValue, [&] { return complaints_.wrong_size(use, address, *goal.item); });
    for (std::size_t slot = 0; slot < std::min(cell.size(), args.size() - 1); ++slot) {
      const Var var = args[slot + 1];
      const bool fits = var.sort() == interpret::sort_of(cell[slot]);
      if (fits && !value(goal.frame, var)) readings_.push_back({use.scope(var), address, slot});
      if (fits && values_.assign(use.scope(var), cell[slot])) continue;
      complain(price::kWrongValue, [&] { return complaints_.wrong_slot(use, var, address, slot); });
    }
  }

  // Drops the pure facts that are settled.
  void settle() {
    std::erase_if(agenda_.disequalities, [&](In<VarPair> pair) {
      const Frame& use = frames_[pair.frame];
      if (!values_.same(use.scope(pair.item->first), use.scope(pair.item->second))) {
        return value(pair.frame, pair.item->first) && value(pair.frame, pair.item->second);
      }
      complain(price::kWrongPointers,
               [&] { return complaints_.wrong_pointers(use, *pair.item, Relation::unequal); });
      return true;
    });
    bool is_last = false;  // The formula's own sequences wait for those of its predicates.
    const auto is_settled = [&](In<Fact> fact) {
      if (fact.frame == 0 && fact.item->has_sequence() && !is_last) return false;
      const std::optional<bool> truth = values_.settle(*fact.item, frames_[fact.frame].scope);
      if (truth == false)
        complain(price::kWrongValue, [&] { return complaints_.false_fact(frames_[fact.frame], *fact.item); });
      return truth.has_value();
    };
    while (std::erase_if(agenda_.facts, is_settled) != 0) ++steps_;
    is_last = agenda_.atoms.empty();
    while (is_last && std::erase_if(agenda_.facts, is_settled) != 0) ++steps_;
  }

  const Task& task_;
  const interpret::State& state_;
  interpret::Valuation values_;
  std::vector<Reading> readings_;
  Complaints complaints_;

  Agenda agenda_;
  std::vector<Frame> frames_;
  std::set<Address> taken_;
  std::vector<Address> order_taken_;

  std::uint64_t steps_ = 0;
  std::size_t limit_ = 0;  // On the price of what fails, in this round.
  std::size_t best_price_ = SIZE_MAX;
  std::shared_ptr<const std::string> best_;
};

std::optional<std::string> failure_of(const Task& task, std::string_view noun,
                                      const interpret::State& state) try {
  return NearestMatch(task, noun, state).complaint();
} catch (const Exhausted&) {
  return std::nullopt;  // The numbers grew too long.
}

}  // namespace

std::optional<std::string> postcondition_failure(const Task& task, const interpret::State& state) {
  return failure_of(task, "the postcondition", state);
}

std::optional<std::string> assertion_failure(const Task& task, const command::Check& check,
                                             const interpret::State& state) {
  Task asserting = task;
  asserting.specification.postcondition = check.formula;
  asserting.specification.postcondition_names = check.names;
  return failure_of(asserting, "the assertion", state);
}

}  // namespace wp::diagnosis
