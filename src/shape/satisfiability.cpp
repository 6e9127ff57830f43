// After Brotherston, Fuhs, Gorogiannis and Navarro Perez, "A decision procedure for satisfiability in
// separation logic with inductive predicates". Seen from outside, an instance of a predicate only equates,
// separates and allocates some of its arguments. Those views, the bases, are finitely many.
#include "shape/satisfiability.hpp"

#include <algorithm>
#include <boost/pending/disjoint_sets.hpp>
#include <map>

#include "shape/addresses.hpp"
#include "support/tuning.hpp"

namespace wp::shape {
namespace {

using smt::Answer;

// About two arguments, or one. Position 0 is nil, and position i + 1 is parameter i.
struct BaseLiteral {
  enum class Kind : std::uint8_t { equal, apart, allocated };
  Kind kind;
  std::size_t left, right;
  auto operator<=>(const BaseLiteral&) const = default;
};

struct BaseView {
  std::vector<BaseLiteral> literals;  // Sorted, and closed under consequence.
  const Heap* rule = nullptr;         // Its integer facts hold as well.
  bool exact = true;                  // No integer fact of a deeper rule was left out.

  bool is_pure() const { return exact && rule->facts.empty(); }
  bool covers(const BaseView& other) const {
    return (is_pure() || (rule == other.rule && (exact || !other.exact))) &&
           std::ranges::includes(other.literals, literals);
  }
};

using BaseChoice = std::vector<std::pair<const Atom*, const BaseView*>>;

// Parts that share no variable are satisfiable together if each is alone, which spares the search from
// trying every combination.
std::vector<Heap> independent_parts(const Heap& heap) {
  const std::vector<Var> vars = heap.variables();
  std::vector<Heap> pieces;
  for (const VarPair& pair : heap.equalities) pieces.push_back({.equalities = {pair}});
  for (const VarPair& pair : heap.disequalities) pieces.push_back({.disequalities = {pair}});
  for (const Fact& fact : heap.facts) pieces.push_back({.facts = {fact}});
  for (const Atom& atom : heap.atoms) pieces.push_back({.atoms = {atom}});
  boost::disjoint_sets_with_storage<> linked(pieces.size() + vars.size());
  for (std::size_t i = 0; i < pieces.size(); ++i) {
    for (const Var var : pieces[i].variables()) {
      linked.union_set(
          i, pieces.size() + static_cast<std::size_t>(std::ranges::lower_bound(vars, var) - vars.begin()));
    }
  }
  std::map<std::size_t, Heap> joined;
  for (std::size_t i = 0; i < pieces.size(); ++i) joined[linked.find_set(i)].conjoin(pieces[i]);
  std::vector<Heap> parts;
  for (auto& [root, part] : joined) parts.push_back(std::move(part));
  return parts;
}

class BaseSearch {
 public:
  BaseSearch(const Definitions& definitions, smt::Solver& solver, Budget& budget)
      : bases_(definitions.size()),
        solver_(&solver),
        budget_(&budget),
        stop_at_(budget.steps() + tuning::shape::kStepsPerPhase) {
    for (bool grown = true; grown && !out_of_steps();) {
      grown = false;
      for (std::size_t i = 0; i < definitions.size(); ++i) {
        for (const Heap& rule : definitions[i].rules)
          grown = add_bases(definitions[i], rule, bases_[i]) || grown;
      }
    }
    all_bases_known_ = !out_of_steps();
    stop_at_ = budget.steps() + tuning::shape::kStepsPerPhase;
  }

  Answer decide(const Heap& heap) {
    stop_at_ += 16 * (heap.atoms.size() + 1);  // A long formula may take its linear share.
    Answer answer = Answer::satisfiable;
    for (const Heap& part : independent_parts(heap)) {
      const Answer own = decide_part(part);
      if (own == Answer::unsatisfiable) return own;
      if (own == Answer::unknown) answer = own;
    }
    return answer;
  }

 private:
  bool out_of_steps() const { return budget_->steps() > stop_at_; }

  static bool assume(const Atom& atom, const BaseView& base, Addresses& addresses) {
    const auto argument = [&](std::size_t position) {
      return position == 0 ? kNil : atom.args[position - 1];
    };
    return std::ranges::all_of(base.literals, [&](const BaseLiteral& literal) {
      const Var left = argument(literal.left);
      if (literal.kind == BaseLiteral::Kind::allocated) return addresses.allocate(left, atom);
      const Var right = argument(literal.right);
      return literal.kind == BaseLiteral::Kind::equal ? addresses.equate(left, right)
                                                      : addresses.separate(left, right);
    });
  }

  static bool assume_all_but_predicates(const Heap& heap, Addresses& addresses) {
    return std::ranges::all_of(heap.equalities,
                               [&](VarPair p) { return addresses.equate(p.first, p.second); }) &&
           std::ranges::all_of(heap.disequalities,
                               [&](VarPair p) { return addresses.separate(p.first, p.second); }) &&
           std::ranges::all_of(
               heap.atoms, [&](const Atom& a) { return !a.is_cell() || addresses.allocate(a.address(), a); });
  }

