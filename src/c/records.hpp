// c/records.hpp: the records of the translation: one for each kind of cell that the program may make.
//
// Where a `free` may meet a cell that is not the start of a heap block, those that are have one more field.
// Reading it is the check.
#pragma once

#include "c/layout.hpp"

namespace wp::c {

struct Slot {
  enum class Kind : std::uint8_t {
    value,
    link,   // To a part.
    owner,  // Back from a part.
    self,   // Makes container_of, and the way back, harmless on a list's head.
    tag,    // For `free`. It holds `part`.
  };
  Kind kind = Kind::value;
  std::string field;
  std::string shown;     // Empty if the user has no such thing.
  TypeId type{};         // Of a value.
  std::size_t part = 0;  // A position among the kinds: of a link's part, or of this one in a tag.
};

struct CellKind {
  enum class Storage : std::uint8_t { heap, variable, member, element };
  TypeId type{};
  std::uint64_t size = 0;
  Storage storage = Storage::heap;
  std::string owner;  // The field that leads back, if any.
  std::vector<Slot> slots;
  std::string name;  // Kinds with the same slots may share a record.
};

// How to free what a pointer of some type points to.
struct Disposal {
  std::string tag;                 // Empty if there is nothing to check or to tell apart.
  std::vector<std::size_t> kinds;  // Those that may be freed, if their parts differ. Otherwise at most one.
};

class Records {
 public:
  // `mentioned` are the structs that a formula may put on the heap.
  Records(const Survey& survey, Layouts& layouts, const std::set<TypeId>& mentioned);

  const std::deque<CellKind>& all() const { return kinds_; }
  const CellKind& of(const Block& block) const;
  const CellKind& of_variable(TypeId type) const;
  const CellKind* named(const std::string& name) const;
  const Disposal& disposal(TypeId pointee) const { return disposals_.at(pointee); }
  const std::string& beyond() const { return beyond_; }  // A field that no cell has.
  std::string declarations() const;

 private:
  std::size_t add(CellKind kind);
  void add_slots(const Node& node, const std::string& shown, std::uint64_t offset, CellKind& kind);
  void add_self_links();
  std::optional<bool> may_free(const CellKind& kind, TypeId pointee);
  void plan_disposal(TypeId pointee);
  void choose_names();

  const Survey& survey_;
  const Unit& unit_;
  Layouts& layouts_;
  std::string beyond_;
  std::deque<CellKind> kinds_;
  std::map<TypeId, Disposal> disposals_;
  Names names_;
};

}  // namespace wp::c
