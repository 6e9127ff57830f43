#include "render/loops/head_state.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "program/print.hpp"
#include "render/formula/definition_shape.hpp"
#include "render/formula/layout.hpp"
#include "render/formula/roles.hpp"

namespace wp::render {
namespace {

bool is_made_up(Var var) { return var.kind() == VarKind::logical; }

// Makes each dead variable and each parameter a logical one, and gives all the pointers that are equal one
// name.
Substitution canonical_names(const Heap& heap, std::span<const Var> live, std::span<const Var> cursors) {
  std::map<Var, Var> image;
  std::uint32_t fresh = heap.next_index(VarKind::logical);
  const std::vector<Var> variables = heap.variables();
  for (const Var var : variables) {
    if (!is_made_up(var) && !std::ranges::binary_search(live, var)) {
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
void add_comparisons(const ReadableHeap& heap, const std::vector<VarPair>& pairs, const std::string& relation,
                     std::vector<Tokens>& parts) {
  const auto rank = [](Var var) { return std::pair(var.is_nil(), var); };
  std::map<std::string, Tokens> sorted;
  for (const VarPair& pair : pairs) {
    const auto [left, right] = std::ranges::minmax({pair.first, pair.second}, {}, rank);
    const Tokens comparison = heap.tokens(left) + sign(relation) + heap.tokens(right);
    sorted.emplace(to_string(comparison), comparison);
  }
  for (const auto& entry : sorted) parts.push_back(entry.second);
}

std::vector<Tokens> pure_parts(const ReadableHeap& readable) {
  std::vector<Tokens> parts;
  add_comparisons(readable, readable.heap().equalities, "=", parts);
  add_comparisons(readable, readable.heap().disequalities, "!=", parts);
  for (const Fact& fact : readable.heap().facts) add_once(parts, readable.tokens(fact));
  return parts;
}

std::vector<Tokens> spatial_parts(const ReadableHeap& readable, const Definitions& definitions) {
  std::vector<Tokens> parts;
  for (const Atom& atom : readable.heap().atoms) parts.push_back(readable.tokens(atom, definitions));
  if (readable.heap().partial) parts.push_back({{Token::Kind::constant, "true"}});
  return parts;
}

}  // namespace

HeadState::HeadState(const Heap& heap, std::span<const Var> live, const Setting& setting, Scope constants)
    : setting_(&setting),
      live_(live.begin(), live.end()),
      constants_(std::move(constants)),
      renaming_(canonical_names(heap, live, setting.cursors)),
      renamed_(heap.renamed(std::cref(renaming_))),
      tidy_(tidied(renamed_, renaming_, live, setting.definitions)),
      values_(solve_for_logical_integers(tidy_)) {
  const ReadableHeap lettered(tidy_, setting.namer.names(setting.namer.scope_of(tidy_)));
  pure_ = texts_of(pure_parts(lettered));
  spatial_ = texts_of(spatial_parts(lettered, setting.definitions));
}

ReadableHeap HeadState::with_roles() const {
  Scope scope;
  // No bound variable is left in the heap, so these entries only take up the names.
  for (const std::string& name : setting_->avoided)
    scope.emplace(Var(VarKind::bound, static_cast<std::uint32_t>(scope.size())), name);
  for (const auto& [formula, names] : setting_->written) borrow_names(tidy_, *formula, *names, scope);
  name_by_roles(tidy_, setting_->program, setting_->definitions, scope);
  scope = setting_->namer.scope_of(tidy_, scope);
  scope.insert(constants_.begin(), constants_.end());
  return {tidy_, setting_->namer.names(std::move(scope))};
}

Tokens HeadState::tokens() const {
  const ReadableHeap readable = with_roles();
  return conjoined(pure_parts(readable), spatial_parts(readable, setting_->definitions));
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

std::optional<HeadState> HeadState::widened_by(const HeadState& other) const {
  for (const VarPair& pair : tidy_.disequalities) {
    Heap wide = tidy_;
    std::erase(wide.disequalities, pair);
    Heap added = wide;
    added.equalities.push_back(pair);
    if (HeadState(added, live_, *setting_).is_case_of(other))
      return HeadState(wide, live_, *setting_, constants_);
  }
  return std::nullopt;
}

// A variable, or failing that a field of a variable's cell.
std::optional<std::string> HeadState::name_of(Var pointer, const ReadableHeap& readable) const {
  if (!is_made_up(pointer)) return readable.text(pointer);
  for (const Atom& cell : renamed_.atoms) {
    if (!cell.is_cell() || is_made_up(cell.address())) continue;
    const auto slot = static_cast<std::size_t>(std::find(cell.args.begin() + 1, cell.args.end(), pointer) -
                                               cell.args.begin() - 1);
    if (slot + 1 == cell.args.size()) continue;
    if (const std::optional<std::uint32_t> field = field_at(setting_->program, cell.record(), slot))
      return access_text(readable.text(cell.address()), *field, setting_->program, cell.record());
  }
  return std::nullopt;
}

// "x", or "x up to y" for a segment: its start alone would stand for all the cells that follow too.
std::optional<std::string> HeadState::extent_of(const Atom& atom, const ReadableHeap& readable) const {
  const std::optional<std::size_t> root = root_argument(atom, setting_->definitions);
  const std::optional<std::size_t> end = end_argument(atom, setting_->definitions);
  std::optional<std::string> from = root ? name_of(atom.args[*root], readable) : std::nullopt;
  if (!from || !end || atom.args[*end].is_nil()) return from;
  const std::optional<std::string> to = name_of(atom.args[*end], readable);
  return to ? std::optional(*from + " up to " + *to) : std::nullopt;
}

std::string HeadState::fall_of_cells(const kernel::measure::Cells& cells) const {
  const ReadableHeap readable = with_roles();
  Words places;
  Words atoms;
  std::set<kernel::AtomIndex> seen;
  for (const kernel::AtomIndex position : cells.atoms) {
    const Atom& atom = renamed_.atoms[position];
    if (!seen.insert(position).second || is_plainly_empty(atom, setting_->definitions)) continue;
    const auto weight = static_cast<std::size_t>(std::ranges::count(cells.atoms, position));
    const std::string times = weight == 2 ? "twice" : counted(weight, "time");
    const std::string remark = weight == 1 ? "" : " (counted " + times + ")";
    atoms.push_back(readable.text(atom, setting_->definitions) + remark);
    if (const std::optional<std::string> place = extent_of(atom, readable))
      add_once(places, "from " + *place + remark);
  }
  if (atoms.empty()) return "";
  const bool places_say_all = places.size() == atoms.size();
  return "the number of cells " + (places_say_all ? listed(places) : "in " + listed(atoms)) + " falls";
}

std::string HeadState::fall_of(const kernel::Measure& measure) const {
  if (const auto* cells = std::get_if<kernel::measure::Cells>(&measure)) return fall_of_cells(*cells);
  const ReadableHeap readable = with_roles();
  if (const auto* value = std::get_if<kernel::measure::Value>(&measure)) {
    const Expr term = with_values(value->term.renamed(std::cref(renaming_)), values_);
    std::string text = readable.text(term);
    for (const Expr& rival : value->rivals)
      text = maximum_text(text, readable.text(with_values(rival.renamed(std::cref(renaming_)), values_)));
    return term.op() == Expr::Op::literal && value->rivals.empty() ? "" : text + " falls";
  }
  const Atom& atom = renamed_.atoms[std::get<kernel::measure::Height>(measure).atom];
  if (is_plainly_empty(atom, setting_->definitions)) return "";
  const std::string noun(structure_noun(atom.predicate(), setting_->definitions));
  const std::optional<std::size_t> end = end_argument(atom, setting_->definitions);
  const std::string preposition = end && !atom.args[*end].is_nil() ? "from " : "at ";
  const std::optional<std::string> place = extent_of(atom, readable);
  return "the " + noun + " " + (place ? preposition + *place : readable.text(atom, setting_->definitions)) +
         (noun == "list" || noun == "path" ? " gets shorter" : " gets shallower");
}

}  // namespace wp::render
