#include "search/stale.hpp"

#include <set>

namespace wp::search {

std::vector<StaleSlot> stale_slots(const Program& program) {
  std::set<std::pair<Var, std::uint32_t>> written;
  for (const Point& point : program.points) {
    const auto* store = std::get_if<command::Store>(&point.command);
    if (store != nullptr && !store->value.is_integer()) written.emplace(store->base, store->field);
  }
  for (const Point& point : program.points) {
    if (const auto* load = std::get_if<command::Load>(&point.command))
      written.erase({load->base, load->field});
  }
  std::vector<StaleSlot> slots;
  slots.reserve(written.size());
  for (const auto& [base, field] : written) slots.push_back({base, field});
  return slots;
}

}  // namespace wp::search
