#include "c/layout.hpp"

#include <algorithm>

namespace wp::c {

std::string part_name(const std::string& whole, const Type& type, std::size_t position) {
  if (type.kind == Type::Kind::array) return whole + "[" + std::to_string(position) + "]";
  const std::string& member = type.members[position].name;
  return whole + (whole.empty() || member.empty() ? "" : ".") + member;
}

Layouts::Layouts(const Survey& survey) : survey_(survey), unit_(survey.unit) {
  for (const Containment& containment : survey.containments) {
    for (const Node* link : links_on(containment)) {
      Node& own = *std::ranges::find(nodes_, link, [](const Node& node) { return &node; });
      if (own.owner.empty()) own.owner = add_field("owner", {containment.owner});
    }
  }
}

std::string Layouts::add_field(const std::string& name, FieldUse use) {
  return uses_.emplace(fields_.add(name), use).first->first;
}

std::size_t Layouts::leaves(TypeId type) const {
  const Type& whole = unit_.at(type);
  if (whole.kind == Type::Kind::array) return whole.length * leaves(whole.element);
  if (!whole.is_aggregate())
    return whole.kind == Type::Kind::unsupported || whole.kind == Type::Kind::none ? 0 : 1;
  std::size_t count = 0;
  for (const Member& member : whole.members) count += leaves(member.type);
  return count;
}

// An array into which a pointer may lead.
bool Layouts::is_run(TypeId type) const {
  return survey_.decayed.contains(type) || (unit_.at(type).kind == Type::Kind::array &&
                                            survey_.addressed_elements.contains(unit_.at(type).element));
}

// A cast or container_of may lead to it from one of its members.
bool Layouts::is_always_addressed(TypeId type) const {
  return is_run(type) || (unit_.at(type).is_aggregate() && survey_.erased.contains(type)) ||
         std::ranges::count(survey_.containments, type, &Containment::owner) > 0;
}

bool Layouts::is_cast(TypeId type) const { return survey_.erased.contains(type); }

const View& Layouts::view(TypeId type) {
  if (const auto known = views_.find(type); known != views_.end()) return known->second;
  View whole;
  if (is_run(type)) {
    const Type& array = unit_.at(type);
    const std::vector<const Node*>& all = elements(array.element);
    whole = {
        &nodes_.emplace_back(Node{Node::Kind::group,
                                  type,
                                  "",
                                  {all.begin(), all.begin() + static_cast<std::ptrdiff_t>(array.length)}}),
        view(array.element).offsets};
    whole.offsets.emplace(type, 0);
  } else {
    Draft draft{{type}};
    whole = {build(type, "", 0, draft), {{type, 0}}};
    share_or_link(draft, &whole);
  }
  return views_.emplace(type, std::move(whole)).first->second;
}

const std::vector<const Node*>& Layouts::elements(TypeId type) {
  if (const auto known = elements_.find(type); known != elements_.end()) return known->second;
  std::uint64_t length = 1;
  for (std::size_t at = 0; at < unit_.types.size(); ++at) {
    if (unit_.types[at].element == type && is_run(id_at<TypeId>(at)))
      length = std::max(length, unit_.types[at].length);
  }
  std::vector<const Node*> all(length, view(type).root);
  Draft draft{{type, true}};
  for (std::size_t at = 1; at < length; ++at) {
    const std::string name = "item[" + std::to_string(at) + "]";
    if (survey_.addressed_elements.contains(type) || is_always_addressed(type)) {
      request(all[at], type, name, 0, draft);
      draft.requests.back().node->is_later_element = true;
    } else {
      all[at] = build(type, name, 1, draft);
    }
  }
  share_or_link(draft, nullptr);
  return elements_.emplace(type, std::move(all)).first->second;
}

const Node* Layouts::build(TypeId type, const std::string& name, std::uint64_t offset, Draft& draft) {
  const Type& whole = unit_.at(type);
  Node& node = nodes_.emplace_back(Node{.type = type});
  if (whole.kind == Type::Kind::unsupported || whole.kind == Type::Kind::none) return &node;
  node.kind = whole.is_aggregate() ? Node::Kind::group : Node::Kind::leaf;
  if (!whole.is_aggregate())
    node.field = add_field(name.empty() ? "value" : name,
                           {draft.use.view, draft.use.is_later_element, whole.kind != Type::Kind::pointer});
  node.parts.resize(whole.parts());
  for (std::uint32_t at = 0; at < node.parts.size(); ++at) {
    const TypeId part = whole.part(at);
    const std::uint64_t start =
        offset + (whole.kind == Type::Kind::array ? at * unit_.at(part).size : whole.members[at].offset);
    const bool is_cast_to = start == 0 && is_cast(draft.use.view) && is_cast(part);
    if (survey_.addressed_members.contains({type, at}) || is_always_addressed(part) || is_cast_to) {
      request(node.parts[at], part, part_name(name, whole, at), start, draft);
    } else {
      node.parts[at] = build(part, part_name(name, whole, at), start, draft);
    }
  }
  return &node;
}

void Layouts::request(const Node*& holder, TypeId type, const std::string& name, std::uint64_t offset,
                      Draft& draft) {
  Node& link = nodes_.emplace_back(Node{Node::Kind::link, type});
  holder = &link;
  draft.requests.push_back({&link, &holder, name, offset});
}

// A member at the start must share the cell if a cast or `free` may take it for its owner. Next come those
// of container_of, whose owner may be a mere list head.
void Layouts::share_or_link(Draft& draft, View* whole) {
  const auto any_view = [&](const Request& request, const auto& test) {
    return std::ranges::any_of(view(request.node->type).offsets,
                               [&](const auto& entry) { return test(entry.first); });
  };
  std::ranges::stable_sort(draft.requests, {}, [&](const Request& request) {
    if (request.offset == 0 &&
        any_view(request, [&](TypeId type) { return is_cast(type) || survey_.freed.contains(type); }))
      return 0;
    return std::ranges::any_of(survey_.containments,
                               [&](const Containment& each) {
                                 return each.owner == draft.use.view && each.offset == request.offset;
                               })
               ? 1
               : 2;
  });
  for (const Request& request : draft.requests) {
    const auto clashes = [&](TypeId type) {
      return whole->offsets.contains(type) || (request.offset != 0 && is_cast(type));
    };
    if (whole == nullptr || any_view(request, clashes)) {
      request.node->field = add_field(request.name, draft.use);
      continue;
    }
    const View& shared = view(request.node->type);
    *request.holder = shared.root;
    for (const auto& [type, offset] : shared.offsets) whole->offsets.emplace(type, request.offset + offset);
  }
}

std::vector<const Node*> Layouts::links_on(const Containment& containment) {
  std::vector<const Node*> links;
  const Node* node = view(containment.owner).root;
  for (const std::uint32_t position : containment.path) {
    node = node->parts[position];
    if (node->kind == Node::Kind::link) node = view(links.emplace_back(node)->type).root;
  }
  return links;
}

}  // namespace wp::c
