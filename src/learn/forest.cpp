#include "learn/forest.hpp"

#include <algorithm>
#include <numeric>
#include <set>

#include "support/tuning.hpp"

namespace wp::learn {
namespace {

using Slots = std::vector<std::pair<RecordId, std::uint32_t>>;
using Order = std::vector<Slots>;  // The slots of one field stand together.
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
  for (const Slots& field : order) {
    for (std::uint32_t i = 0; i < sample.cells.size(); ++i) {
      const auto own = std::ranges::find(field, sample.cells[i].record, &Slots::value_type::first);
      if (own == field.end() || own->second >= sample.cells[i].slots.size()) continue;
      const std::uint32_t slot = own->second;
      const Value value = forest.at({i, slot});
      if (value.kind == Value::Kind::cell && value.id != i && !sample.cells[value.id].is_sentinel() &&
          forest.owners[value.id].cell == kTop &&
          !has_ancestor(forest, i, [&](std::uint32_t above) { return above == value.id; }))
        forest.owners[value.id] = {i, slot};
    }
  }
  return forest;
}

// It leads to its own cell, or to the last cell of a chain that comes back to it.
bool closes_ring(const Forest& forest, Place place) {
  const std::uint32_t last = forest.at(place).id;
  return last == place.cell ||
         (std::ranges::count(forest.cell(last).slots, Value{Value::Kind::cell, place.cell}) > 0 &&
          has_ancestor(forest, last, [&](std::uint32_t above) { return above == place.cell; }));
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
            !has_ancestor(forest, i, explains) && !closes_ring(forest, place))
          ++cost.first;
      }
    }
  }
  return cost;
}

Order linking_fields(std::span<const Sample> samples, const Program& program) {
  std::map<std::size_t, std::set<Slots::value_type>> fields;
  for (const Sample& sample : samples) {
    for (const Sample::Cell& cell : sample.cells) {
      for (std::uint32_t slot = 0; slot < cell.slots.size(); ++slot) {
        if (cell.slots[slot].kind == Value::Kind::cell)
          fields[field_at(program, cell.record, slot).value_or(program.fields.size() + slot)].emplace(
              cell.record, slot);
      }
    }
  }
  Order order;
  for (const auto& entry : fields) order.emplace_back(entry.second.begin(), entry.second.end());
  return order;
}

}  // namespace

bool Forest::leads_to_hole(Place place) const {
  const Value value = at(place);
  if (value.kind != Value::Kind::cell || cell(value.id).is_sentinel()) return false;
  if (cell(value.id).is_named) return true;
  if (std::ranges::count(cell(value.id).slots, Value{Value::Kind::cell, place.cell}) == 0) return false;
  const Place holder = owners[value.id];
  const auto is_target = [&](std::uint32_t above) { return above == value.id; };
  return holder != place && holder.cell != kTop && cell(holder.cell).is_named &&
         cell(holder.cell).record != cell(value.id).record && !is_target(place.cell) &&
         !has_ancestor(*this, place.cell, is_target);
}

// With too many fields to try every order, each in turn is put last, and stays there if that is better.
std::vector<Forest> forests_of(std::span<const Sample> samples, const Program& program, Budget& budget) {
  std::vector<Forest> best;
  std::pair<std::size_t, std::size_t> least(SIZE_MAX, 0);
  const auto improves = [&](const Order& order) {
    std::vector<Forest> forests;
    for (const Sample& sample : samples) {
      budget.spend(1 + sample.cells.size() / 4);
      forests.push_back(forest_by(order, sample));
    }
    const auto cost = cost_of(forests);
    if (cost >= least) return false;
    least = cost;
    best = std::move(forests);
    return true;
  };
  const auto is_perfect = [&] { return least.first + least.second == 0; };
  const Order fields = linking_fields(samples, program);
  std::vector<std::size_t> ranks(fields.size());
  std::iota(ranks.begin(), ranks.end(), 0);
  const auto in_order = [&](const std::vector<std::size_t>& positions) {
    Order order;
    for (const std::size_t at : positions) order.push_back(fields[at]);
    return order;
  };
  improves(fields);
  if (fields.size() <= tuning::learn::kMostFieldsInAllOrders) {
    while (!is_perfect() && std::ranges::next_permutation(ranks).found) improves(in_order(ranks));
    return best;
  }
  for (std::size_t field = 0; field < std::min(fields.size(), tuning::learn::kMostOrders) && !is_perfect();
       ++field) {
    std::vector<std::size_t> changed = ranks;
    std::erase(changed, field);
    changed.push_back(field);
    if (improves(in_order(changed))) ranks = std::move(changed);
  }
  return best;
}

}  // namespace wp::learn
