#include "search/sequences.hpp"

#include <algorithm>

#include "linear/widening.hpp"
#include "search/footprint.hpp"
#include "search/word_equations.hpp"
#include "support/tuning.hpp"

namespace wp::search {
namespace {

std::vector<Var> variables_of_fact(const Fact& fact) {
  std::vector<Var> vars;
  fact.collect_variables(vars);
  return vars;
}

Fact equation_of(Var left, Var right) {
  return {Expr::variable(left), Relation::equal, Expr::variable(right)};
}

// Keeps only what the sizes imply about integers.
void forget_sizes(std::vector<Fact>& facts, Budget& budget) {
  std::vector<Fact> linear_facts;
  std::ranges::copy_if(facts, std::back_inserter(linear_facts),
                       [](const Fact& fact) { return linear::constraint_of(fact).has_value(); });
  if (std::ranges::none_of(linear_facts, &Fact::has_sequence)) return;
  std::erase_if(facts, [&](const Fact& fact) { return std::ranges::count(linear_facts, fact) > 0; });
  for (const linear::Constraint& constraint : linear::System(budget, linear_facts).projected(&Var::is_number))
    facts.push_back(linear::fact_of(constraint));
}

// Drops what arithmetic says of sizes and sums, where the facts about the sequences say it too.
void drop_implied_summaries(std::vector<Fact>& facts, Budget& budget) {
  linear::System known(budget);
  for (const Var var : sequence_variables(facts)) known.assume(linear::Constraint{linear::Form::of(var)});
  for (const Fact& fact : facts) {
    if (fact.relates_sequences() || !fact.has_sequence()) known.assume(fact);
  }
  std::erase_if(facts, [&](const Fact& fact) {
    return fact.has_sequence() && !fact.relates_sequences() && known.implies(fact);
  });
}

// One instance of the general heap, whose variables are `vars`.
class ContentsView {
 public:
  ContentsView(const Instance& instance, const std::vector<Var>& vars, Workspace& workspace)
      : image_(instance.match.substitution),
        vars_(vars),
        workspace_(workspace),
        facts_(facts_of(instance)),
        solved_(facts_, workspace.budget),
        numbers_(workspace.budget, solved_.rest()) {}

  bool holds(const Fact& fact) const {
    return workspace_.solver.implies(facts_, std::vector{fact.renamed(std::cref(image_))});
  }

  Word word(const Letter& name) {
    return canonical(solved_.expanded(sequence_of({&name, 1}).renamed(std::cref(image_))));
  }

  // The instance's own facts about sequences, as far as they can be said of the general heap.
  std::vector<Fact> own_facts() const {
    std::vector<Fact> facts;
    for (const Fact& fact : facts_) {
      if (fact.relates_sequences()) facts.push_back(fact.renamed([&](Var var) { return general_name(var); }));
    }
    const auto is_general = [&](Var var) { return std::ranges::binary_search(vars_, var); };
    facts = SolvedFacts(facts, workspace_.budget, [&](Var var) { return !is_general(var); }).rest();
    std::erase_if(facts, [&](const Fact& fact) {
      return !fact.relates_sequences() || !std::ranges::all_of(variables_of_fact(fact), is_general);
    });
    return facts;
  }

  // How often a value occurs is linear in the names, so permutations are linear equations between them.
  linear::Constraints permutations(const std::vector<Letter>& names) {
    linear::System system(workspace_.budget);
    std::vector<Expr> letters;
    const auto bag = [&](const Word& spelling) {
      linear::Form form;
      for (const Letter& letter : spelling) {
        const auto at = static_cast<std::uint32_t>(std::ranges::find(letters, letter.term) - letters.begin());
        if (at == letters.size()) letters.push_back(letter.term);
        form = form + linear::Form::of({VarKind::logical, at, Sort::integer});
      }
      return form;
    };
    const auto equate = [&](const linear::Form& difference) {
      system.assume({difference, linear::Constraint::Kind::zero});
    };
    for (std::size_t i = 0; i < names.size(); ++i)
      equate(linear::Form::of(stand_in(i)) - bag(word(names[i])));
    for (const Fact& fact : solved_.rest()) {
      if (!fact.equates_sequences() && fact.relation != Relation::permutation) continue;
      const linear::Form left = bag(canonical(fact.left));
      equate(left - bag(canonical(fact.right)));
    }
    return system.projected([](Var var) { return var.kind() == VarKind::parameter; });
  }

  // What arithmetic knows of these terms.
  linear::Constraints values(const std::vector<Expr>& terms) const {
    linear::System system = numbers_;
    for (std::size_t i = 0; i < terms.size(); ++i)
      system.assume({Expr::variable(stand_in(i)), Relation::equal,
                     solved_.expanded(terms[i].renamed(std::cref(image_)))});
    return system.projected(
        [](Var var) { return var.kind() == VarKind::parameter && var.index() >= kFirstStandIn; });
  }

  static constexpr std::uint32_t kFirstStandIn = Var::kIndexLimit / 2;
  static Var stand_in(std::size_t position) {
    return {VarKind::parameter, kFirstStandIn + static_cast<std::uint32_t>(position), Sort::integer};
  }

