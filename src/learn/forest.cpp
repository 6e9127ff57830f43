#include "learn/forest.hpp"

#include <algorithm>
#include <set>

#include "support/tuning.hpp"

namespace wp::learn {
namespace {

using Order = std::vector<std::pair<RecordId, std::uint32_t>>;
constexpr std::uint32_t kTop = Place().cell;

template <typename Test>
bool has_ancestor(const Forest& forest, std::uint32_t cell, const Test& test) {
  for (Place above = forest.owners[cell]; above.cell != kTop; above = forest.owners[above.cell]) {
    if (test(above.cell)) return true;
  }
  return false;
}

// Cells take their turns depth first, so a ring is cut where the variables enter it.
Forest forest_by(const Order& order, const Sample& sample) {
  Forest forest{&sample, std::vector<Place>(sample.cells.size())};
  for (const auto& [record, slot] : order) {
    for (std::uint32_t i = 0; i < sample.cells.size(); ++i) {
      if (sample.cells[i].record != record || slot >= sample.cells[i].slots.size()) continue;
      const Value value = forest.at({i, slot});
      if (value.kind == Value::Kind::cell && value.id != i && !sample.cells[value.id].is_sentinel() &&
          forest.owners[value.id].cell == kTop &&
          !has_ancestor(forest, i, [&](std::uint32_t above) { return above == value.id; }))
        forest.owners[value.id] = {i, slot};
    }
  }
  return forest;
}

// The pointers that nothing explains, and then the tops that have no name.
std::pair<std::size_t, std::size_t> cost_of(std::span<const Forest> forests) {
  std::pair<std::size_t, std::size_t> cost;
  for (const Forest& forest : forests) {
    for (std::uint32_t i = 0; i < forest.owners.size(); ++i) {
      if (forest.owners[i].cell == kTop && !forest.cell(i).is_named) ++cost.second;
      for (Place place{i, 0}; place.slot < forest.cell(i).slots.size(); ++place.slot) {
        const Value value = forest.at(place);
        const auto explains = [&](std::uint32_t above) {
          return above == value.id || std::ranges::count(forest.cell(above).slots, value) > 0;
        };
        if (value.kind == Value::Kind::cell && !forest.owns(place) && !forest.leads_to_named(place) &&
            !has_ancestor(forest, i, explains))
          ++cost.first;
      }
    }
  }
  return cost;
}

Order linking_slots(std::span<const Sample> samples) {
  std::set<Order::value_type> slots;
  for (const Sample& sample : samples) {
    for (const Sample::Cell& cell : sample.cells) {
      for (std::uint32_t slot = 0; slot < cell.slots.size(); ++slot) {
        if (cell.slots[slot].kind == Value::Kind::cell) slots.emplace(cell.record, slot);
      }
    }
  }
  return {slots.begin(), slots.end()};
}

}  // namespace

std::vector<Forest> forests_of(std::span<const Sample> samples, Budget& budget) {
  Order order = linking_slots(samples);
  std::vector<Forest> best;
  std::pair<std::size_t, std::size_t> least(SIZE_MAX, 0);
  std::size_t left = tuning::learn::kMostOrders;
  do {
    std::vector<Forest> forests;
    for (const Sample& sample : samples) {
      budget.spend(1 + sample.cells.size() / 4);
      forests.push_back(forest_by(order, sample));
    }
    if (const auto cost = cost_of(forests); cost < least) {
      least = cost;
      best = std::move(forests);
    }
  } while (least.first + least.second > 0 && --left > 0 && std::next_permutation(order.begin(), order.end()));
  return best;
}

}  // namespace wp::learn
