#include "search/layouts.hpp"

#include <algorithm>

#include "support/tuning.hpp"

namespace wp::search {
namespace {

using shape::Layout;
using shape::Slot;

// A cell or a chain, with the value in each slot where that is a single one.
struct Element {
  Layout layout;
  std::vector<Var> values;
};

Slot possibly_nil(Slot slot) {
  slot.owned.disequalities.clear();
  return slot;
}

class LayoutReader {
 public:
  LayoutReader(const Survey& survey, const shape::Chains& chains, Folder& folder)
      : survey_(survey), atoms_(survey.heap().atoms), chains_(chains), folder_(folder) {}

  std::optional<Run> run_from(AtomIndex first, std::size_t link) {
    const Var next = atoms_[first].args[atoms_[first].is_cell() ? link + 1 : 1];
    const std::optional<AtomIndex> second = survey_.is_link(next) ? survey_.owner(next) : std::nullopt;
    if (!second || *second == first || atoms_[*second].args[0] != next) return std::nullopt;
    const std::optional<Element> one = element(first, link);
    const std::optional<Element> other = one ? element(*second, link) : std::nullopt;
    if (!other || one->layout.record != other->layout.record ||
        one->layout.slots.size() != other->layout.slots.size())
      return std::nullopt;
    Run run{first, {one->layout.record}};
    bool has_back = false;
    for (std::size_t i = 0; i < one->layout.slots.size(); ++i) {
      if (one->layout.slots[i].sort != other->layout.slots[i].sort) return std::nullopt;
      const bool points_back = one->layout.slots[i].kind == Slot::Kind::back ||
                               other->layout.slots[i].kind == Slot::Kind::back ||
                               (i != link && other->values[i] == atoms_[first].args[0]);
      if (points_back && !has_back) {
        has_back = true;
        run.layout.slots.push_back({Slot::Kind::back});
      } else {
        run.layout.slots.push_back(common_slot(*one, *other, i, run.is_exact));
      }
    }
    return run;
  }

  bool shares(AtomIndex cell, std::size_t link) {
    const std::optional<Element> found = element(cell, link);
    return found && std::ranges::count(found->layout.slots, Slot::Kind::shared, &Slot::kind) > 0;
  }

 private:
  Slot common_slot(const Element& one, const Element& other, std::size_t i, bool& is_exact) const {
    const Slot& first = one.layout.slots[i];
    const Slot& second = other.layout.slots[i];
    if (first == second && first.kind != Slot::Kind::back &&
        (first.kind != Slot::Kind::shared || one.values[i] == other.values[i]))
      return first;
    if (first.kind == Slot::Kind::owner &&
        (second.kind == Slot::Kind::nil || first.owned.atoms == second.owned.atoms))
      return possibly_nil(first);
    if (first.kind == Slot::Kind::nil && second.kind == Slot::Kind::owner) return possibly_nil(second);
    is_exact = false;
    // A fold cannot drop what a cell owns.
    for (const Slot* slot : {&first, &second}) {
      if (folder_.precision().skeleton.is_spine() && !slot->owned.atoms.empty())
        return {Slot::Kind::owner_or_any, Sort::pointer, possibly_nil(*slot).owned};
    }
    return {Slot::Kind::any, first.sort};
  }

  std::optional<Element> element(AtomIndex at, std::size_t link) {
    const Atom& atom = atoms_[at];
    Element result;
    if (const Layout* layout = chains_.layout(atom)) {
      if (link >= layout->slots.size() || layout->slots[link].kind != Slot::Kind::link) return std::nullopt;
      std::size_t shared = std::ranges::count(layout->slots, Slot::Kind::back, &Slot::kind) > 0 ? 4 : 2;
      for (const Slot& slot : layout->slots)
        result.values.push_back(slot.kind == Slot::Kind::shared ? atom.args[shared++] : kNil);
      result.layout = *layout;
      return result;
    }
    if (!atom.is_cell() || link + 1 >= atom.args.size() || atom.args[link + 1].is_integer())
      return std::nullopt;
    result.layout.record = atom.record();
    result.values.assign(atom.args.begin() + 1, atom.args.end());
    for (std::size_t i = 0; i < result.values.size(); ++i) {
      result.layout.slots.push_back(i == link ? Slot{Slot::Kind::link} : slot_of(result.values[i], at));
    }
    return result;
  }

