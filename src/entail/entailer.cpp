#include "entail/entailer.hpp"

#include <algorithm>
#include <numeric>

#include "entail/carving.hpp"
#include "entail/cases.hpp"
#include "entail/match.hpp"
#include "entail/pure.hpp"
#include "support/tuning.hpp"

namespace wp::entail {
namespace {

using kernel::Origin;

// What a goal inherits from its ancestors. A hypothesis applies to a heap with fewer cells than its own; or,
// if every induction since has unfolded a part of what it unfolded, to a part of the last one's atom. So
// along any cycle the number of cells falls, or else stays while one height falls.
struct Path {
  std::vector<Hypothesis> hypotheses;
  std::vector<bool> smaller;  // For each atom, whether the last induction produced it.
  int depth = 0;              // Inductions and cuts that are still allowed.
  int cases = tuning::entail::kLongestCaseAnalysis;
  int exposures = tuning::entail::kMostExposures;
  bool has_cut = false;
};

// The height of each atom, and the number of all cells.
std::vector<kernel::Measure> measures_of(const Heap& heap) {
  std::vector<kernel::Measure> measures;
  kernel::measure::Cells total;
  for (AtomIndex i = 0; i < heap.atoms.size(); ++i) {
    if (heap.atoms[i].is_cell()) {
      ++total.offset;
    } else {
      total.atoms.push_back(i);
      measures.emplace_back(kernel::measure::Height{i});
    }
  }
  measures.emplace_back(std::move(total));
  return measures;
}

class Entailer {
 public:
  Entailer(const Formula& conclusion, Lemmas& lemmas, std::size_t& goals_left, bool with_relations = false)
      : conclusion_(conclusion),
        lemmas_(lemmas),
        derivation_(lemmas.derivation()),
        goals_left_(goals_left),
        with_relations_(with_relations) {
    for (const Heap& disjunct : conclusion) patterns_.push_back(pattern_of(disjunct, is_bound));
  }

  bool prove(NodeId node, const Path& path) {
    if (is_over()) return false;
    --goals_left_;
    if (close(node, path) || close_by_dropping(node, path)) return true;
    const Heap& heap = derivation_.heap(node);
    if (const std::optional<Step> step =
            path.cases > 0 ? forced_step(heap, lemmas_.theory()) : std::nullopt) {
      if (const std::optional<Subgoals> cases = take(*step, node, lemmas_)) return prove_cases(*cases, path);
    }
    if (const std::optional<Step> step =
            step_to_bounds(heap, lemmas_, Fact{Expr(), Relation::unequal, Expr()}))
      return prove_cases(take(*step, node, lemmas_).value(), path);
    if (use_stated_lemma(node, path)) return true;
    const bool may_rearrange = with_relations_ && !lemmas_.is_proving() && path.hypotheses.empty();
    if (may_rearrange && (close_by_carving(node) || open_far_end(node))) return true;
    std::vector<Var> missed;
    if (const std::optional<Step> step = path.cases > 0 ? diagnose(heap, path, missed) : std::nullopt) {
      const std::optional<Subgoals> cases = take(*step, node, lemmas_);
      if (cases && prove_cases(*cases, path)) return true;
      if (cases && path.hypotheses.empty() && path.cases < tuning::entail::kLongestCaseAnalysis) return false;
    }
    if (std::ranges::all_of(heap.atoms, &Atom::is_cell)) {
      // Case analysis loses nothing, so no other choice above this goal can do better.
      is_hopeless_ = is_hopeless_ || (!path.has_cut && path.cases > 0);
      return false;
    }
    if (!path.hypotheses.empty())
      return path.depth > 0 && (use_hypothesis(node, path) || induct(node, path, missed));
    if (may_rearrange && expose(node, path, missed)) return true;
    const int deepest =
        may_rearrange ? tuning::entail::kDeepestInductionWithRelations : tuning::entail::kDeepestInduction;
    Path deeper = path;
    deeper.cases = tuning::entail::kLongestCaseAnalysisInInduction;
    for (deeper.depth = 1; deeper.depth <= deepest; ++deeper.depth) {
      if (induct(node, deeper, missed)) return true;
      if (deeper.depth == 1 && (open_far_end(node) || prove_residue(node) || retry_with_relations(node)))
        return true;
    }
    return false;
  }

