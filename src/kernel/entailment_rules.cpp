// The rules that use or conclude an entailment: Fold, Cut and Identity.
#include <algorithm>
#include <utility>

#include "kernel/matching.hpp"

namespace wp::kernel {
namespace {

void raise_above(std::uint32_t& fresh, Var var) {
  if (var.kind() == VarKind::logical) fresh = std::max(fresh, var.index() + 1);
}

// The goal's heap and a fact per naming. Each name is above all that came before, so it is fresh.
Premise with_namings(const Heap& heap, const std::vector<Naming>& namings) {
  Premise premise = unchanged(heap);
  std::uint32_t fresh = premise.flow.first_fresh;
  for (const auto& [name, value] : namings) {
    std::vector<Var> used;
    value.collect_variables(used);
    for (const Var var : used) raise_above(fresh, var);
    require(name.kind() == VarKind::logical && name.index() >= fresh, Reason::not_fresh);
    raise_above(fresh, name);
    extend(premise, {.facts = {{Expr::variable(name), Relation::equal, value}}}, {});
  }
  return premise;
}

// The goal's atoms and those made from them so far. Each knows which of the goal's atoms it covers, and can
// be consumed once. Pure side conditions are checked against the whole goal, which stays true throughout.
class Workbench {
 public:
  Workbench(const Heap& heap, const std::vector<Naming>& namings)
      : start_(with_namings(heap, namings)), known_(heap), atoms_(heap.atoms), consumed_(atoms_.size()) {
    for (AtomIndex i = 0; i < atoms_.size(); ++i) covers_.push_back({i});
  }

  // Checks that these atoms satisfy `wanted`. Returns the goal's atoms that they cover.
  std::vector<AtomIndex> consume(const Heap& wanted, const std::vector<AtomIndex>& atoms) {
    require(atoms.size() == wanted.atoms.size(), Reason::missing_atom);
    std::vector<AtomIndex> cover;
    for (std::size_t k = 0; k < atoms.size(); ++k) {
      const AtomIndex i = atoms[k];
      require(i < atoms_.size() && !consumed_[i] && same_shape(atoms_[i], wanted.atoms[k], known_),
              Reason::missing_atom);
      equate_integers(atoms_[i], wanted.atoms[k], goals_);
      consumed_[i] = true;
      cover.insert(cover.end(), covers_[i].begin(), covers_[i].end());
    }
    require_pointer_facts(wanted, known_);
    goals_.insert(goals_.end(), wanted.facts.begin(), wanted.facts.end());
    for (const Var var : wanted.outside) {
      const std::optional<AtomIndex> owner = known_.cell_at(var);
      const bool elsewhere = owner && std::ranges::find(cover, *owner) == cover.end();
      require(elsewhere || known_.outside(var), Reason::unproved_fact, "it may be allocated");
    }
    return cover;
  }

  void make(Atom atom, std::vector<AtomIndex> cover) {
    atoms_.push_back(std::move(atom));
    covers_.push_back(std::move(cover));
    consumed_.push_back(false);
  }

  // Traces enter a lemma through its left-hand side only.
  Flow lemma_use(NodeId lemma, const Substitution& substitution, const std::vector<AtomIndex>& atoms) const {
    Flow flow{.target = lemma,
              .to_lemma = true,
              .first_fresh = start_.flow.first_fresh,
              .facts = start_.flow.facts,
              .substitution = substitution};
    for (const AtomIndex i : atoms) flow.origins.push_back(origin_of(i, flow));
    return flow;
  }

  // What has not been consumed, once the arithmetic that all steps needed has been checked.
  Premise remainder(const Arithmetic& arithmetic) {
    arithmetic.require_implied(start_.heap.facts, std::exchange(goals_, {}), Reason::unproved_arithmetic);
    Premise premise = start_;
    std::vector<AtomIndex> gone;
    for (AtomIndex i = 0; i < own_count(); ++i) {
      if (consumed_[i]) gone.push_back(i);
    }
    remove_atoms(premise, gone);
    for (AtomIndex i = own_count(); i < atoms_.size(); ++i) {
      if (!consumed_[i]) extend(premise, {.atoms = {atoms_[i]}}, origin_of(i, premise.flow));
    }
    return premise;
  }

 private:
  AtomIndex own_count() const { return static_cast<AtomIndex>(start_.heap.atoms.size()); }

  Origin origin_of(AtomIndex i, Flow& flow) const {
    if (i < own_count()) return {Origin::Kind::same, i};
    flow.groups.push_back(covers_[i]);
    return {Origin::Kind::regrouped, static_cast<std::uint32_t>(flow.groups.size() - 1)};
  }

