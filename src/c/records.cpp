#include "c/records.hpp"

#include <algorithm>

namespace wp::c {
namespace {

using Storage = CellKind::Storage;

auto identity(const CellKind& kind) { return std::tie(kind.type, kind.size, kind.storage, kind.owner); }

bool has_field(const CellKind& kind, const std::string& field) {
  return std::ranges::count(kind.slots, field, &Slot::field) > 0;
}

std::vector<std::string> links_of(const CellKind& kind) {
  std::vector<std::string> links;
  for (const Slot& slot : kind.slots) {
    if (slot.kind == Slot::Kind::link) links.push_back(slot.field);
  }
  return links;
}

}  // namespace

Records::Records(const Survey& survey, Layouts& layouts, const std::set<TypeId>& mentioned)
    : survey_(survey), unit_(survey.unit), layouts_(layouts), beyond_(layouts.add_field("beyond", {})) {
  for (const TypeId type : mentioned) add({type, unit_.at(type).size});
  for (const Block& block : survey.blocks)
    add({block.type, block.size, block.is_on_heap ? Storage::heap : Storage::variable});
  for (const VariableId variable : survey.in_memory)
    add({unit_.at(variable).type, unit_.at(unit_.at(variable).type).size, Storage::variable});
  add_self_links();
  for (const TypeId pointee : survey.freed) plan_disposal(pointee);
  choose_names();
}

std::size_t Records::add(CellKind kind) {
  const auto known = std::ranges::find(kinds_, identity(kind), identity);
  const auto position = static_cast<std::size_t>(known - kinds_.begin());
  if (known != kinds_.end()) return position;
  CellKind& added = kinds_.emplace_back(std::move(kind));
  add_slots(*layouts_.view(added.type).root, "", 0, added);
  if (!added.owner.empty()) added.slots.push_back({Slot::Kind::owner, added.owner, "owner"});
  return position;
}

// A block that is too small lacks the members that do not fit.
void Records::add_slots(const Node& node, const std::string& shown, std::uint64_t offset, CellKind& kind) {
  const Type& type = unit_.at(node.type);
  for (std::size_t at = 0; at < node.parts.size(); ++at) {
    const std::uint64_t start =
        type.kind == Type::Kind::array ? at * unit_.at(type.element).size : type.members[at].offset;
    add_slots(*node.parts[at], part_name(shown, type, at), offset + start, kind);
  }
  if (node.field.empty() || (kind.size < unit_.at(kind.type).size && offset + type.size > kind.size)) return;
  if (node.kind == Node::Kind::leaf) {
    kind.slots.push_back({Slot::Kind::value, node.field, shown.empty() ? "value" : shown, node.type});
  } else {
    const std::size_t part =
        add({node.type, type.size, node.is_later_element ? Storage::element : Storage::member, node.owner});
    kind.slots.push_back({Slot::Kind::link, node.field, "&" + shown, node.type, part});
  }
}

void Records::add_self_links() {
  for (const Containment& containment : survey_.containments) {
    for (const Node* link : layouts_.links_on(containment)) {
      for (CellKind& kind : kinds_) {
        if (!layouts_.view(kind.type).offsets.contains(containment.member) || has_field(kind, link->field) ||
            has_field(kind, link->owner))
          continue;
        kind.slots.insert(kind.slots.end(),
                          {{Slot::Kind::self, link->field}, {Slot::Kind::self, link->owner}});
      }
    }
  }
}

// Empty if no such pointer leads to such a cell.
std::optional<bool> Records::may_free(const CellKind& kind, TypeId pointee) {
  const std::map<TypeId, std::uint64_t>& offsets = layouts_.view(kind.type).offsets;
  const auto is_cast = [&](TypeId type) { return type == kVoid || survey_.erased.contains(type); };
  const bool is_block = kind.storage == Storage::heap;
  if (survey_.opaque.contains(kind.type)) {
    const auto reaches = [&](TypeId target) {
      return target == pointee || (is_cast(target) && is_cast(pointee));
    };
    return std::ranges::any_of(survey_.opaque_targets, reaches) ? std::optional(false) : std::nullopt;
  }
  if (offsets.contains(pointee)) return is_block && offsets.at(pointee) == 0;
  for (const Containment& each : survey_.containments) {
    if ((each.owner == pointee || (is_cast(each.owner) && is_cast(pointee))) && offsets.contains(each.member))
      return is_block && offsets.contains(each.owner) ? offsets.at(each.owner) == 0
                                                      : is_block && offsets.at(each.member) == each.offset;
  }
  if (is_cast(pointee) &&
      std::ranges::any_of(offsets, [&](const auto& entry) { return is_cast(entry.first); }))
    return is_block;
  return std::nullopt;
}

void Records::plan_disposal(TypeId pointee) {
  Disposal& disposal = disposals_[pointee];
  bool may_be_invalid = false;
  for (std::size_t at = 0; at < kinds_.size(); ++at) {
    const std::optional<bool> is_valid = may_free(kinds_[at], pointee);
    if (is_valid == true) disposal.kinds.push_back(at);
    may_be_invalid = may_be_invalid || is_valid == false;
  }
  const bool differ = std::ranges::any_of(disposal.kinds, [&](std::size_t at) {
    return links_of(kinds_[at]) != links_of(kinds_[disposal.kinds[0]]);
  });
  if (may_be_invalid || differ) {
    disposal.tag = disposal.kinds.empty() ? beyond_ : layouts_.add_field("block", {.is_integer = true});
    for (const std::size_t at : disposal.kinds)
      kinds_[at].slots.push_back({Slot::Kind::tag, disposal.tag, "", kVoid, differ ? at : 0});
  }
  if (!differ && disposal.kinds.size() > 1) disposal.kinds.resize(1);
}

void Records::choose_names() {
  for (auto kind = kinds_.begin(); kind != kinds_.end(); ++kind) {
    const auto twin = std::find_if(kinds_.begin(), kind, [&](const CellKind& other) {
      return other.type == kind->type && other.size == kind->size &&
             (other.storage == Storage::element) == (kind->storage == Storage::element) &&
             std::ranges::equal(other.slots, kind->slots, {}, &Slot::field, &Slot::field);
    });
    const std::string& own = unit_.at(kind->type).name;
    const bool is_second = names_.shown().contains(own) && kind->storage == Storage::variable;
    kind->name = twin != kind ? twin->name
                              : names_.add((own.empty() ? "struct" : own) + (is_second ? " variable" : ""));
  }
}

const CellKind& Records::of(const Block& block) const {
  const CellKind wanted{block.type, block.size, block.is_on_heap ? Storage::heap : Storage::variable};
  return *std::ranges::find(kinds_, identity(wanted), identity);
}

const CellKind& Records::of_variable(TypeId type) const { return of({type, unit_.at(type).size, false}); }

const CellKind* Records::named(const std::string& name) const {
  const auto found = std::ranges::find(kinds_, name, &CellKind::name);
  return found == kinds_.end() ? nullptr : &*found;
}

// The last record has each field that no cell has, so that all are declared.
std::string Records::declarations() const {
  std::string text;
  std::map<std::string, FieldUse> unused = layouts_.fields();
  for (const CellKind& kind : kinds_) {
    if (named(kind.name) != &kind) continue;
    std::string fields;
    for (const Slot& slot : kind.slots) {
      fields += (fields.empty() ? " " : ", ") + slot.field +
                (layouts_.fields().at(slot.field).is_integer ? ": int" : "");
      unused.erase(slot.field);
    }
    text += "record " + kind.name + " {" + fields + " }\n";
  }
  std::string fields;
  for (const auto& [field, use] : unused)
    fields += (fields.empty() ? " " : ", ") + field + (use.is_integer ? ": int" : "");
  return text + "record _unused {" + fields + " }\n";
}

}  // namespace wp::c