  bool close(NodeId node, const Path& path) {
    const Heap& heap = derivation_.heap(node);
    for (std::uint32_t i = 0; i < patterns_.size(); ++i) {
      if (heap.partial && !conclusion_[i].partial) continue;
      std::optional<Match> match = find_match(patterns_[i], heap, request_for(i, path), lemmas_);
      if (!match) continue;
      kernel::rule::Identity identity{i, match->substitution};
      if (match->fold.steps.empty()) {
        identity.namings = match->fold.namings;
      } else {
        node = derivation_.advance(node, match->fold, folded(heap, *match));
      }
      derivation_.justify(node, std::move(identity), {});
      return true;
    }
    return false;
  }

 private:
  bool is_over() const { return is_hopeless_ || goals_left_ == 0 || lemmas_.is_past_deadline(); }

  Request request_for(std::size_t disjunct, const Path& path) const {
    return {.allow_leftover = conclusion_[disjunct].partial,
            .with_relations = with_relations_,
            .hypotheses = path.hypotheses,
            .smaller = &path.smaller};
  }

  bool close_by_dropping(NodeId node, const Path& path) {
    const Heap& heap = derivation_.heap(node);
    for (std::size_t i = 0; i < patterns_.size() && has_pure_atom(heap, lemmas_.theory()); ++i) {
      Request request = request_for(i, path);
      request.allow_pure_leftover = true;
      const std::optional<Match> match =
          request.allow_leftover ? std::nullopt : find_match(patterns_[i], heap, request, lemmas_);
      if (!match) continue;
      std::vector<AtomIndex> unused;
      Path next{.hypotheses = path.hypotheses};
      for (AtomIndex k = 0; k < heap.atoms.size(); ++k) {
        if (!match->used[k]) unused.push_back(k);
        if (match->used[k]) next.smaller.push_back(path.smaller[k]);
      }
      const std::optional<NodeId> rest = dropped(unused, node, lemmas_);
      return rest && close(*rest, next);
    }
    return false;
  }

  // A step against the first doubt that keeps a disjunct from matching.
  std::optional<Step> diagnose(const Heap& heap, const Path& path, std::vector<Var>& missed) {
    for (std::size_t i = 0; i < patterns_.size(); ++i) {
      Request request = request_for(i, path);
      request.mode = Request::Mode::hopeful;
      request.missed_cells = &missed;
      const std::optional<Match> match = find_match(patterns_[i], heap, request, lemmas_);
      if (!match || match->doubts.empty()) continue;
      if (const auto* fact = std::get_if<Fact>(&match->doubts.front())) {
        if (const std::optional<Step> step = step_to_bounds(heap, lemmas_, *fact)) return step;
        if (fact->relation == Relation::non_member && fact->left.op() == Expr::Op::variable) {
          if (const auto step = lemmas_.absences().step(heap, std::vector{fact->left.var()})) return *step;
        }
        // Splitting on an integer fact helps only if another disjunct or rule may take the other case.
        if (!path.hypotheses.empty()) continue;
      }
      return step_against(match->doubts.front(), heap, lemmas_.theory());
    }
    return std::nullopt;
  }

  bool prove_cases(const Subgoals& cases, const Path& path) {
    Path next = path;
    --next.cases;
    return std::ranges::all_of(cases, [&](const Subgoal& subgoal) {
      next.smaller.clear();
      for (const Origin origin : subgoal.origins) {
        next.smaller.push_back(origin.kind != Origin::Kind::regrouped && path.smaller[origin.index]);
      }
      return prove(subgoal.node, next);
    });
  }

  bool use_stated_lemma(NodeId node, const Path& path) {
    const StatedLemmas& stated = lemmas_.stated();
    if (stated.empty() || path.cases == 0) return false;
    std::optional<ApplyLemma> step = stated.towards(node, conclusion_, false);
    if (!step && path.hypotheses.empty()) step = stated.enriching(node);
    if (!step) return false;
    Path next = path;
    --next.cases;
    next.has_cut = true;
    return std::ranges::all_of(stated.apply(*step, node), [&](const Subgoal& subgoal) {
      next.smaller.assign(subgoal.origins.size(), false);
      return prove(subgoal.node, next);
    });
  }

  // The atoms that hide a cell that the conclusion wants come first.
  std::vector<AtomIndex> induction_order(const Heap& heap, const std::vector<Var>& missed) const {
    std::vector<AtomIndex> order;
    for (AtomIndex i = 0; i < heap.atoms.size(); ++i) {
      if (!heap.atoms[i].is_cell()) order.push_back(i);
    }
    std::ranges::stable_partition(order, [&](AtomIndex i) {
      return std::ranges::any_of(missed, [&](Var address) {
        return lemmas_.theory().vocabulary().may_allocate(heap.atoms[i], address);
      });
    });
    return order;
  }

