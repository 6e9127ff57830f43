#include "invariant/weakenings.hpp"

#include <algorithm>
#include <set>

#include "render/formula/definition_shape.hpp"
#include "render/proof/proof_view.hpp"

namespace wp::invariant {
namespace {

Weakening in_each_case(std::function<void(Heap&)> change) {
  return [change = std::move(change)](const Formula& formula) -> std::optional<Formula> {
    Formula changed = formula;
    std::ranges::for_each(changed, std::cref(change));
    if (changed == formula) return std::nullopt;
    return changed;
  };
}

// All existentials look alike, so that a fact is recognised in other cases.
Var anonymous(Var var) { return entail::is_logical(var) ? Var(VarKind::logical, 0, var.sort()) : var; }
VarPair anonymous_pair(const VarPair& pair) {
  return std::minmax({anonymous(pair.first), anonymous(pair.second)});
}

// A count that tied a segment to what follows it would have to be shifted in every round.
bool cuts_loose_a_count(const Heap& before, const Heap& after) {
  const auto has_cell_with = [&](Var var) {
    return std::ranges::any_of(before.atoms, [&](const Atom& atom) {
      return atom.is_cell() && std::ranges::count(atom.args, var) > 0;
    });
  };
  return after.atoms.size() == before.atoms.size() && std::ranges::any_of(before.variables(), [&](Var var) {
           return var.is_number() && entail::is_logical(var) && !has_cell_with(var) &&
                  mentions(before, var) == 2 && mentions(after, var) == 1;
         });
}

class Catalogue {
 public:
  Catalogue(const Formula& invariant, Cases& cases) : invariant_(invariant), cases_(&cases) {
    for (const Heap& heap : invariant) {
      render::collect_predicates(heap, predicates_);
      for (const Atom& atom : heap.atoms)
        roots_.insert(anonymous(render::root_of(atom, cases.definitions())));
    }
    for (std::size_t predicate = 0; predicate < cases.definitions().size(); ++predicate)
      predicates_.push_back(id_at<PredId>(predicate));
    std::vector<PredId> distinct;
    for (const PredId predicate : predicates_) render::add_once(distinct, predicate);
    predicates_ = std::move(distinct);
  }

  std::vector<Weakening> all() && {
    list_.emplace_back([](const Formula& formula) { return formula; });
    add_bulk_drops();
    if (invariant_.size() > 1) add_forgotten_slots();
    add_folds();
    if (invariant_.size() > 1) add_forgotten_parts();
    add_single_drops();
    return std::move(list_);
  }

 private:
  void add_bulk_drops() {
    list_.push_back(in_each_case([](Heap& heap) { heap.facts.clear(); }));
    list_.push_back(in_each_case([](Heap& heap) { heap.disequalities.clear(); }));
    list_.push_back(in_each_case([](Heap& heap) {
      std::erase_if(heap.disequalities, [](const VarPair& pair) {
        return entail::is_logical(pair.first) || entail::is_logical(pair.second);
      });
    }));
  }

  void add_folds() {
    for (const Var root : roots_) {
      for (const PredId predicate : predicates_) {
        list_.push_back(in_each_case([root, predicate, &cases = *cases_](Heap& heap) {
          for (std::size_t atom = 0; atom < heap.atoms.size(); ++atom) {
            if (anonymous(render::root_of(heap.atoms[atom], cases.definitions())) != root) continue;
            const std::optional<Heap> result = cases.folded(heap, atom, predicate);
            if (!result || (entail::is_logical(root) && result->atoms.size() >= heap.atoms.size())) continue;
            if (cuts_loose_a_count(heap, *result)) continue;
            heap = *result;
            return;
          }
        }));
      }
    }
  }

  // Such as the link that the last cell of a growing list still has into another.
  void add_forgotten_slots() {
    std::set<std::pair<Var, std::size_t>> slots;
    for (const Heap& heap : invariant_) {
      for (const Atom& atom : heap.atoms) {
        for (std::size_t at = 1; atom.is_cell() && at < atom.args.size(); ++at) {
          if (!entail::is_logical(atom.address())) slots.emplace(atom.address(), at);
        }
      }
    }
    for (const std::pair<Var, std::size_t>& slot : slots) {
      list_.push_back(in_each_case([slot](Heap& heap) {
        for (Atom& atom : heap.atoms) {
          if (!atom.is_cell() || atom.address() != slot.first || slot.second >= atom.args.size()) continue;
          Var& value = atom.args[slot.second];
          // One that is mentioned just once more is the only way to what follows.
          if (!entail::is_logical(value) || mentions(heap, value) > 2)
            value = Var(VarKind::logical, heap.next_index(VarKind::logical), value.sort());
        }
      }));
    }
  }

  // A hint need not mention what the loop leaves alone. We keep it unless it makes for more cases.
  void add_forgotten_parts() {
    const Weakening forget = in_each_case([&cases = *cases_](Heap& heap) { keep_within_reach(heap, cases); });
    list_.emplace_back([forget, &cases = *cases_](const Formula& formula) -> std::optional<Formula> {
      const std::optional<Formula> part = forget(formula);
      return part && cases.merged(*part).size() < formula.size() ? part : std::nullopt;
    });
  }

  // Keeps the atoms that lead to a cursor or away from one, up to the next variable.
  static void keep_within_reach(Heap& heap, const Cases& cases) {
    std::set<Var> reached;
    for (const Var var : heap.variables()) {
      if (cases.is_cursor(var)) reached.insert(var);
    }
    const auto is_reached = [&](Var var) { return reached.contains(var); };
    for (std::size_t before = 0; std::exchange(before, reached.size()) != reached.size();) {
      for (const Atom& atom : heap.atoms) {
        if (std::ranges::any_of(atom.args, is_reached))
          std::ranges::copy_if(atom.args, std::inserter(reached, reached.end()), entail::is_logical);
      }
    }
    std::erase_if(heap.atoms, [&](const Atom& atom) { return std::ranges::none_of(atom.args, is_reached); });
    const auto is_beyond = [&](const VarPair& pair) {
      return !is_reached(pair.first) && !is_reached(pair.second);
    };
    std::erase_if(heap.equalities, is_beyond);
    std::erase_if(heap.disequalities, is_beyond);
  }

  void add_single_drops() {
    std::vector<Fact> facts;
    for (const Heap& heap : invariant_) {
      for (const Fact& fact : heap.facts) render::add_once(facts, fact.renamed(anonymous));
    }
    for (const Fact& dropped : facts) {
      list_.push_back(in_each_case([dropped](Heap& heap) {
        std::erase_if(heap.facts, [&](const Fact& fact) { return fact.renamed(anonymous) == dropped; });
      }));
    }
    for (const auto kind : {&Heap::disequalities, &Heap::equalities}) {
      std::set<VarPair> pairs;
      for (const Heap& heap : invariant_)
        std::ranges::transform(heap.*kind, std::inserter(pairs, pairs.end()), anonymous_pair);
      for (const VarPair& dropped : pairs) {
        list_.push_back(in_each_case([kind, dropped](Heap& heap) {
          std::erase_if(heap.*kind, [&](const VarPair& pair) { return anonymous_pair(pair) == dropped; });
        }));
      }
    }
  }

  const Formula& invariant_;
  Cases* cases_;
  std::vector<PredId> predicates_;  // Those that the invariant uses come first.
  std::set<Var> roots_;
  std::vector<Weakening> list_;
};

}  // namespace

std::vector<Weakening> weakenings(const Formula& invariant, Cases& cases) {
  return Catalogue(invariant, cases).all();
}

}  // namespace wp::invariant
