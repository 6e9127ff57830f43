#include "entail/carving.hpp"

#include <algorithm>

#include "entail/cases.hpp"
#include "entail/entailer.hpp"
#include "entail/witnesses.hpp"
#include "kernel/knowledge.hpp"
#include "support/tuning.hpp"

namespace wp::entail {
namespace {

using linear::Form;

// Cuts with the splitting lemma, at this value of the counter.
Subgoals split_atom(NodeId node, AtomIndex atom, NodeId lemma, const Expr& value, Derivation& derivation) {
  const Heap& heap = derivation.heap(node);
  const Args& args = heap.atoms[atom].args;
  const Var name = value.op() == Expr::Op::variable
                       ? value.var()
                       : Var(VarKind::logical, heap.next_index(VarKind::logical), Sort::integer);
  kernel::rule::Cut cut{lemma, {}, {atom}};
  if (value.op() != Expr::Op::variable) cut.namings.push_back({name, value});
  for (std::uint32_t i = 0; i < args.size(); ++i)
    cut.substitution.set(Var(VarKind::parameter, i, args[i].sort()), args[i]);
  cut.substitution.set(Var(VarKind::parameter, static_cast<std::uint32_t>(args.size()), Sort::integer), name);
  return derivation.cut(node, std::move(cut));
}

// The atoms in the order in which each leads to the next, from the one that has the root.
std::vector<AtomIndex> in_a_row(const Heap& heap, Var root, const shape::Vocabulary& vocabulary) {
  std::vector<AtomIndex> row;
  for (Args frontier{root}; row.size() < heap.atoms.size(); frontier = heap.atoms[row.back()].args) {
    AtomIndex next = 0;
    const auto starts_at = [&](Var var) { return vocabulary.may_allocate(heap.atoms[next], var); };
    while (next < heap.atoms.size() &&
           (std::ranges::count(row, next) > 0 || std::ranges::none_of(frontier, starts_at)))
      ++next;
    if (next == heap.atoms.size()) break;
    row.push_back(next);
  }
  return row;
}

class Carver {
 public:
  Carver(const Heap& wanted, Lemmas& lemmas)
      : wanted_(wanted), lemmas_(lemmas), derivation_(lemmas.derivation()), theory_(lemmas.theory()) {}

  std::optional<std::vector<NodeId>> run(NodeId node, AtomIndex list) {
    const Heap& heap = derivation_.heap(node);
    const std::optional<std::vector<Piece>> pieces = plan(heap, heap.atoms[list]);
    if (!pieces || !cut(node, list, *pieces)) return std::nullopt;
    return std::move(goals_);
  }

 private:
  struct Piece {
    Form size;
    bool is_cell = false;
  };

  std::optional<Form> size_of(const Atom& atom) const {
    if (atom.is_cell()) return Form::number(1);
    const shape::Counter* counter = lemmas_.counter(atom.predicate());
    if (counter == nullptr || !counter->counts_cells()) return std::nullopt;
    return counter->distance_of(atom).plus(counter->base_cells);
  }

  // The wanted atoms that lead on from the list's root, or from some cells before it, and have all of its
  // cells between them.
  std::optional<std::vector<Piece>> plan(const Heap& heap, const Atom& list) const {
    const std::optional<Form> total = list.is_cell() ? std::nullopt : size_of(list);
    if (!total) return std::nullopt;
    std::size_t position = 0;
    while (position < list.args.size() && !theory_.profile(list.predicate()).near.has(position)) ++position;
    if (position == list.args.size()) return std::nullopt;
    const kernel::Knowledge known(heap);
    const Heap wanted = wanted_.renamed([&](Var var) { return known.representative(var); });
    const linear::System integers(theory_.budget(), heap.facts);
    Var root = list.args[position];
    for (std::int64_t before = 0; before < std::ssize(heap.atoms); ++before) {
      std::vector<AtomIndex> row = in_a_row(wanted, known.representative(root), theory_.vocabulary());
      for (; row.size() > 1; row.pop_back()) {
        std::optional<std::vector<Piece>> pieces = sized(wanted, row, total->plus(before), integers);
        if (pieces && drop_cells(*pieces, before)) return pieces;
      }
      const auto previous = std::ranges::find_if(heap.atoms, [&](const Atom& atom) {
        return atom.is_cell() && std::find(atom.args.begin() + 1, atom.args.end(), root) != atom.args.end();
      });
      if (previous == heap.atoms.end()) break;
      root = previous->address();
    }
    return std::nullopt;
  }

  // Takes cells that the heap shows already off the first pieces. Says whether a cut is left to make.
  static bool drop_cells(std::vector<Piece>& pieces, std::int64_t count) {
    for (; count > 0 && !pieces.empty() && pieces.front().is_cell; --count) pieces.erase(pieces.begin());
    if (pieces.size() < 2) return false;
    pieces.front().size = pieces.front().size.plus(-count);
    return true;
  }

  std::optional<std::vector<Piece>> sized(const Heap& wanted, const std::vector<AtomIndex>& row, Form total,
                                          const linear::System& integers) const {
    std::vector<Piece> pieces;
    std::vector<Fact> facts = wanted.facts;
    for (const AtomIndex i : row) {
      const Atom& atom = wanted.atoms[i];
      const std::optional<Form> size = size_of(atom);
      if (!size) return std::nullopt;
      pieces.push_back({*size, atom.is_cell()});
      total = total - *size;
      if (!atom.is_cell())
        facts.push_back(linear::fact_of({lemmas_.counter(atom.predicate())->distance_of(atom)}));
    }
    facts.push_back(linear::fact_of({total, linear::Constraint::Kind::zero}));
    std::vector<Var> unknowns = wanted.variables();
    std::erase_if(unknowns, [](Var var) { return !is_bound(var) || !var.is_number(); });
    const Witnesses values = find_witnesses(unknowns, facts, integers);
    const auto holds = [&](const Fact& fact) { return integers.implies(with_witnesses(fact, values)); };
    if (!std::ranges::all_of(facts, holds)) return std::nullopt;
    for (Piece& piece : pieces) {
      const std::optional<Form> size =
          linear::form_of(with_witnesses({linear::expr_of(piece.size)}, values).left);
      if (!size) return std::nullopt;
      piece.size = *size;
    }
    return pieces;
  }