  bool induct(NodeId node, const Path& path, const std::vector<Var>& missed) {
    const Heap& heap = derivation_.heap(node);
    for (const AtomIndex atom : induction_order(heap, missed)) {
      if (is_over()) return false;
      Clause clause = lemma_clause(heap, conclusion_, atom);
      clause.lemma = node;
      Path next = path;
      --next.depth;
      for (Hypothesis& older : next.hypotheses) older.by_height = older.by_height && path.smaller[atom];
      next.hypotheses.push_back({&clause, true});
      const Subgoals cases = take(kernel::rule::Unfold{atom}, node, lemmas_).value_or(Subgoals());
      const bool proved = std::ranges::all_of(cases, [&](const Subgoal& subgoal) {
        next.smaller.clear();
        for (const Origin origin : subgoal.origins)
          next.smaller.push_back(origin.kind == Origin::Kind::unfolded);
        return prove(subgoal.node, next);
      });
      if (!proved) continue;
      derivation_.node(node).measures = measures_of(heap);
      return true;
    }
    return false;
  }

  // Lemmas are guessed in numbers and are mostly false, so only the goal that needs them has this try.
  bool retry_with_relations(NodeId node) {
    const Heap& heap = derivation_.heap(node);
    if (with_relations_ || is_over() || lemmas_.is_proving() || conclusion_.empty() || !has_data(heap))
      return false;
    std::size_t goals = tuning::entail::kGoalsWithRelations;
    Entailer second(conclusion_, lemmas_, goals, true);
    return second.prove(node, {.smaller = std::vector<bool>(heap.atoms.size())});
  }

  bool close_by_carving(NodeId node) {
    return std::ranges::any_of(conclusion_, [&](const Heap& wanted) {
      const std::optional<std::vector<NodeId>> goals = carve(node, wanted, lemmas_);
      return goals &&
             std::ranges::all_of(*goals, [&](NodeId goal) { return close(goal, {}) || open_far_end(goal); });
    });
  }

  // Unfolds with no induction in mind: to a cell that the conclusion wants, or where arithmetic leaves one
  // rule.
  bool expose(NodeId node, const Path& path, const std::vector<Var>& missed) {
    if (path.exposures == 0) return false;
    const Heap& heap = derivation_.heap(node);
    Path next = path;
    --next.exposures;
    for (const Var address : missed) {
      const std::optional<Step> step = step_towards(address, heap, lemmas_.theory());
      if (const std::optional<Subgoals> cases = step ? take(*step, node, lemmas_) : std::nullopt)
        return prove_cases(*cases, next);
    }
    for (const AtomIndex atom : induction_order(heap, missed)) {
      const Subgoals cases = take(kernel::rule::Unfold{atom}, node, lemmas_).value();
      if (cases.size() < lemmas_.theory().profile(heap.atoms[atom].predicate()).rules.size())
        return prove_cases(cases, next);
    }
    return false;
  }

  bool closes_after(const Step& step, NodeId node) {
    const std::optional<Subgoals> cases = take(step, node, lemmas_);
    return cases &&
           std::ranges::all_of(*cases, [&](const Subgoal& subgoal) { return close(subgoal.node, {}); });
  }

  // The conclusion may want the last cell of a predicate.
  bool open_far_end(NodeId node) {
    for (const AtomIndex atom : induction_order(derivation_.heap(node), {})) {
      if (is_over() || conclusion_.empty()) return false;
      if (closes_after(UnfoldBackwards{atom}, node)) return true;
      if (!with_relations_ || lemmas_.is_proving()) continue;
      const std::optional<NodeId> lemma = lemmas_.last_part(derivation_.heap(node).atoms[atom].predicate());
      if (lemma && closes_after(Restate{atom, *lemma}, node)) return true;
    }
    return false;
  }

