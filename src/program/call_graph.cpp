#include "program/call_graph.hpp"

#include <algorithm>
#include <boost/graph/adjacency_list.hpp>
#include <boost/graph/strong_components.hpp>
#include <boost/range/iterator_range_core.hpp>

namespace wp {

void trace_calls(Program& program) {
  std::vector<Procedure>& procedures = program.procedures;
  if (procedures.empty()) return;
  boost::adjacency_list<> callers(procedures.size());
  std::vector<std::size_t> allocating;
  for (std::size_t id = 0; id < procedures.size(); ++id) {
    if (procedures[id].is_granted) allocating.push_back(id);
    for (std::size_t at = index(procedures[id].entry); at < index(procedures[id].exit); ++at) {
      const Command& command = program.points[at].command;
      if (const auto* call = std::get_if<command::Call>(&command)) {
        add_edge(index(call->callee), id, callers);
      } else if (allocates(command, program)) {
        allocating.push_back(id);
      }
    }
  }
  while (!allocating.empty()) {
    const std::size_t id = allocating.back();
    allocating.pop_back();
    if (std::exchange(procedures[id].allocates, true)) continue;
    const auto [first, last] = adjacent_vertices(id, callers);
    allocating.insert(allocating.end(), first, last);
  }
  std::vector<std::uint32_t> circles(procedures.size());
  strong_components(callers, circles.data());
  for (std::size_t id = 0; id < procedures.size(); ++id) {
    procedures[id].circle = circles[id];
    for (const std::size_t caller : boost::make_iterator_range(adjacent_vertices(id, callers)))
      procedures[id].is_recursive = procedures[id].is_recursive || circles[caller] == circles[id];
  }
}

bool recurses(const Program& program) {
  return std::ranges::any_of(program.procedures, &Procedure::is_recursive);
}

}  // namespace wp