  Premise start_;
  Knowledge known_;
  std::vector<Atom> atoms_;
  std::vector<bool> consumed_;
  std::vector<std::vector<AtomIndex>> covers_;
  std::vector<Fact> goals_;
};

const Formula& conclusion_of(NodeId lemma, const Proof& proof) {
  const auto* conclusion = std::get_if<ConclusionId>(&proof.at(lemma).goal);
  if (conclusion == nullptr) throw Refusal(Reason::wrong_rule, "a lemma must be an entailment");
  return proof.conclusions[index(*conclusion)];
}

void fold_by_rule(Workbench& bench, const FoldStep& step, FoldStep::ByRule by,
                  const Definitions& definitions) {
  const Predicate& predicate = definitions[index(by.predicate)];
  Atom made{by.predicate, {}};
  for (std::size_t i = 0; i < predicate.parameters.size(); ++i) {
    made.args.push_back(step.substitution(predicate.parameter(i)));
  }
  const Heap body = predicate.rules[by.rule].renamed(std::cref(step.substitution));
  bench.make(std::move(made), bench.consume(body, step.consumed));
}

Flow fold_by_lemma(Workbench& bench, const FoldStep& step, NodeId lemma, const Proof& proof) {
  const Formula& conclusion = conclusion_of(lemma, proof);
  require(conclusion.size() == 1 && conclusion[0].atoms.size() == 1 && !conclusion[0].partial &&
              conclusion[0].next_index(VarKind::bound) == 0,
          Reason::wrong_rule, "a lemma in a fold must conclude one atom, with no existential");
  Atom made = conclusion[0].atoms[0];
  for (Var& arg : made.args) arg = step.substitution(arg);
  bench.make(std::move(made),
             bench.consume(proof.at(lemma).heap.renamed(std::cref(step.substitution)), step.consumed));
  return bench.lemma_use(lemma, step.substitution, step.consumed);
}

}  // namespace

//   H * P(t) |- G
//   -------------  Fold, repeatedly, if `B => P(t)` is an instance of a rule or of a lemma
//    H * B |- G
Inference fold(const Heap& heap, const rule::Fold& rule, const Proof& proof, const Arithmetic& arithmetic) {
  Workbench bench(heap, rule.namings);
  Inference inference;
  for (const FoldStep& step : rule.steps) {
    if (const auto* lemma = std::get_if<NodeId>(&step.by)) {
      inference.lemma_uses.push_back(fold_by_lemma(bench, step, *lemma, proof));
    } else {
      fold_by_rule(bench, step, std::get<FoldStep::ByRule>(step.by), proof.definitions);
    }
  }
  inference.premises.push_back(bench.remainder(arithmetic));
  return inference;
}

//   A |- B1 \/ .. \/ Bn    H * Bi[s] |- G, for each i, its existentials fresh for the whole goal
//   ---------------------------------------------------------------------------------------------  Cut
//                                          H * A[s] |- G
Inference cut(const Heap& heap, const rule::Cut& rule, const Proof& proof, const Arithmetic& arithmetic) {
  const Formula& conclusion = conclusion_of(rule.lemma, proof);
  Workbench bench(heap, rule.namings);
  const std::vector<AtomIndex> cover =
      bench.consume(proof.at(rule.lemma).heap.renamed(std::cref(rule.substitution)), rule.consumed);
  Premise rest = bench.remainder(arithmetic);
  rest.flow.groups = {cover};
  std::uint32_t fresh = std::max(rest.flow.first_fresh, rest.heap.next_index(VarKind::logical));
  for (const VarPair& entry : rule.substitution.entries()) raise_above(fresh, entry.second);

  Inference inference{{}, {bench.lemma_use(rule.lemma, rule.substitution, rule.consumed)}};
  for (const Heap& disjunct : conclusion) {
    extend(inference.premises.emplace_back(rest), opened(disjunct, fresh, rule.substitution),
           {Origin::Kind::regrouped, 0});
  }
  return inference;
}

//   ---------------------  Identity, if H is Bi with witnesses for its existentials
//   H |- B1 \/ .. \/ Bn
Inference identity(const Heap& heap, const rule::Identity& rule, const Formula& conclusion,
                   const Arithmetic& arithmetic) {
  require(rule.disjunct < conclusion.size(), Reason::malformed, "no such disjunct");
  for (const VarPair& entry : rule.witnesses.entries()) {
    require(entry.first.kind() == VarKind::bound, Reason::live_variable);
  }
  const Heap wanted = conclusion[rule.disjunct].renamed(std::cref(rule.witnesses));
  weaken(with_namings(heap, rule.namings), wanted, Loss::nothing, arithmetic);
  return {};
}

}  // namespace wp::kernel
