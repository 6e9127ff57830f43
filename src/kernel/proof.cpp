#include "kernel/proof.hpp"

#include <algorithm>

namespace wp::kernel {

Postcondition own_postcondition(const Task& task) {
  return {{id_at<PointId>(task.program.points.size() - 1), task.specification.postcondition}};
}

const Outlet* outlet_at(const Postcondition& postcondition, PointId point) {
  const auto place = std::ranges::find(postcondition, point, &Outlet::point);
  return place == postcondition.end() ? nullptr : &*place;
}

}  // namespace wp::kernel
