// c/layout.hpp: which fields hold the parts of an object that can be pointed to.
//
// A pointer to a T is a cell that has T's fields, which we call a view of T. A member whose address is taken
// shares the cell of its owner, so `&p->next` is `p`, and container_of is no step at all. That works for one
// view of each type in a cell. Any further member of the type is a cell of its own, behind a link.
//
// A cast cannot tell two views of one cell apart, so a type whose pointers are cast shares a cell only at
// its start.
#pragma once

#include <deque>

#include "c/names.hpp"
#include "c/survey.hpp"

namespace wp::c {

struct Node {
  enum class Kind : std::uint8_t { absent, leaf, group, link };
  Kind kind = Kind::absent;  // For a type that is not supported.
  TypeId type{};
  std::string field;               // Of a leaf or a link.
  std::vector<const Node*> parts;  // Of a group.
  std::string owner;               // Of a link that container_of follows back: the field for that.
  bool is_later_element = false;   // Of a link: it stands for a[1], a[2], ...
};

struct View {
  const Node* root = nullptr;
  std::map<TypeId, std::uint64_t> offsets;  // Of all the views that share its cell, itself included.
};

struct FieldUse {
  TypeId view{};
  bool is_later_element = false;
  bool is_integer = false;
};

class Layouts {
 public:
  explicit Layouts(const Survey& survey);

  const View& view(TypeId type);
  // What p[0], p[1], ... mean for a pointer to the type, as far as the longest array that it may point into.
  const std::vector<const Node*>& elements(TypeId type);
  // The view of `whole` must be known.
  bool shares_cell(TypeId inner, TypeId whole) const { return views_.at(whole).offsets.contains(inner); }
  std::vector<const Node*> links_on(const Containment& containment);  // From the owner inwards.

  std::string add_field(const std::string& name, FieldUse use);
  const std::map<std::string, FieldUse>& fields() const { return uses_; }
  std::size_t leaves(TypeId type) const;

 private:
  struct Request {  // For a view of node->type.
    Node* node;
    const Node** holder;
    std::string name;
    std::uint64_t offset = 0;
  };
  struct Draft {
    FieldUse use;
    std::vector<Request> requests;
  };

  bool is_run(TypeId type) const;
  bool is_always_addressed(TypeId type) const;
  bool is_cast(TypeId type) const;
  const Node* build(TypeId type, const std::string& name, std::uint64_t offset, Draft& draft);
  void request(const Node*& holder, TypeId type, const std::string& name, std::uint64_t offset, Draft& draft);
  void share_or_link(Draft& draft, View* whole);

  const Survey& survey_;
  const Unit& unit_;
  Names fields_;
  std::map<std::string, FieldUse> uses_;
  std::deque<Node> nodes_;
  std::map<TypeId, View> views_;
  std::map<TypeId, std::vector<const Node*>> elements_;
};

std::string part_name(const std::string& whole, const Type& type, std::size_t position);  // "c.key", "a[2]"

}  // namespace wp::c
