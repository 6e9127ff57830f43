#include "kernel/proof.hpp"

#include <algorithm>

namespace wp::kernel {

Postcondition own_postcondition(const Task& task) {
  return {{exit_of(task.program), task.specification.postcondition}};
}

const Outlet* outlet_at(const Postcondition& postcondition, PointId point) {
  const auto place = std::ranges::find(postcondition, point, &Outlet::point);
  return place == postcondition.end() ? nullptr : &*place;
}

}  // namespace wp::kernel
