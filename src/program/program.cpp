#include "program/program.hpp"

#include <algorithm>

namespace wp {

std::vector<PointId> successors(const Point& point) {
  using namespace command;
  if (std::holds_alternative<Branch>(point.command)) return {point.next, point.otherwise};
  const bool ends = std::holds_alternative<Stop>(point.command) ||
                    std::holds_alternative<Exit>(point.command) ||
                    std::holds_alternative<Fail>(point.command);
  if (ends) return {};
  return {point.next};
}

std::vector<Var> variables_read(const Command& command) {
  using namespace command;
  std::vector<Var> read;
  const Overloaded in_condition{
      [](const Choice&) {},
      [&](const PointerTest& test) {
        read.assign({test.left, test.right});
      },
      [&](const Fact& fact) { fact.collect_variables(read); },
  };
  std::visit(Overloaded{
                 [&](const Assign& assign) { read.push_back(assign.source); },
                 [&](const Compute& compute) { compute.value.collect_variables(read); },
                 [&](const Load& load) { read.push_back(load.base); },
                 [&](const Store& store) {
                   read.assign({store.base, store.value});
                 },
                 [&](const Free& free) { read.push_back(free.base); },
                 [&](const Branch& branch) { std::visit(in_condition, branch.condition); },
                 [](const auto&) {},
             },
             command);
  std::erase(read, kNil);
  std::ranges::sort(read);
  read.erase(std::unique(read.begin(), read.end()), read.end());
  return read;
}

std::optional<Var> variable_written(const Command& command) {
  return std::visit(
      [](const auto& alternative) -> std::optional<Var> {
        if constexpr (requires { alternative.target; }) return alternative.target;
        return std::nullopt;
      },
      command);
}

}  // namespace wp
