// The matcher's search: each goal is an atom of the heap, or the head of a lemma or a rule.
#include <algorithm>

#include "entail/matcher.hpp"
#include "entail/pure.hpp"
#include "support/tuning.hpp"

namespace wp::entail {

std::optional<Match> find_match(const Clause& pattern, const Heap& heap, const Request& request,
                                Lemmas& lemmas) {
  return Matcher(heap, request, lemmas).run(pattern);
}

Matcher::Matcher(const Heap& heap, const Request& request, Lemmas& lemmas)
    : heap_(heap),
      request_(request),
      lemmas_(lemmas),
      theory_(lemmas.theory()),
      known_(heap),
      consumer_(heap.atoms.size(), -1),
      cells_(static_cast<std::size_t>(std::ranges::count_if(heap.atoms, &Atom::is_cell))),
      fuel_(tuning::entail::kMatchFuel +
            tuning::entail::kMatchFuelPerAtom * static_cast<std::int64_t>(heap.atoms.size())),
      best_score_(request.floor) {
  if (request.with_relations) fuel_ *= tuning::entail::kMoreFuelWithRelations;
}

std::optional<Match> Matcher::run(const Clause& pattern) {
  theory_.budget().spend(1 + heap_.atoms.size() / 8);
  if (start_use({&pattern}) && may_hold(uses_.back())) solve();
  return std::move(best_);
}

bool Matcher::solve() {
  if (--fuel_ < 0 || goals_.size() > tuning::entail::kMostAtomsPlaced) return true;
  theory_.budget().spend(1 + heap_.atoms.size() / 64);
  const std::optional<std::uint32_t> next = next_goal();
  if (!next) return complete();
  if (try_heap_atoms(*next)) return true;
  const Wanted goal = goals_[*next];
  if (goal.atom->is_cell()) {
    const Var address = argument(goal, 0);
    if (request_.missed_cells != nullptr && !is_bound(address) && !known_.cell_at(address)) {
      request_.missed_cells->push_back(address);
    }
    return false;
  }
  if (!request_.allow_folding || (goal.owner == 0 && uses_[0].clause->pivot == *next)) return false;
  return try_hypotheses(*next) || try_lemmas(*next) || try_rules(*next) || try_hole(*next);
}

// Higher for a goal that has fewer ways to be solved.
int Matcher::priority_of(const Wanted& goal) const {
  bool is_linked = false;
  const bool is_cell = goal.atom->is_cell();
  const shape::Positions near = is_cell ? shape::Positions() : theory_.profile(goal.atom->predicate()).near;
  for (std::size_t i = 0; i < goal.atom->args.size(); ++i) {
    const Var arg = argument(goal, i);
    if (is_bound(arg) || arg.is_integer()) continue;
    if (is_cell ? i == 0 : near.has(i)) return is_cell ? 6 : 5;
    is_linked = is_linked || !arg.is_nil();
  }
  if (is_cell) return is_linked ? 4 : 2;
  if (!is_linked) return 0;
  return near.empty() ? 3 : 1;
}

// The newest clause goes first, so that a wrong choice shows before other goals are solved.
std::optional<std::uint32_t> Matcher::next_goal() const {
  std::optional<std::uint32_t> best;
  int best_priority = -1;
  for (auto use = uses_.rbegin(); use != uses_.rend() && best_priority < 5; ++use) {
    const std::size_t end = use->first_goal + use->clause->body.atoms.size();
    for (std::uint32_t i = use->first_goal; i < end && best_priority < (cells_used_ < cells_ ? 6 : 5); ++i) {
      if (goals_[i].state != Wanted::State::pending) continue;
      if (const int value = priority_of(goals_[i]); value > best_priority) {
        best = i;
        best_priority = value;
      }
    }
  }
  return best;
}

bool Matcher::is_available(AtomIndex atom) const {
  if (request_.start && used_ == 0) return atom == *request_.start;
  return consumer_[atom] < 0 && (request_.blocked == nullptr || !(*request_.blocked)[atom]);
}

bool Matcher::try_heap_atoms(std::uint32_t goal) {
  const Atom& wanted = *goals_[goal].atom;
  const Var first = wanted.args.empty() ? kNil : argument(goals_[goal], 0);
  const bool is_first_fixed = !wanted.args.empty() && !is_bound(first) && !first.is_integer();
  for (AtomIndex i = 0; i < heap_.atoms.size(); ++i) {
    const Atom& atom = heap_.atoms[i];
    if (atom.symbol != wanted.symbol || atom.args.size() != wanted.args.size()) continue;
    if ((is_first_fixed && atom.args[0] != first) || !is_available(i)) continue;
    if (consume_and_solve(goal, i)) return true;
  }
  return false;
}

bool Matcher::consume_and_solve(std::uint32_t goal, AtomIndex atom) {
  const Mark before = mark();
  const Atom& found = heap_.atoms[atom];
  bool fits = true;
  for (std::size_t k = 0; k < found.args.size() && fits; ++k)
    fits = unify(argument(goals_[goal], k), found.args[k]);
  bool is_over = false;
  const bool prunes = integer_failures_ >= tuning::entail::kFailuresBeforePruning || is_pure(found, theory_);
  if (fits && (!prunes || may_settle())) {
    const std::size_t cell = found.is_cell() ? 1 : 0;
    goals_[goal].state = Wanted::State::in_heap;
    goals_[goal].solution = atom;
    consumer_[atom] = static_cast<std::int32_t>(goal);
    ++used_;
    cells_used_ += cell;
    is_over = solve();
    cells_used_ -= cell;
    --used_;
    consumer_[atom] = -1;
    goals_[goal].state = Wanted::State::pending;
  }
  undo(before);
  return is_over;
}

// Whether the atom could begin the goal. It spares the search for lemmas between unrelated predicates.
bool Matcher::touches(const Wanted& goal, const Atom& atom) const {
  bool is_linked = false;
  const shape::Positions near = theory_.profile(goal.atom->predicate()).near;
  for (std::size_t i = 0; i < goal.atom->args.size(); ++i) {
    const Var arg = argument(goal, i);
    if (is_bound(arg) || arg.is_integer()) continue;
    if (near.has(i)) return !arg.is_nil() && std::ranges::find(atom.args, arg) != atom.args.end();
    if (arg.is_nil()) continue;
    is_linked = true;
  }
  const auto is_shared = [&](Var var) {
    for (std::size_t i = 0; i < goal.atom->args.size(); ++i) {
      if (argument(goal, i) == var) return true;
    }
    return false;
  };
  return !is_linked || !near.empty() || std::ranges::any_of(atom.args, is_shared);
}

bool Matcher::try_lemmas(std::uint32_t goal) {
  if (request_.mode == Request::Mode::shape) return false;
  const PredId wanted = goals_[goal].atom->predicate();
  for (AtomIndex i = 0; i < heap_.atoms.size(); ++i) {
    const Atom& atom = heap_.atoms[i];
    if (atom.is_cell() || !is_available(i) || !touches(goals_[goal], atom)) continue;
    for (const Clause& stated : lemmas_.stated().clauses()) {
      const bool fits = stated.head.value().symbol == goals_[goal].atom->symbol &&
                        stated.body.atoms[stated.pivot.value()].symbol == atom.symbol;
      if (fits && try_clause(goal, {&stated}, i)) return true;
      // Another lemma may have to prepare the pivot. That is tried only at the top, so that chaining ends.
      if (fits && goals_[goal].owner == 0 && stated.body.atoms.size() > 1 &&
          lemmas_.stated().clauses().size() > 1 && try_clause(goal, {&stated}, std::nullopt))
        return true;
    }
    // What is guessed of lists, that they join or that a bound may move, is rarely true of a pure predicate.
    if (atom.calls(wanted) && is_pure(atom, theory_)) continue;
    const auto is_over = [&](Clause& lemma) {
      return lemma.status != Clause::Status::failed && lemma.status != Clause::Status::in_progress &&
             try_clause(goal, {&lemma, &lemma}, i);
    };
    const std::span<Clause> related =
        request_.with_relations ? lemmas_.related(atom, wanted) : std::span<Clause>();
    if (std::ranges::any_of(related, is_over)) return true;
    // Two lemmas of one shape would double the search at each atom.
    const auto is_new = [&](const Clause& lemma) {
      return std::ranges::none_of(related, [&](const Clause& other) {
        return other.has_relations && other.status != Clause::Status::failed &&
               other.body.atoms.size() == lemma.body.atoms.size();
      });
    };
    for (Clause& lemma : lemmas_.between(atom, wanted)) {
      if (is_new(lemma) && is_over(lemma)) return true;
    }
  }
  return false;
}

// A cell that was consumed earlier lies outside the hypothesis's instance, which is therefore smaller.
bool Matcher::try_hypotheses(std::uint32_t goal) {
  for (const auto& [clause, by_height] : request_.hypotheses) {
    if (!clause->head || !clause->pivot || clause->head->symbol != goals_[goal].atom->symbol) continue;
    for (AtomIndex i = 0; i < heap_.atoms.size(); ++i) {
      if (heap_.atoms[i].symbol != clause->body.atoms[*clause->pivot].symbol || !is_available(i)) continue;
      const bool descends = cells_used_ > 0 || (by_height && (*request_.smaller)[i]);
      if (descends && try_clause(goal, {clause}, i)) return true;
    }
  }
  return false;
}

bool Matcher::try_rules(std::uint32_t goal) {
  const Use owner = uses_[goals_[goal].owner];
  for (const Clause& rule : lemmas_.rules_of(goals_[goal].atom->predicate())) {
    const std::vector<Atom>& atoms = rule.body.atoms;
    if (atoms.empty() && owner.clause->wants_filled_hole) continue;
    const bool has_cell = std::ranges::any_of(atoms, &Atom::is_cell);
    if (has_cell && cells_used_ == cells_ && request_.missed_cells == nullptr) continue;
    const std::uint32_t idle = has_cell || atoms.empty() ? 0 : owner.idle + 1;
    // Each further rule of a pure predicate would bring doubts that no case analysis ends.
    const bool is_guess = request_.mode == Request::Mode::hopeful && is_pure(*goals_[goal].atom, theory_);
    if (idle <= (is_guess ? 1 : tuning::entail::kMostIdleUses) &&
        try_clause(goal, {.clause = &rule, .idle = idle}, std::nullopt))
      return true;
  }
  return false;
}

bool Matcher::try_hole(std::uint32_t goal) {
  if (request_.mode != Request::Mode::open || has_hole_ || goals_[goal].owner == 0) return false;
  has_hole_ = true;
  goals_[goal].state = Wanted::State::hole;
  const bool is_over = solve();
  goals_[goal].state = Wanted::State::pending;
  has_hole_ = false;
  return is_over;
}

bool Matcher::try_clause(std::uint32_t goal, Use use, std::optional<AtomIndex> pivot) {
  const Mark before = mark();
  const Clause& clause = *use.clause;
  use.goal = goal;
  bool fits = start_use(use);
  use = uses_.back();
  for (std::size_t k = 0; fits && clause.head && k < clause.head->args.size(); ++k) {
    fits = unify(argument(goals_[goal], k), term(clause.head->args[k], use.offset));
  }
  bool is_over = false;
  // Only arithmetic tells the rules of a pure predicate apart.
  const bool needs_arithmetic = theory_.profile(goals_[goal].atom->predicate()).is_pure();
  if (fits && may_hold(use) && (!needs_arithmetic || may_settle())) {
    goals_[goal].state = Wanted::State::by_use;
    goals_[goal].solution = static_cast<std::uint32_t>(uses_.size() - 1);
    is_over = pivot ? consume_and_solve(use.first_goal + clause.pivot.value_or(0), *pivot) : solve();
    goals_[goal].state = Wanted::State::pending;
  }
  undo(before);
  return is_over;
}

// Gives the clause unknowns and goals, and says whether its equalities can hold.
bool Matcher::start_use(Use use) {
  use.offset = static_cast<std::uint32_t>(unknowns_.size());
  use.first_goal = static_cast<std::uint32_t>(goals_.size());
  for (const Var var : use.clause->originals) {
    unknowns_.emplace_back(VarKind::bound, static_cast<std::uint32_t>(unknowns_.size()), var.sort());
  }
  for (const Atom& atom : use.clause->body.atoms)
    goals_.push_back({&atom, static_cast<std::uint32_t>(uses_.size())});
  uses_.push_back(use);
  return std::ranges::all_of(use.clause->body.equalities, [&](const VarPair& pair) {
    return unify(term(pair.first, use.offset), term(pair.second, use.offset));
  });
}

// Checks the disequalities whose sides are known already.
bool Matcher::may_hold(const Use& use) const {
  return std::ranges::all_of(use.clause->body.disequalities, [&](const VarPair& pair) {
    const Var left = term(pair.first, use.offset);
    const Var right = term(pair.second, use.offset);
    return left != right && (request_.mode != Request::Mode::strict || is_bound(left) || is_bound(right) ||
                             known_.distinct(left, right));
  });
}

Var Matcher::resolved(Var term) const {
  while (is_bound(term) && unknowns_[term.index()] != term) term = unknowns_[term.index()];
  return term;
}

Var Matcher::term(Var var, std::uint32_t offset) const {
  return is_bound(var) ? resolved(unknowns_[offset + var.index()]) : known_.representative(var);
}

Var Matcher::argument(const Wanted& goal, std::size_t position) const {
  return term(goal.atom->args[position], uses_[goal.owner].offset);
}

bool Matcher::unify(Var one, Var other) {
  if (one == other) return true;
  if (one.sort() != other.sort()) return false;
  if (one < other) std::swap(one, other);  // Bound variables sort last, so the newer unknown gives way.
  if (is_bound(one)) {
    unknowns_[one.index()] = other;
    trail_.push_back(one.index());
    return true;
  }
  if (one.is_integer()) equations_.emplace_back(one, other);
  return one.is_integer();
}

Matcher::Mark Matcher::mark() const {
  return {trail_.size(), unknowns_.size(), uses_.size(), goals_.size(), equations_.size()};
}

void Matcher::undo(const Mark& mark) {
  for (; trail_.size() > mark.trail; trail_.pop_back()) {
    Var& unknown = unknowns_[trail_.back()];
    unknown = Var(VarKind::bound, trail_.back(), unknown.sort());
  }
  unknowns_.resize(mark.unknowns);
  uses_.resize(mark.uses);
  goals_.resize(mark.goals);
  equations_.resize(mark.equations);
}

}  // namespace wp::entail