 private:
  static std::vector<Fact> facts_of(const Instance& instance) {
    std::vector<Fact> facts = instance.heap.facts;
    for (const auto& [name, value] : instance.match.fold.namings)
      facts.push_back({Expr::variable(name), Relation::equal, value});
    return facts;
  }

  // A variable that stands for none of the general heap's moves out of their way.
  Var general_name(Var var) const {
    auto found = std::ranges::find(vars_, var, std::cref(image_));
    if (found == vars_.end() && var.is_number()) {
      found = std::ranges::find_if(vars_, [&](Var other) {
        return other.is_number() && numbers_.implies(equation_of(image_(other), var));
      });
    }
    if (found != vars_.end()) return *found;
    return entail::is_logical(var) ? Var(VarKind::bound, var.index(), var.sort()) : var;
  }

  // Equal elements are spelled alike, and a sequence that is its own reversal is never reversed.
  Word canonical(const Expr& sequence) {
    Word spelling = word_of(sequence);
    std::erase_if(spelling, [&](const Letter& letter) {
      return !letter.is_element() &&
             numbers_.implies(linear::Constraint{-linear::Form::of(letter.term.var())});
    });
    for (Letter& letter : spelling) {
      if (letter.is_reversed && is_palindrome(letter.term)) letter.is_reversed = false;
      if (!letter.is_element()) continue;
      const auto same = std::ranges::find_if(elements_, [&](const Expr& other) {
        return other == letter.term || numbers_.implies({other, Relation::equal, letter.term});
      });
      letter.term = same != elements_.end() ? *same : elements_.emplace_back(letter.term);
    }
    return spelling;
  }

  bool is_palindrome(const Expr& name) const {
    const Expr back = Expr::unary(Expr::Op::reverse, name);
    return std::ranges::any_of(solved_.rest(), [&](const Fact& fact) {
      return fact == Fact{name, Relation::equal, back} || fact == Fact{back, Relation::equal, name};
    });
  }

  const Substitution& image_;
  const std::vector<Var>& vars_;
  Workspace& workspace_;
  std::vector<Fact> facts_;
  SolvedFacts solved_;
  linear::System numbers_;
  std::vector<Expr> elements_;
};

class ContentsJoin {
 public:
  ContentsJoin(Heap& general, const Instance& older, const Instance& newer, const std::vector<Var>& vars,
               Workspace& workspace)
      : facts_(general.facts),
        vars_(vars),
        workspace_(workspace),
        older_(older, vars, workspace),
        newer_(newer, vars, workspace) {
    for (const Var var : vars) {
      if (var.is_sequence()) names_.push_back({Expr::variable(var)});
    }
    for (const Var var : vars) {
      if (var.is_number()) names_.push_back({Expr::variable(var)});
    }
  }

  void add_equations() {
    std::vector<Spelled> spelled;
    for (const Letter& name : names_) spelled.push_back({name, {older_.word(name), newer_.word(name)}});
    std::vector<Fact> equations = common_equations(spelled, workspace_.budget);
    if (equations.size() > tuning::search::kMostWordEquations)
      equations.resize(tuning::search::kMostWordEquations);
    for (const Fact& equation : equations) add_if_common(equation);
    for (const ContentsView* view : {&older_, &newer_}) {
      for (const Fact& fact : view->own_facts()) add_if_common(fact);
    }
  }

  void add_permutations() {
    const linear::Constraints first = older_.permutations(names_);
    for (const linear::Constraint& constraint :
         linear::hull(first, newer_.permutations(names_), stand_ins(names_.size()), {}, workspace_.budget)) {
      std::array<Word, 2> sides;
      bool is_plain = constraint.kind == linear::Constraint::Kind::zero;
      for (const auto& [var, factor] : constraint.form.terms) {
        is_plain = is_plain && std::abs(factor) <= 2;
        for (std::int64_t i = 0; is_plain && i < std::abs(factor); ++i)
          sides.at(factor > 0 ? 1 : 0).push_back(names_[var.index() - ContentsView::kFirstStandIn]);
      }
      const Fact fact{sequence_of(sides[0]), Relation::permutation, sequence_of(sides[1])};
      if (is_plain && !sequence_variables({&fact, 1}).empty()) add_if_common(fact);
    }
  }

  void add_sums() {
    std::vector<Expr> terms;
    for (const Letter& name : names_)
      terms.push_back(name.is_element() ? name.term : Expr::unary(Expr::Op::sum, name.term));
    for (const Letter& name : names_) {
      if (!name.is_element()) terms.push_back(Expr::unary(Expr::Op::size, name.term));
    }
    const auto term_for = [&](Var var) { return terms[var.index() - ContentsView::kFirstStandIn]; };
    for (const linear::Constraint& constraint : linear::widened(
             older_.values(terms), newer_.values(terms), stand_ins(terms.size()), {}, workspace_.budget)) {
      const Fact bare = linear::fact_of(constraint);
      const Fact fact{bare.left.replaced(term_for), bare.relation, bare.right.replaced(term_for)};
      if (applies(Expr::Op::sum, fact)) add_if_common(fact);
    }
  }

