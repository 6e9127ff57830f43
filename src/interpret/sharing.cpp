#include "interpret/sharing.hpp"

#include <algorithm>
#include <map>

#include "interpret/endless.hpp"

namespace wp::interpret {
namespace {

constexpr Var kSomeSlot = kNil;

template <typename Set, typename Unwanted>
void drop_pairs(Set& pairs, const Unwanted& unwanted) {
  const auto has_one = [&](const VarPair& pair) { return unwanted(pair.first) || unwanted(pair.second); };
  pairs.erase(std::remove_if(pairs.begin(), pairs.end(), has_one), pairs.end());
}

}  // namespace

Sharing::Sharing(const State& state, std::span<const Var> live) {
  std::map<Address, boost::container::flat_set<Var>> holders;
  const auto hold = [&](Var holder, const Value& value) {
    const auto* address = std::get_if<Address>(&value);
    if (address == nullptr || *address == kNilAddress) return;
    for (const Var earlier : holders[*address]) allow(earlier, holder);
    holders[*address].insert(holder);
  };
  for (const Var var : live) hold(var, state.value(var));
  for (const Address address : addresses_in_reach(state, live)) {
    if (address == kNilAddress) continue;
    for (const Value& value : state.heap.at(address)) hold(kSomeSlot, value);
  }
}

std::vector<Var> Sharing::partners(Var var) const {
  std::vector<Var> found;
  for (const auto& [one, other] : possible_) {
    if (one == var || other == var) found.push_back(one == var ? other : one);
  }
  return found;
}

bool Sharing::is_sole_pointer(Var var) const { return partners(var).empty(); }

void Sharing::forget(Var var) {
  drop_pairs(possible_, [&](Var holder) { return holder == var; });
}

void Sharing::keep_only(std::span<const Var> live) {
  drop_pairs(possible_,
             [&](Var holder) { return holder != kSomeSlot && !std::ranges::binary_search(live, holder); });
}

void Sharing::copy(Var target, Var source) {
  if (target == source) return;
  forget(target);
  if (source.is_nil()) return;
  for (const Var partner : partners(source)) allow(target, partner);
  allow(target, source);
}

void Sharing::load(Var target) {
  forget(target);
  for (const Var partner : partners(kSomeSlot)) allow(target, partner);
  allow(target, kSomeSlot);
}

void Sharing::store(Var value) {
  if (value.is_nil()) return;
  for (const Var partner : partners(value)) allow(kSomeSlot, partner);
  allow(kSomeSlot, value);
}

// Unless two slots may point to one cell, that slot was the only one.
void Sharing::unlink(Var var) {
  if (!possible_.contains({kSomeSlot, kSomeSlot})) possible_.erase(VarPair{kSomeSlot, var});
}

bool Sharing::covers(const Sharing& other) const { return std::ranges::includes(possible_, other.possible_); }

void Sharing::widen(const Sharing& other) {
  possible_.insert(other.possible_.begin(), other.possible_.end());
}

}  // namespace wp::interpret