  // Takes the pieces off the front of the list. Each step leaves what remains of it as the last of its kind.
  bool cut(NodeId node, AtomIndex list, std::span<const Piece> pieces) {
    const Atom atom = derivation_.heap(node).atoms[list];
    if (pieces.size() == 1 && !pieces.front().is_cell) {
      goals_.push_back(node);
      return true;
    }
    Subgoals cases;
    if (pieces.empty() || pieces.front().is_cell) {
      cases = take(kernel::rule::Unfold{list}, node, lemmas_).value();
    } else {
      const std::optional<NodeId> lemma = lemmas_.splitting(atom.predicate());
      if (!lemma) return false;
      const shape::Counter& counter = *lemmas_.counter(atom.predicate());
      const Form value = Form::of(atom.args[counter.position]) - pieces.front().size * counter.stride;
      if (!may_split(node, atom, pieces.front().size)) return false;
      cases = split_atom(node, list, *lemma, linear::expr_of(value), derivation_);
    }
    return std::ranges::all_of(cases, [&](const Subgoal& subgoal) {
      const std::vector<Atom>& atoms = derivation_.heap(subgoal.node).atoms;
      for (auto i = static_cast<AtomIndex>(atoms.size()); i-- > 0;) {
        if (subgoal.origins[i].kind == kernel::Origin::Kind::same || atoms[i].symbol != atom.symbol) continue;
        return pieces.empty() ? is_absurd(subgoal.node) : cut(subgoal.node, i, pieces.subspan(1));
      }
      goals_.push_back(subgoal.node);
      return true;
    });
  }

  // The last piece of a list whose base rule has a cell cannot be empty.
  bool may_split(NodeId node, const Atom& atom, const Form& size) const {
    const linear::System known(theory_.budget(), derivation_.heap(node).facts);
    return known.implies(linear::Constraint{size}) &&
           known.implies(linear::Constraint{lemmas_.counter(atom.predicate())->distance_of(atom) - size});
  }

  // The list goes on past its count.
  bool is_absurd(NodeId node) {
    for (;;) {
      const std::optional<Step> step =
          step_to_bounds(derivation_.heap(node), lemmas_, Fact{Expr(), Relation::unequal, Expr()});
      if (!step) return false;
      const Subgoals rest = take(*step, node, lemmas_).value();
      if (rest.empty()) return true;
      node = rest.front().node;
    }
  }

  const Heap& wanted_;
  Lemmas& lemmas_;
  Derivation& derivation_;
  Theory& theory_;
  std::vector<NodeId> goals_;
};

}  // namespace

std::optional<std::vector<NodeId>> carve(NodeId node, const Heap& wanted, Lemmas& lemmas) try {
  if (wanted.atoms.size() > tuning::entail::kMostPieces) return std::nullopt;
  for (AtomIndex i = 0; i < lemmas.derivation().heap(node).atoms.size(); ++i) {
    if (auto goals = Carver(wanted, lemmas).run(node, i)) return goals;
  }
  return std::nullopt;
} catch (const linear::Overflow&) {
  return std::nullopt;
}

// Either the list starts at the value, or it has a first step, and the rest is split by induction.
std::optional<NodeId> prove_splitting(PredId predicate, Lemmas& lemmas) {
  Theory& theory = lemmas.theory();
  Derivation& derivation = lemmas.derivation();
  const shape::Counter* counter = lemmas.counter(predicate);
  const auto segments = theory.segments().from(predicate, shape::Fit::tight);
  if (counter == nullptr || segments.size() != 1 || segments.front()->predicate == predicate)
    return std::nullopt;
  const shape::Claim claim = shape::split_at_value(*segments.front(), *counter, theory.vocabulary());
  const NodeId lemma = derivation.add(claim.premise, derivation.add_conclusion(claim.conclusion));
  derivation.node(lemma).measures = {kernel::measure::Height{0}};
  const Expr value = Expr::variable(claim.conclusion.front().atoms.back().args[counter->position]);
  const Fact starts_there{Expr::variable(claim.premise.atoms.front().args[counter->position]),
                          Relation::equal, value};
  const Subgoals cases = take(kernel::rule::SplitIntegers{starts_there}, lemma, lemmas).value();
  if (cases.size() != 2 || !close_by_match(cases.front().node, lemmas)) return std::nullopt;
  const auto closes = [&](const Subgoal& subgoal) { return close_by_match(subgoal.node, lemmas); };
  for (const Subgoal& step : take(kernel::rule::Unfold{0}, cases.back().node, lemmas).value_or(Subgoals())) {
    const std::vector<Atom>& atoms = derivation.heap(step.node).atoms;
    const auto call = std::ranges::find_if(atoms, [&](const Atom& atom) { return atom.calls(predicate); });
    const auto position = static_cast<AtomIndex>(call - atoms.begin());
    if (call == atoms.end() ||
        !std::ranges::all_of(split_atom(step.node, position, lemma, value, derivation), closes))
      return std::nullopt;
  }
  return lemma;
}

}  // namespace wp::entail