  void add_memberships(std::span<const Var> named) {
    std::vector<Expr> values = workspace_.interests.constants;
    for (const Var var : named) {
      if (var.is_number()) values.push_back(Expr::variable(var));
    }
    for (const Expr& value : values) {
      for (const Var var : vars_) {
        if (!var.is_sequence()) continue;
        add_if_common({value, Relation::non_member, Expr::variable(var)});
        add_if_common({value, Relation::member, Expr::variable(var)});
      }
    }
  }

 private:
  static std::vector<Var> stand_ins(std::size_t count) {
    std::vector<Var> vars;
    while (vars.size() < count) vars.push_back(ContentsView::stand_in(vars.size()));
    return vars;
  }
  // An equation says better than a size that a sequence is empty.
  bool is_new(const Fact& fact) const {
    std::vector<Fact> known = facts_;
    if (fact.equates_sequences())
      std::erase_if(known, [](const Fact& other) { return applies(Expr::Op::size, other); });
    return !workspace_.solver.implies(known, {&fact, 1});
  }
  // The search's arithmetic may know more than the kernel can see, so each fact is tried in both instances.
  void add_if_common(const Fact& fact) {
    if (newer_.holds(fact) && older_.holds(fact) && is_new(fact)) facts_.push_back(fact);
  }

  std::vector<Fact>& facts_;
  const std::vector<Var>& vars_;
  Workspace& workspace_;
  ContentsView older_, newer_;
  std::vector<Letter> names_;
};

// Writes list(x, s) for list(x, t') * t' = s.
void inline_sequence_aliases(Heap& heap) {
  for (std::size_t i = heap.facts.size(); i-- > 0;) {
    const Fact fact = heap.facts[i];
    if (!fact.equates_sequences() || fact.left.op() != Expr::Op::variable ||
        fact.right.op() != Expr::Op::variable)
      continue;
    const Var hidden = std::max(fact.left.var(), fact.right.var());
    if (!entail::is_logical(hidden)) continue;
    heap.facts.erase(heap.facts.begin() + static_cast<std::ptrdiff_t>(i));
    heap = heap.renamed(
        [&](Var var) { return var == hidden ? std::min(fact.left.var(), fact.right.var()) : var; });
  }
}

}  // namespace

std::vector<Fact> projected_with_sequences(const std::vector<Fact>& facts, const linear::Keep& keep,
                                           Budget& budget) {
  const SolvedFacts solved(facts, budget, [&](Var var) { return !keep(var); });
  std::vector<Fact> arithmetic;
  std::ranges::remove_copy_if(solved.rest(), std::back_inserter(arithmetic), &Fact::relates_sequences);
  const linear::System numbers(budget, arithmetic);
  Components components(Heap{.facts = solved.rest()});
  std::vector<Var> kept;
  std::ranges::copy_if(components.variables(), std::back_inserter(kept), keep);
  const auto kept_twin = [&](Var var) {
    if (!var.is_number() || keep(var)) return var;
    const auto twin = std::ranges::find_if(
        kept, [&](Var other) { return other.is_number() && numbers.implies(equation_of(var, other)); });
    return twin == kept.end() ? var : *twin;
  };
  std::vector<Fact> contents;
  for (const Fact& fact : solved.rest()) {
    const std::vector<Var> vars = variables_of_fact(fact);
    const auto is_tied = [&](Var var) { return components.of(var) == components.of(vars.front()); };
    if (fact.relates_sequences() && !vars.empty() && std::ranges::any_of(kept, is_tied))
      contents.push_back(fact.renamed(kept_twin));
  }
  const std::vector<Var> staying = Heap{.facts = contents}.variables();
  const auto stays = [&](Var var) {
    return keep(linear::subject_of(var)) || std::ranges::binary_search(staying, linear::subject_of(var));
  };
  for (const linear::Constraint& constraint : numbers.projected(stays))
    contents.push_back(linear::fact_of(constraint));
  std::ranges::copy_if(arithmetic, std::back_inserter(contents), [&](const Fact& fact) {
    return !linear::constraint_of(fact) && std::ranges::all_of(variables_of_fact(fact), stays);
  });
  drop_implied_summaries(contents, budget);
  return contents;
}

void add_common_contents(Heap& general, const Instance& older, const Instance& newer,
                         std::span<const Var> named, Workspace& workspace) try {
  std::vector<Var> vars = general.variables();
  vars.insert(vars.end(), named.begin(), named.end());
  std::erase_if(vars, [](Var var) { return !var.is_integer(); });
  if (std::ranges::none_of(vars, &Var::is_sequence)) return;
  sort_unique(vars);
  if (!workspace.interests.sizes) forget_sizes(general.facts, workspace.budget);
  ContentsJoin join(general, older, newer, vars, workspace);
  join.add_equations();
  join.add_permutations();
  if (workspace.interests.sums) join.add_sums();
  if (workspace.interests.members) join.add_memberships(named);
  inline_sequence_aliases(general);
  drop_implied_summaries(general.facts, workspace.budget);
} catch (const linear::Overflow&) {
  return;  // Each fact so far holds.
}

}  // namespace wp::search