  // The conclusion's rules may take some cells as they are, and leave one call. An induction for that call
  // alone has a hypothesis that those cells do not spoil.
  bool prove_residue(NodeId node) {
    const Heap& heap = derivation_.heap(node);
    const auto score = [&](const Match& match) {
      const bool is_fit = match.hole && match.doubts.empty() && match.used_count < heap.atoms.size() &&
                          std::ranges::none_of(match.hole->args, is_bound);
      return is_fit ? static_cast<int>(match.used_count) : 0;
    };
    if (is_over() || heap.partial || patterns_.size() != 1) return false;
    const std::optional<Match> match =
        find_match(patterns_.front(), heap,
                   {.mode = Request::Mode::open, .allow_leftover = true, .score = score}, lemmas_);
    if (!match || !match->hole) return false;
    kernel::rule::Cut cut;
    Heap residue;
    for (AtomIndex i = 0; i < heap.atoms.size(); ++i) {
      if (!match->used[i]) residue.atoms.push_back(heap.atoms[cut.consumed.emplace_back(i)]);
    }
    Substitution names;
    const auto name_of = [&](Var var) {
      if (!var.is_nil() && names.find(var) == nullptr) {
        names.set(var,
                  Var(VarKind::parameter, static_cast<std::uint32_t>(names.entries().size()), var.sort()));
        cut.substitution.set(names(var), var);
      }
      return names(var);
    };
    const Heap wanted = Heap{.atoms = {*match->hole}}.renamed(name_of);
    cut.lemma = derivation_.add(residue.renamed(name_of), derivation_.add_conclusion({wanted}));
    const std::size_t given = std::min(goals_left_ / 2, tuning::entail::kGoalsPerResidue);
    std::size_t goals = given;
    const bool is_proved = prove_entailment(cut.lemma, lemmas_, goals, with_relations_);
    goals_left_ -= given - goals;
    return is_proved && std::ranges::all_of(derivation_.cut(node, std::move(cut)),
                                            [&](const Subgoal& subgoal) { return close(subgoal.node, {}); });
  }

  // Replaces an instance of a hypothesis's heap by its conclusion, and goes on from there.
  bool use_hypothesis(NodeId node, const Path& path) {
    const Heap& heap = derivation_.heap(node);
    return std::any_of(path.hypotheses.rbegin(), path.hypotheses.rend(), [&](const Hypothesis& hypothesis) {
      const Clause& clause = *hypothesis.clause;
      const auto descends = [&](const Match& match) {
        bool spares_cell = false;
        for (std::size_t i = 0; i < heap.atoms.size(); ++i)
          spares_cell = spares_cell || (heap.atoms[i].is_cell() && !match.used[i]);
        const bool is_lower = hypothesis.by_height && path.smaller[match.consumed[clause.pivot.value_or(0)]];
        return spares_cell || is_lower ? (is_lower ? 2 : 1) : 0;
      };
      if (is_over() || clause.body.partial) return false;
      const std::optional<Match> match =
          find_match(clause, heap, {.allow_leftover = true, .score = descends}, lemmas_);
      if (!match) return false;
      kernel::rule::Cut cut{clause.lemma, match->substitution, match->consumed};
      NodeId at = node;
      if (match->folds()) {
        at = derivation_.advance(node, match->fold, folded(heap, *match));
        std::iota(cut.consumed.begin(), cut.consumed.end(),
                  static_cast<AtomIndex>(heap.atoms.size() - match->used_count));
      }
      Path next = path;
      --next.depth;
      next.has_cut = true;
      return std::ranges::all_of(derivation_.cut(at, std::move(cut)), [&](const Subgoal& subgoal) {
        next.smaller.assign(subgoal.origins.size(), false);
        return prove(subgoal.node, next);
      });
    });
  }

  const Formula& conclusion_;
  Lemmas& lemmas_;
  Derivation& derivation_;
  std::vector<Clause> patterns_;
  std::size_t& goals_left_;
  bool with_relations_;
  bool is_hopeless_ = false;
};

}  // namespace

bool has_data(const Heap& heap) {
  return std::ranges::any_of(heap.atoms, [](const Atom& atom) {
    return !atom.is_cell() && std::ranges::any_of(atom.args, &Var::is_integer);
  });
}

bool close_by_match(NodeId node, Lemmas& lemmas) {
  std::size_t goals = 1;
  return Entailer(lemmas.derivation().conclusion(node), lemmas, goals).close(node, {});
}

bool prove_entailment(NodeId node, Lemmas& lemmas, std::size_t& goals_left, bool with_relations) {
  Derivation& derivation = lemmas.derivation();
  const Path start{.smaller = std::vector<bool>(derivation.heap(node).atoms.size())};
  if (Entailer(derivation.conclusion(node), lemmas, goals_left, with_relations).prove(node, start))
    return true;
  derivation.justify(node, kernel::rule::Open{}, {});
  return false;
}

bool prove_within(std::uint64_t steps, NodeId node, Lemmas& lemmas, std::size_t& goals_left) {
  const std::uint64_t outer = std::exchange(lemmas.deadline, lemmas.theory().budget().steps() + steps);
  const bool is_proved = prove_entailment(node, lemmas, goals_left);
  if (lemmas.is_past_deadline()) goals_left = 0;
  lemmas.deadline = outer;
  return is_proved;
}

}  // namespace wp::entail
