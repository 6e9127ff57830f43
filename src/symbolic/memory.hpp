// symbolic/memory.hpp: what one path knows about its pointers, and its cells with their lifetimes.
//
// Invariant: giving each class of equal pointers its own address is a model. Two cells have different
// addresses exactly if their lifetimes overlap, which is how `new()` may return an address that was freed.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "linear/range.hpp"
#include "logic/heap.hpp"
#include "shape/aliases.hpp"

namespace wp::symbolic {

using linear::WideForm;

using shape::kNilPointer;
using shape::Pointer;

// A symbolic value: an integer if `number` is set, and otherwise a pointer.
struct Term {
  Pointer pointer = kNilPointer;
  std::shared_ptr<const WideForm> number;
  std::shared_ptr<const Expr> sequence;  // Over the path's symbols. Then `number` is its size.

  static Term of(WideForm value) { return {kNilPointer, std::make_shared<const WideForm>(std::move(value))}; }
  static Term plain(Sort sort) {
    Term term = sort == Sort::pointer ? Term{} : of({});
    if (sort == Sort::sequence) term.sequence = std::make_shared<const Expr>(Expr::empty());
    return term;
  }
  Sort sort() const { return sequence ? Sort::sequence : number ? Sort::integer : Sort::pointer; }
};
using Terms = boost::container::small_vector<Term, 3>;

class Memory {
 public:
  Pointer fresh() { return aliases_.fresh(); }
  Pointer root(Pointer pointer) const { return aliases_.oldest_alias(pointer); }
  std::size_t pointers() const { return aliases_.pointers(); }

  std::optional<bool> are_equal(Pointer left, Pointer right) const;  // Empty if they may be, or not.
  // These three say whether that is consistent with what is known.
  bool equate(Pointer left, Pointer right);
  bool separate(Pointer left, Pointer right);
  bool expose(Pointer address, RecordId record,
              const Terms& slots);  // A cell that has been there from the start.

  Pointer allocate(RecordId record, const Terms& slots);
  void release(Pointer address);
  void assume_unallocated(Pointer address);  // Just now. It must not be known to be allocated.

  bool is_allocated(Pointer address) const { return aliases_.owner(address).has_value(); }
  // Nil, or the address of a cell at some time. No cell of the initial heap can still turn up there.
  bool is_taken(Pointer address) const { return aliases_.is_taken(address); }
  bool share_a_moment(Pointer left, Pointer right) const;  // Both were allocated at the same time.
  // Of an allocated address.
  RecordId record(Pointer address) const { return cells_[cell_at(address)].record; }
  std::span<const Term> slots(Pointer address) const;
  void write(Pointer address, std::size_t slot, Term value);

  std::vector<Pointer> allocated() const;  // Roots, oldest first.
  std::vector<std::pair<Pointer, Pointer>> disequalities() const { return aliases_.disequalities(); }
  std::size_t size() const {
    return pointers() / 2 + cells_.size() + slots_.size() + aliases_.disequality_count() / 2;
  }

 private:
  static constexpr std::uint32_t kForever = UINT32_MAX;
  struct Cell {
    Pointer address{};
    std::uint32_t born = 0, died = kForever;
    std::uint32_t first_slot = 0, size = 0;
    RecordId record{};
  };
  std::size_t cell_at(Pointer address) const { return aliases_.owner(address).value(); }
  void add_cell(Pointer address, std::uint32_t born, RecordId record, const Terms& slots);

  shape::Aliases aliases_;  // An owner is a position in cells_.
  std::vector<Cell> cells_;
  std::vector<Term> slots_;
  std::uint32_t clock_ = 0;
};

}  // namespace wp::symbolic