  // Offers `visit` each choice of a base per predicate atom that the pointers allow, until it returns false.
  template <typename Visit>
  void for_each_choice(const Heap& heap, Visit visit) {
    Addresses addresses(heap.variables(), *budget_);
    if (!assume_all_but_predicates(heap, addresses)) return;
    BaseChoice choice;
    for (const Atom& atom : heap.atoms) {
      if (!atom.is_cell()) choice.emplace_back(&atom, nullptr);
    }
    const auto bases_of = [&](const auto& entry) -> auto& { return bases_[index(entry.first->predicate())]; };
    std::ranges::stable_sort(choice, {}, [&](const auto& entry) { return bases_of(entry).size(); });
    struct Level {
      Aliases::Mark mark;
      std::size_t tried = 0;
    };
    for (std::vector<Level> levels{{addresses.mark()}}; !levels.empty() && !out_of_steps();
         budget_->spend()) {
      const std::size_t depth = levels.size() - 1;
      if (depth == choice.size() && !visit(choice, addresses)) return;
      if (depth == choice.size() || levels.back().tried == bases_of(choice[depth]).size()) {
        levels.pop_back();
        continue;
      }
      addresses.undo(levels.back().mark);
      choice[depth].second = &bases_of(choice[depth])[levels.back().tried++];
      if (assume(*choice[depth].first, *choice[depth].second, addresses))
        levels.push_back({addresses.mark()});
    }
  }

  static std::vector<BaseLiteral> view_of(const Predicate& predicate, const Addresses& addresses) {
    using enum BaseLiteral::Kind;
    const auto var = [&](std::size_t position) {
      return position == 0 ? kNil : predicate.parameter(position - 1);
    };
    std::vector<BaseLiteral> literals;
    for (std::size_t right = 1; right <= predicate.parameters.size(); ++right) {
      if (!addresses.knows(var(right))) continue;
      if (addresses.is_allocated(var(right))) literals.push_back({allocated, right, right});
      for (std::size_t left = 0; left < right; ++left) {
        if (!addresses.knows(var(left))) continue;
        if (addresses.are_equal(var(left), var(right))) literals.push_back({equal, left, right});
        if (addresses.are_apart(var(left), var(right))) literals.push_back({apart, left, right});
      }
    }
    std::ranges::sort(literals);
    return literals;
  }

  // Whether the rule gives a base that no known one covers.
  bool add_bases(const Predicate& predicate, const Heap& rule, std::vector<BaseView>& known) {
    std::vector<BaseView> found;
    const auto covered = [&](const BaseView& base, const std::vector<BaseView>& others) {
      budget_->spend(others.size() / 16);
      return std::ranges::any_of(others, [&](const BaseView& other) { return other.covers(base); });
    };
    for_each_choice(rule, [&](const BaseChoice& choice, const Addresses& addresses) {
      const bool exact =
          std::ranges::all_of(choice, [](const auto& entry) { return entry.second->is_pure(); });
      BaseView base{view_of(predicate, addresses), &rule, exact};
      if (!covered(base, known) && !covered(base, found)) found.push_back(std::move(base));
      return true;
    });
    known.insert(known.end(), found.begin(), found.end());
    return !found.empty();
  }

  Answer decide_integers(const Heap& heap, const BaseChoice& choice) {
    std::vector<Fact> facts = heap.facts;
    std::uint32_t first_fresh = heap.next_index(VarKind::logical);
    bool exact = true;
    for (const auto& [atom, base] : choice) {
      exact = exact && base->exact;
      if (base->rule->facts.empty()) continue;
      const Heap body = instantiate(*base->rule, atom->args, first_fresh);
      facts.insert(facts.end(), body.facts.begin(), body.facts.end());
      first_fresh += base->rule->next_index(VarKind::bound);
    }
    const Answer answer = solver_->solve(facts).answer;
    return answer == Answer::satisfiable && !exact ? Answer::unknown : answer;
  }

  Answer decide_part(const Heap& heap) {
    Answer answer = Answer::unsatisfiable;
    for_each_choice(heap, [&](const BaseChoice& choice, const Addresses& /*addresses*/) {
      answer = decide_integers(heap, choice);
      return answer == Answer::unsatisfiable;
    });
    const bool tried_all = all_bases_known_ && !out_of_steps();
    return answer == Answer::unsatisfiable && !tried_all ? Answer::unknown : answer;
  }

  std::vector<std::vector<BaseView>> bases_;  // Indexed by PredId.
  smt::Solver* solver_;
  Budget* budget_;
  std::uint64_t stop_at_;
  bool all_bases_known_ = false;
};

}  // namespace

Answer satisfiability(const Formula& formula, const Definitions& definitions, smt::Solver& solver,
                      Budget& budget) {
  BaseSearch search(definitions, solver, budget);
  for (const Heap& heap : formula) {
    // After one `unknown` the formula cannot be shown unsatisfiable, and no caller needs the difference.
    const Answer answer = search.decide(heap);
    if (answer != Answer::unsatisfiable) return answer;
  }
  return Answer::unsatisfiable;
}

}  // namespace wp::shape
