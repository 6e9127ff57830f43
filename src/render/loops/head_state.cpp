#include "render/loops/head_state.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "render/formula/definition_shape.hpp"

namespace wp::render {
namespace {

bool is_made_up(Var var) { return var.kind() == VarKind::logical; }

// Makes each dead variable a logical one, and gives all the pointers that are equal one name.
Substitution canonical_names(const Heap& heap, std::span<const Var> live, std::span<const Var> cursors) {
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
  const auto rank = [&](Var var) { return std::tuple(!var.is_nil(), std::ranges::find(cursors, var), var); };
  for (const auto& [left, right] : heap.equalities) {
    const auto [kept, other] = std::ranges::minmax({resolved(left), resolved(right)}, {}, rank);
    if (kept != other) image.emplace(other, kept);
  }
  Substitution substitution;
  for (const Var var : variables) substitution.set(var, resolved(var));
  return substitution;
}

// Drops the disequalities that say nothing: those that the cells imply, and those about an unused value.
void prune_disequalities(Heap& heap) {
  std::set<Var> used;
  std::set<Var> distinct{kNil};
  for (const Atom& atom : heap.atoms) {
    used.insert(atom.args.begin(), atom.args.end());
    if (atom.is_cell()) distinct.insert(atom.address());
  }
  const auto is_idle = [&](Var var) { return is_made_up(var) && !used.contains(var); };
  std::erase_if(heap.disequalities, [&](const VarPair& pair) {
    const auto [left, right] = pair;
    return left != right &&
           (is_idle(left) || is_idle(right) || (distinct.contains(left) && distinct.contains(right)));
  });
}

Heap tidied(Heap heap, const Substitution& renaming, std::span<const Var> live,
            const Definitions& definitions) {
  std::erase_if(heap.atoms, [&](const Atom& atom) { return is_plainly_empty(atom, definitions); });
  order_along_pointers(heap, definitions);
  prune_disequalities(heap);
  heap.equalities.clear();
  for (const auto& [var, image] : renaming.entries()) {
    if (var != image && std::ranges::binary_search(live, var)) heap.equalities.emplace_back(image, var);
  }
  return heap;
}

// As people write them: x!=nil, with nil last.
Words comparisons(const ReadableHeap& heap, const std::vector<VarPair>& pairs, const std::string& sign) {
  const auto rank = [](Var var) { return std::pair(var.is_nil(), var); };
  std::set<std::string> texts;
  for (const VarPair& pair : pairs) {
    const auto [left, right] = std::ranges::minmax({pair.first, pair.second}, {}, rank);
    texts.insert(heap.text(left) + sign + heap.text(right));
  }
  return {texts.begin(), texts.end()};
}

}  // namespace

HeadState::HeadState(const Heap& heap, std::span<const Var> live, const Setting& setting)
    : setting_(&setting),
      live_(live),
      renaming_(canonical_names(heap, live, setting.cursors)),
      renamed_(heap.renamed(std::cref(renaming_))),
      tidy_(tidied(renamed_, renaming_, live, setting.definitions)),
      values_(solve_for_logical_integers(tidy_)),
      readable_(tidy_, setting.namer.names(setting.namer.scope_of(tidy_))),
      pure_(comparisons(readable_, tidy_.equalities, "=")) {
  std::ranges::copy(comparisons(readable_, tidy_.disequalities, "!="), std::back_inserter(pure_));
  for (const Fact& fact : readable_.heap().facts) add_once(pure_, readable_.text(fact));
  for (const Atom& atom : tidy_.atoms) spatial_.push_back(readable_.text(atom, setting.definitions));
  if (tidy_.partial) spatial_.emplace_back("true");
}

std::string HeadState::text() const {
  Words parts = pure_;
  parts.insert(parts.end(), spatial_.begin(), spatial_.end());
  return parts.empty() ? "emp" : join(parts, " * ");
}

// Our equalities are between live variables and nil, so they mean the same in the other state.
bool HeadState::is_case_of(const HeadState& other) const {
  if (spatial_.size() > other.spatial_.size()) return false;
  Heap narrowed = other.tidy_;
  narrowed.equalities.insert(narrowed.equalities.end(), tidy_.equalities.begin(), tidy_.equalities.end());
  const HeadState there(narrowed, live_, *setting_);
  const auto holds_here = [&](const std::string& fact) { return std::ranges::count(pure_, fact) > 0; };
  return there.spatial_ == spatial_ && std::ranges::all_of(there.pure_, holds_here);
}

// A variable for where the atom starts, or failing that a field of a variable's cell.
std::optional<std::string> HeadState::place_of(const Atom& atom) const {
  const std::optional<std::size_t> position = root_argument(atom, setting_->definitions);
  if (!position) return std::nullopt;
  const Var root = atom.args[*position];
  if (!is_made_up(root)) return readable_.text(root);
  const std::vector<Field>& fields = setting_->program.fields;
  for (const Atom& cell : renamed_.atoms) {
    if (!cell.is_cell() || is_made_up(cell.address())) continue;
    const auto slot = static_cast<std::size_t>(std::find(cell.args.begin() + 1, cell.args.end(), root) -
                                               cell.args.begin() - 1);
    if (slot + 1 < cell.args.size() && slot < fields.size()) {
      return readable_.text(cell.address()) + "." + fields[slot].name;
    }
  }
  return std::nullopt;
}

std::string HeadState::fall_of_cells(const kernel::measure::Cells& cells) const {
  Words places;
  Words atoms;
  std::set<kernel::AtomIndex> seen;
  for (const kernel::AtomIndex position : cells.atoms) {
    const Atom& atom = renamed_.atoms[position];
    if (!seen.insert(position).second || is_plainly_empty(atom, setting_->definitions)) continue;
    const auto weight = static_cast<std::size_t>(std::ranges::count(cells.atoms, position));
    const std::string times = weight == 2 ? "twice" : counted(weight, "time");
    const std::string remark = weight == 1 ? "" : " (counted " + times + ")";
    atoms.push_back(readable_.text(atom, setting_->definitions) + remark);
    if (const std::optional<std::string> place = place_of(atom)) add_once(places, *place + remark);
  }
  if (atoms.empty()) return "";
  const bool places_say_all = places.size() == atoms.size();
  return "the number of cells " + (places_say_all ? "from " + listed(places) : "in " + listed(atoms)) +
         " falls";
}

std::string HeadState::fall_of(const kernel::Measure& measure) const {
  if (const auto* cells = std::get_if<kernel::measure::Cells>(&measure)) return fall_of_cells(*cells);
  if (const auto* value = std::get_if<kernel::measure::Value>(&measure)) {
    const Expr term = with_values(value->term.renamed(std::cref(renaming_)), values_);
    return term.op() == Expr::Op::literal ? "" : readable_.text(term) + " falls";
  }
  const Atom& atom = renamed_.atoms[std::get<kernel::measure::Height>(measure).atom];
  if (is_plainly_empty(atom, setting_->definitions)) return "";
  const std::string noun(structure_noun(atom.predicate(), setting_->definitions));
  const std::optional<std::string> place = place_of(atom);
  return "the " + noun + " " + (place ? "at " + *place : readable_.text(atom, setting_->definitions)) +
         (noun == "list" || noun == "path" ? " gets shorter" : " gets shallower");
}

}  // namespace wp::render