  Slot slot_of(Var value, AtomIndex cell) {
    if (value.is_nil()) return {Slot::Kind::nil};
    if (value.is_integer()) return {Slot::Kind::any, Sort::integer};
    if (!survey_.is_named(value) && survey_.mentions(value).size() == 1 && !survey_.owner(value))
      return {Slot::Kind::any};
    std::optional<Heap> owned = owned_by(cell, value);
    return owned ? Slot{Slot::Kind::owner, Sort::pointer, std::move(*owned)} : Slot{Slot::Kind::shared};
  }

  // The atoms that only this slot leads to, as one predicate where that is possible.
  std::optional<Heap> owned_by(AtomIndex cell, Var value) {
    const Var address = atoms_[cell].address();
    std::vector<AtomIndex> part;
    Args vars{value};
    for (std::size_t i = 0; i < vars.size() && part.size() <= tuning::search::kMostOwnedAtoms; ++i) {
      const std::optional<AtomIndex> owner = survey_.owner(vars[i]);
      if (!owner || *owner == cell || std::ranges::count(part, *owner) > 0) continue;
      part.push_back(*owner);
      for (const Var arg : atoms_[*owner].args) {
        if (!arg.is_nil() && arg != address && std::ranges::count(vars, arg) == 0) vars.push_back(arg);
      }
    }
    const auto is_private = [&](Var var) {
      return var.is_integer() ||
             (!survey_.is_named(var) &&
              std::ranges::all_of(survey_.mentions(var), [&](const Survey::Mention& mention) {
                return std::ranges::count(part, mention.atom) > 0 || (var == value && mention.atom == cell);
              }));
    };
    if (part.empty() || part.size() > tuning::search::kMostOwnedAtoms ||
        !std::ranges::all_of(vars, is_private))
      return std::nullopt;
    Heap owned;
    for (const AtomIndex i : part) owned.atoms.push_back(atoms_[i]);
    if (owned.atoms.front().is_cell()) {
      const std::optional<Folding> lift = folder_.best_fold(survey_, part.front(), Folder::Purpose::lift);
      if (lift && lift->match.used_count == part.size()) owned.atoms = {lift->result()};
    }
    const bool is_present =
        !owned.atoms.front().is_cell() && kernel::Knowledge(survey_.heap()).distinct(value, kNil);
    if (is_present && folder_.precision().keeps(Detail::subtrees))
      owned.disequalities.emplace_back(kNil, Slot::kValue);
    return canonical(std::move(owned), value, address);
  }

  static Heap canonical(Heap owned, Var value, Var address) {
    Substitution names;
    names.set(value, Slot::kValue);
    names.set(address, Slot::kCellAddress);
    std::uint32_t fresh = 0;
    for (Atom& atom : owned.atoms) {
      for (Var& arg : atom.args) {
        if (!arg.is_nil() && (arg.is_integer() || names.find(arg) == nullptr))
          names.set(arg, Var(VarKind::bound, fresh++, arg.sort()));
        arg = names(arg);
      }
    }
    return owned;
  }

  const Survey& survey_;
  const std::vector<Atom>& atoms_;
  const shape::Chains& chains_;
  Folder& folder_;
};

}  // namespace

std::vector<Run> runs_in(const Survey& survey, const shape::Chains& chains, Folder& folder) {
  LayoutReader reader(survey, chains, folder);
  std::vector<Run> runs;
  for (AtomIndex i = 0; i < survey.heap().atoms.size(); ++i) {
    const Atom& atom = survey.heap().atoms[i];
    const Layout* layout = chains.layout(atom);
    const std::size_t slots = layout != nullptr                              ? layout->slots.size()
                              : atom.is_cell() && !folder.is_kept(survey, i) ? atom.args.size() - 1
                                                                             : 0;
    for (std::size_t link = 0; link < slots; ++link) {
      if (std::optional<Run> run = reader.run_from(i, link)) runs.push_back(std::move(*run));
    }
  }
  return runs;
}

std::optional<Var> nearest_thread(const Survey& survey, std::uint32_t spine, const Program& program,
                                  const shape::Chains& chains, Folder& folder) {
  LayoutReader reader(survey, chains, folder);
  for (const AtomIndex i : survey.walk(Survey::Order::nearest_first)) {
    const Atom& atom = survey.heap().atoms[i];
    if (!atom.is_cell() || survey.is_named(atom.address())) continue;
    const std::optional<std::size_t> slot = slot_of(program, atom.record(), spine);
    if (slot && reader.shares(i, *slot)) return atom.address();
  }
  return std::nullopt;
}

}  // namespace wp::search
