#include "kernel/proof.hpp"

#include <algorithm>

namespace wp::kernel {

std::vector<Expr> measure::Value::terms() const {
  std::vector<Expr> all{term};
  all.insert(all.end(), rivals.begin(), rivals.end());
  return all;
}

Postcondition own_postcondition(const Task& task) {
  return {{exit_of(task.program), task.specification.postcondition}};
}

const Outlet* outlet_at(const Postcondition& postcondition, PointId point) {
  const auto place = std::ranges::find(postcondition, point, &Outlet::point);
  return place == postcondition.end() ? nullptr : &*place;
}

}  // namespace wp::kernel
