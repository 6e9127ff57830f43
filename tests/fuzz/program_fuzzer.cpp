// Any bytes, as a program: they give tasks that the kernel finds well formed, or an InputError.
#include <cstdint>
#include <string>

#include "certificate/writer.hpp"
#include "kernel/well_formed.hpp"
#include "program/liveness.hpp"
#include "program/print.hpp"
#include "syntax/ast_json.hpp"
#include "syntax/module.hpp"

namespace wp {
namespace {

void exercise(const Task& task) {
  kernel::Proof proof{.definitions = task.definitions,
                      .conclusions = {task.specification.precondition},
                      .postconditions = {kernel::own_postcondition(task)},
                      .nodes = {kernel::Node{}}};
  if (task.specification.postcondition) proof.conclusions.push_back(*task.specification.postcondition);
  for (const Loop& loop : task.program.loops) proof.conclusions.push_back(loop.invariant.value_or(Formula{}));
  kernel::check_tables(task, proof);
  Budget budget;
  const Liveness liveness(task, budget);
  for (std::size_t point = 0; point < task.program.points.size(); ++point) {
    continuation(id_at<PointId>(point), task.program);
    excerpt(task.program.points[point].span, "", *task.sources);
  }
}

}  // namespace
}  // namespace wp

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  try {
    const wp::syntax::Module parsed({"fuzz.wl", std::string(data, data + size)});
    wp::syntax::ast_json(parsed);
    const std::vector<wp::Task> tasks = parsed.tasks(wp::Property::safety);
    for (const wp::Task& task : tasks) wp::exercise(task);
    wp::certificate::core_document(tasks);
  } catch (const wp::InputError&) {
    return 0;
  }
  return 0;
}
