#include "symbolic/memory.hpp"

#include <algorithm>

namespace wp::symbolic {

bool Memory::share_a_moment(Pointer left, Pointer right) const {
  if (is_allocated(left) && is_allocated(right)) return true;
  left = root(left);
  right = root(right);
  for (const Cell& first : cells_) {
    if (root(first.address) != left) continue;
    const auto overlaps = [&](const Cell& second) {
      return first.born < second.died && second.born < first.died && root(second.address) == right;
    };
    if (std::ranges::any_of(cells_, overlaps)) return true;
  }
  return false;
}

std::optional<bool> Memory::are_equal(Pointer left, Pointer right) const {
  const std::optional<bool> known = aliases_.are_equal(left, right);
  return !known && is_taken(left) && is_taken(right) && share_a_moment(left, right) ? false : known;
}

bool Memory::equate(Pointer left, Pointer right) {
  const std::optional<bool> known = are_equal(left, right);
  return known ? *known : aliases_.equate(left, right);
}

bool Memory::separate(Pointer left, Pointer right) {
  const std::optional<bool> known = are_equal(left, right);
  return known ? !*known : aliases_.separate(left, right);
}

void Memory::add_cell(Pointer address, std::uint32_t born, RecordId record, const Terms& slots) {
  aliases_.set_owner(address, static_cast<shape::Aliases::Owner>(cells_.size()));
  cells_.push_back({address, born, kForever, static_cast<std::uint32_t>(slots_.size()),
                    static_cast<std::uint32_t>(slots.size()), record});
  slots_.insert(slots_.end(), slots.begin(), slots.end());
}

bool Memory::expose(Pointer address, RecordId record, const Terms& slots) {
  if (is_taken(address)) return false;
  add_cell(address, 0, record, slots);
  return true;
}

Pointer Memory::allocate(RecordId record, const Terms& slots) {
  const Pointer address = fresh();
  add_cell(address, ++clock_, record, slots);
  return address;
}

void Memory::release(Pointer address) {
  cells_[cell_at(address)].died = ++clock_;
  aliases_.set_owner(address, std::nullopt);
}

// A cell that lives for just this moment keeps the address apart from all that are allocated now.
void Memory::assume_unallocated(Pointer address) {
  if (root(address) == kNilPointer) return;
  add_cell(address, ++clock_, kUnnamedRecord, {});
  release(address);
}

std::span<const Term> Memory::slots(Pointer address) const {
  const Cell& cell = cells_[cell_at(address)];
  return std::span(slots_).subspan(cell.first_slot, cell.size);
}

void Memory::write(Pointer address, std::size_t slot, Term value) {
  slots_[cells_[cell_at(address)].first_slot + slot] = std::move(value);
}

std::vector<Pointer> Memory::allocated() const {
  std::vector<Pointer> addresses;
  for (const Cell& cell : cells_) {
    if (cell.died == kForever) addresses.push_back(root(cell.address));
  }
  return addresses;
}

}  // namespace wp::symbolic
