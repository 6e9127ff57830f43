#include "render/head_state.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "render/definition_shape.hpp"
#include "render/words.hpp"

namespace wp::render {
namespace {

bool is_made_up(Var var) { return var.kind() == VarKind::logical; }

// Makes each dead variable a logical one, and then does without the logical ones that equal another term.
Substitution hiding(const Heap& heap, std::span<const Var> live) {
  std::map<Var, Var> image;
  std::uint32_t fresh = heap.next_index(VarKind::logical);
  const std::vector<Var> variables = heap.variables();
  for (const Var var : variables) {
    if (var.kind() == VarKind::program && !std::ranges::binary_search(live, var)) {
      image.emplace(var, Var(VarKind::logical, fresh++, var.sort()));
    }
  }
  const auto resolved = [&](Var var) {
    while (image.contains(var)) var = image.at(var);
    return var;
  };
  for (const auto& [left, right] : heap.equalities) {
    const auto [kept, other] = std::minmax({resolved(left), resolved(right)});
    if (kept != other && is_made_up(other)) image.emplace(other, kept);
  }
  Substitution substitution;
  for (const Var var : variables) substitution.set(var, resolved(var));
  return substitution;
}

void sort_pairs(std::vector<VarPair>& pairs) {
  for (VarPair& pair : pairs) pair = std::minmax({pair.first, pair.second});
  std::ranges::sort(pairs);
  pairs.erase(std::unique(pairs.begin(), pairs.end()), pairs.end());
}

// Orders atoms by their arguments, with all made-up variables alike.
bool comes_before(const Atom& left, const Atom& right) {
  const auto key = [](const Atom& atom) {
    std::vector<std::uint32_t> words;
    for (const Var arg : atom.args) words.push_back(is_made_up(arg) ? UINT32_MAX : arg.bits());
    return std::tuple(!atom.is_cell(), words, atom.predicate);
  };
  return key(left) < key(right);
}

}  // namespace

HeadState::HeadState(const Heap& heap, std::span<const Var> live, const Program& program,
                     const Definitions& definitions, const Namer& namer)
    : program_(&program),
      definitions_(&definitions),
      renaming_(hiding(heap, live)),
      renamed_(heap.renamed(std::cref(renaming_))),
      tidy_(tidied()),
      names_(namer.names(namer.scope_of(tidy_))) {}

// Drops the facts that say nothing: those that the cells imply, and those about a value that is used nowhere.
Heap HeadState::tidied() const {
  Heap heap = renamed_;
  std::ranges::stable_sort(heap.atoms, comes_before);
  std::set<Var> used;
  std::set<Var> distinct{kNil};
  for (const Atom& atom : heap.atoms) {
    used.insert(atom.args.begin(), atom.args.end());
    if (atom.is_cell()) distinct.insert(atom.address());
  }
  const auto is_idle = [&](Var var) { return is_made_up(var) && !used.contains(var); };
  std::erase_if(heap.equalities, [](const VarPair& pair) { return pair.first == pair.second; });
  std::erase_if(heap.disequalities, [&](const VarPair& pair) {
    const auto [left, right] = pair;
    return left != right &&
           (is_idle(left) || is_idle(right) || (distinct.contains(left) && distinct.contains(right)));
  });
  sort_pairs(heap.equalities);
  sort_pairs(heap.disequalities);
  return heap;
}

std::string HeadState::text() const { return ReadableHeap(tidy_, names_).text(*definitions_); }

// A variable for where the atom starts, or failing that a field of a variable's cell.
std::string HeadState::place_of(const Atom& atom) const {
  const std::optional<std::size_t> position = root_argument(atom, *definitions_);
  if (!position) return to_string(atom, *definitions_, names_);
  const Var root = atom.args[*position];
  if (!is_made_up(root)) return names_(root);
  for (const Atom& cell : renamed_.atoms) {
    if (!cell.is_cell() || is_made_up(cell.address())) continue;
    const auto slot = static_cast<std::size_t>(std::find(cell.args.begin() + 1, cell.args.end(), root) -
                                               cell.args.begin() - 1);
    if (slot + 1 < cell.args.size() && slot < program_->fields.size()) {
      return names_(cell.address()) + "." + program_->fields[slot].name;
    }
  }
  return names_(root);
}

std::string HeadState::fall_of_cells(const kernel::measure::Cells& cells) const {
  Words places;
  for (const kernel::AtomIndex atom : cells.atoms) {
    const auto weight = static_cast<std::size_t>(std::ranges::count(cells.atoms, atom));
    const std::string times = weight == 2 ? "twice" : counted(weight, "time");
    add_once(places, place_of(renamed_.atoms[atom]) + (weight == 1 ? "" : " (counted " + times + ")"));
  }
  return places.empty() ? "" : "the number of cells from " + listed(places) + " falls";
}

std::string HeadState::fall_of(const kernel::Measure& measure) const {
  if (const auto* cells = std::get_if<kernel::measure::Cells>(&measure)) return fall_of_cells(*cells);
  if (const auto* value = std::get_if<kernel::measure::Value>(&measure)) {
    if (value->term.op() == Expr::Op::literal) return "";
    return ReadableHeap(tidy_, names_).text(value->term.renamed(std::cref(renaming_))) + " falls";
  }
  const Atom& atom = renamed_.atoms[std::get<kernel::measure::Height>(measure).atom];
  const std::string noun(structure_noun(atom.predicate, *definitions_));
  return "the " + noun + " at " + place_of(atom) + (noun == "list" ? " gets shorter" : " gets shallower");
}

}  // namespace wp::render
