#include "shape/aliases.hpp"

#include <algorithm>

namespace wp::shape {

Pointer Aliases::fresh() {
  const auto position = static_cast<std::uint32_t>(nodes_.size());
  return nodes_.emplace_back(Node{position, Pointer{position}}).oldest;
}

std::pair<std::uint32_t, std::uint32_t> Aliases::lighter_first(Pointer left, Pointer right) const {
  const std::uint32_t first = root(left);
  const std::uint32_t second = root(right);
  return nodes_[first].weight <= nodes_[second].weight ? std::pair(first, second) : std::pair(second, first);
}

std::optional<bool> Aliases::are_equal(Pointer left, Pointer right) const {
  const auto [light, heavy] = lighter_first(left, right);
  if (light == heavy) return true;
  const Node& one = nodes_[light];
  const Node& other = nodes_[heavy];
  if (one.owner != kNone && other.owner != kNone) return false;
  if (one.taken && other.taken && std::min(one.oldest, other.oldest) == kNilPointer) return false;
  for (std::uint32_t at = one.first_edge; at != kNone; at = at == one.last_edge ? kNone : edges_[at].next) {
    if (root(edges_[at].other) == heavy) return false;
  }
  return std::nullopt;
}

std::size_t Aliases::cost_of_comparing(Pointer left, Pointer right) const {
  return nodes_[lighter_first(left, right).first].weight;
}

bool Aliases::equate(Pointer left, Pointer right) {
  if (const std::optional<bool> known = are_equal(left, right)) return *known;
  const auto [light, heavy] = lighter_first(left, right);
  Node& merged = change(light);
  Node& kept = change(heavy);
  merged.parent = heavy;
  kept.oldest = std::min(kept.oldest, merged.oldest);
  kept.weight += merged.weight;
  kept.owner = std::min(kept.owner, merged.owner);
  kept.taken = kept.taken || merged.taken;
  if (merged.first_edge != kNone) append_edges(kept, merged.first_edge, merged.last_edge);
  return true;
}

bool Aliases::separate(Pointer left, Pointer right) {
  if (const std::optional<bool> known = are_equal(left, right)) return !*known;
  for (const auto& [own, other] : {std::pair(left, right), std::pair(right, left)}) {
    const auto edge = static_cast<std::uint32_t>(edges_.size());
    edges_.push_back({other});
    Node& node = change(root(own));
    append_edges(node, edge, edge);
    ++node.weight;
  }
  return true;
}

std::vector<std::pair<Pointer, Pointer>> Aliases::disequalities() const {
  std::vector<std::pair<Pointer, Pointer>> all;
  all.reserve(disequality_count());
  for (std::size_t at = 0; at < edges_.size(); at += 2)
    all.emplace_back(edges_[at + 1].other, edges_[at].other);
  return all;
}

void Aliases::set_owner(Pointer address, std::optional<Owner> owner) {
  Node& node = change(root(address));
  node.owner = owner.value_or(kNone);
  node.taken = node.taken || owner.has_value();
}

Aliases::Mark Aliases::mark() {
  if (!earlier_) earlier_.emplace();
  return {earlier_->size(), edges_.size()};
}

void Aliases::undo(Mark mark) {
  for (; earlier_->size() > mark.changes; earlier_->pop_back())
    nodes_[earlier_->back().parent] = earlier_->back();
  edges_.resize(mark.edges);
}

Aliases::Node& Aliases::change(std::uint32_t root) {
  if (earlier_) earlier_->push_back(nodes_[root]);
  return nodes_[root];
}

void Aliases::append_edges(Node& to, std::uint32_t first, std::uint32_t last) {
  (to.first_edge == kNone ? to.first_edge : edges_[to.last_edge].next) = first;
  to.last_edge = last;
}

}  // namespace wp::shape
