#include "synth/requirement.hpp"

#include <algorithm>
#include <set>

#include "interpret/satisfies.hpp"
#include "support/tuning.hpp"

namespace wp::synth {
namespace {

using symbolic::Path;
using symbolic::Pointer;
using symbolic::Term;

Task with_postcondition_as_predicate(const Task& task, const std::vector<Var>& variables) {
  Predicate predicate;
  Substitution parameters;
  for (const Var var : variables) {
    predicate.parameters.push_back({.sort = var.sort()});
    parameters.set(var, predicate.parameter(predicate.parameters.size() - 1));
  }
  for (const Heap& disjunct : task.specification.postcondition.value()) {
    predicate.rules.push_back(disjunct.renamed(parameters));
  }
  Task made{.definitions = task.definitions};
  made.definitions.push_back(std::move(predicate));
  return made;
}

// An unfolding of the postcondition. Its first pointers are those of the run, and its first `laid` cells lie
// over cells of the run.
struct Overlay {
  Path path;
  std::size_t laid = 0;
};

class OverlaySearch {
 public:
  OverlaySearch(const Path& end, const symbolic::Unfolder& unfolder, smt::Solver& solver, Budget& budget)
      : memory_(&end.memory),
        cells_(end.memory.allocated()),
        unfolder_(&unfolder),
        solver_(&solver),
        budget_(&budget) {}

  Requirement::Ways run(Path start) {
    const Constants given = start.integers;
    std::vector<Var> symbols;
    for (std::size_t at = 0; at < given.symbols(); ++at) symbols.push_back(linear::symbol_at(at));
    std::set<std::uint64_t> seen;
    open_.push_back({std::move(start)});
    for (const std::uint64_t last = budget_->steps() + tuning::synth::kMostOverlaySteps;
         !open_.empty() && budget_->steps() < last;) {
      Overlay overlay = std::move(open_.back());
      open_.pop_back();
      if (!refine(overlay)) continue;
      const std::uint64_t demands = overlay.path.integers.hash_about(symbols);
      if (demands == given.hash_about(symbols)) return {{given}};
      if (seen.insert(demands).second) ways_.constants.push_back(std::move(overlay.path.integers));
    }
    ways_.complete = ways_.complete && open_.empty();
    return std::move(ways_);
  }

 private:
  // Says whether the overlay is finished and fits. If not, its cases join the open ones.
  bool refine(Overlay& overlay) {
    Path& path = overlay.path;
    budget_->spend(path.weight());
    if (path.fate == symbolic::Fate::undecided) ways_.complete = false;
    if (!path.is_feasible() || path.input_cells > cells_.size() || merges_addresses(path)) return false;
    const std::vector<Pointer> claimed = path.memory.allocated();
    if (overlay.laid < claimed.size()) {
      lay(overlay, claimed[overlay.laid]);
    } else if (path.folded.empty()) {
      return path.partial || claimed.size() == cells_.size();
    } else if (path.unfoldings > tuning::synth::kSpareUnfoldings + 4 * cells_.size()) {
      ways_.complete = false;
    } else {
      std::vector<Path> cases;
      unfolder_->unfold(path, 0, cases);
      cases.push_back(std::move(path));
      for (Path& next : cases) open_.push_back({std::move(next), overlay.laid});
    }
    return false;
  }

  // The root of a class is its oldest pointer, and those of the run are older than all others.
  bool merges_addresses(const Path& path) const {
    for (std::size_t at = 0; at < memory_->pointers(); ++at) {
      if (path.memory.root(id_at<Pointer>(at)) != id_at<Pointer>(at)) return true;
    }
    return false;
  }

  void lay(const Overlay& overlay, Pointer claimed) {
    const std::span<const Term> wanted = overlay.path.memory.slots(claimed);
    for (const Pointer cell : cells_) {
      const std::span<const Term> held = memory_->slots(cell);
      if ((index(claimed) < memory_->pointers() && claimed != cell) || held.size() != wanted.size() ||
          memory_->record(cell) != overlay.path.memory.record(claimed))
        continue;
      Path path = overlay.path;
      const auto agree = [&](const Term& left, const Term& right) {
        if (left.sort() != right.sort()) return false;
        if (!left.number) return path.memory.equate(left.pointer, memory_->root(right.pointer));
        return path.assume({*left.number - *right.number, Relation::equal}, *solver_, *budget_);
      };
      if (path.memory.equate(claimed, cell) && std::ranges::equal(wanted, held, agree)) {
        open_.push_back({std::move(path), overlay.laid + 1});
      } else if (path.fate == symbolic::Fate::undecided) {
        ways_.complete = false;
      }
    }
  }

  const symbolic::Memory* memory_;
  std::vector<Pointer> cells_;
  const symbolic::Unfolder* unfolder_;
  smt::Solver* solver_;
  Budget* budget_;
  std::vector<Overlay> open_;
  Requirement::Ways ways_;
};

}  // namespace

Requirement::Requirement(const Task& task, smt::Solver& solver, Budget& budget)
    : variables_(free_variables(task.specification.postcondition.value())),
      as_predicate_(with_postcondition_as_predicate(task, variables_)),
      unfolder_(as_predicate_, symbolic::Unfolder::Rest::mark, solver, budget),
      solver_(&solver),
      budget_(&budget) {}

bool Requirement::depends_on_constants(const Path& end) const {
  const auto is_open = [](const Term& term) { return term.number && !term.number->is_constant(); };
  return std::ranges::any_of(variables_, [&](Var var) { return is_open(end.term(var)); }) ||
         std::ranges::any_of(end.memory.allocated(), [&](Pointer cell) {
           return std::ranges::any_of(end.memory.slots(cell), is_open);
         });
}

Requirement::Ways Requirement::ways_to_meet(const Path& end, const Constants& constants) const {
  Path start{.integers = constants};
  while (start.memory.pointers() < end.memory.pointers()) start.memory.fresh();
  symbolic::Folded whole{id_at<PredId>(as_predicate_.definitions.size() - 1), {}};
  for (const Var var : variables_) {
    whole.args.push_back({end.memory.root(end.pointer(var)), end.term(var).number, end.term(var).sequence});
  }
  start.folded.push_back(std::move(whole));
  start.input_cells = interpret::fewest_cells(as_predicate_.definitions).back();
  return OverlaySearch(end, unfolder_, *solver_, *budget_).run(std::move(start));
}

}  // namespace wp::synth
