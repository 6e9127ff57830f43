#include "symbolic/memory.hpp"

#include <algorithm>

namespace wp::symbolic {

Pointer Memory::fresh() {
  nodes_.push_back({id_at<Pointer>(nodes_.size())});
  return nodes_.back().parent;
}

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
  const Pointer low = std::min(root(left), root(right));
  const Pointer high = std::max(root(left), root(right));
  if (low == high) return true;
  if (is_taken(low) && is_taken(high) && (low == kNilPointer || share_a_moment(low, high))) return false;
  for (const auto& [first, second] : apart_) {
    const Pointer one = root(first);
    if ((one == low && root(second) == high) || (one == high && root(second) == low)) return false;
  }
  return std::nullopt;
}

bool Memory::equate(Pointer left, Pointer right) {
  if (const std::optional<bool> known = are_equal(left, right)) return *known;
  Node& kept = nodes_[index(std::min(root(left), root(right)))];
  Node& merged = nodes_[index(std::max(root(left), root(right)))];
  merged.parent = kept.parent;
  kept.cell = std::min(kept.cell, merged.cell);
  kept.taken = kept.taken || merged.taken;
  return true;
}

bool Memory::separate(Pointer left, Pointer right) {
  if (const std::optional<bool> known = are_equal(left, right)) return !*known;
  apart_.emplace_back(left, right);
  return true;
}

void Memory::add_cell(Pointer address, std::uint32_t born, const Terms& slots) {
  Node& owner = nodes_[index(root(address))];
  owner.cell = static_cast<std::uint32_t>(cells_.size());
  owner.taken = true;
  cells_.push_back({address, born, kForever, static_cast<std::uint32_t>(slots_.size()),
                    static_cast<std::uint32_t>(slots.size())});
  slots_.insert(slots_.end(), slots.begin(), slots.end());
}

bool Memory::expose(Pointer address, const Terms& slots) {
  if (is_taken(address)) return false;
  add_cell(address, 0, slots);
  return true;
}

Pointer Memory::allocate(const Terms& slots) {
  const Pointer address = fresh();
  add_cell(address, ++clock_, slots);
  return address;
}

void Memory::release(Pointer address) {
  cells_[std::exchange(nodes_[index(root(address))].cell, kNoCell)].died = ++clock_;
}

// A cell that lives for just this moment keeps the address apart from all that are allocated now.
void Memory::assume_unallocated(Pointer address) {
  if (root(address) == kNilPointer) return;
  add_cell(address, ++clock_, {});
  release(address);
}

std::span<const Term> Memory::slots(Pointer address) const {
  const Cell& cell = cells_[node(address).cell];
  return std::span(slots_).subspan(cell.first_slot, cell.size);
}

void Memory::write(Pointer address, std::size_t slot, Term value) {
  slots_[cells_[node(address).cell].first_slot + slot] = std::move(value);
}

std::vector<Pointer> Memory::allocated() const {
  std::vector<Pointer> addresses;
  for (const Cell& cell : cells_) {
    if (cell.died == kForever) addresses.push_back(root(cell.address));
  }
  return addresses;
}

}  // namespace wp::symbolic
