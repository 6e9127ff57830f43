// c/survey.hpp: what the reachable code does with addresses, which decides how objects become cells.
//
// It goes by types alone: if one `&p->next` is taken, every such member can be pointed to.
#pragma once

#include <map>
#include <set>

#include "c/options.hpp"
#include "c/prepare.hpp"

namespace wp::c {

struct Block {  // What an allocation makes.
  TypeId type{};
  std::uint64_t size = 0;  // It may be too small for the type.
  bool is_on_heap = true;
  auto operator<=>(const Block&) const = default;
};

struct Containment {  // As container_of(member) uses it.
  TypeId owner{}, member{};
  std::vector<std::uint32_t> path;
  std::uint64_t offset = 0;
  auto operator<=>(const Containment&) const = default;
};

struct Survey {
  // Throws InputError at the first construct that is not supported.
  Survey(const Unit& its_unit, const Sources& its_sources, OpaqueTypes its_opaque, const Options& options,
         const std::vector<FunctionId>& roots, const std::vector<VariableId>& named);

  Block block_of(const Expression& allocation) const;
  Containment containment(const Expression& container) const;
  bool passes_as(TypeId given, TypeId wanted) const;  // In a call through a pointer.
  [[noreturn]] void refuse(Span span, const std::string& what) const;

  const Unit& unit;
  const Sources& sources;
  OpaqueTypes opaque;

  std::set<FunctionId> functions;  // Those with a body.
  std::set<FunctionId> pointed_to;
  std::set<FunctionId> may_exit;
  std::set<VariableId> statics;
  std::set<VariableId> in_memory;  // An address within them is taken.
  std::set<VariableId> exposed_constants;

  std::set<std::pair<TypeId, std::uint32_t>> addressed_members;
  std::set<TypeId> addressed_elements;  // By the element's type.
  std::set<TypeId> decayed;             // Array types.
  std::set<TypeId> erased;              // A pointer to one is converted from or to another pointer type.
  std::set<TypeId> freed;               // What the argument of a `free` points to; void too.
  std::set<TypeId> opaque_targets;      // What the address of an opaque variable claims to point to.
  std::set<Containment> containments;
  std::set<Block> blocks;
  bool tests_ranges = false;  // Whether the ends of a signed type's range may matter to a proof.
};

}  // namespace wp::c
