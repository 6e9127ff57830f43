#include "merge/inlining.hpp"

#include <algorithm>
#include <list>

#include "linear/range.hpp"

namespace wp::merge {
namespace {

using Renaming = std::function<Var(Var)>;

Command renamed(Command whole, const Renaming& image) {
  using namespace command;
  std::visit(
      [&](auto& command) {
        if constexpr (requires { command.target; }) command.target = image(command.target);
        if constexpr (requires { command.source; }) command.source = image(command.source);
        if constexpr (requires { command.base; }) command.base = image(command.base);
      },
      whole);
  if (auto* store = std::get_if<Store>(&whole)) store->value = image(store->value);
  if (auto* compute = std::get_if<Compute>(&whole)) compute->value = compute->value.renamed(image);
  if (auto* check = std::get_if<Check>(&whole)) {
    for (Heap& disjunct : check->formula) disjunct = disjunct.renamed(image);
  }
  if (std::holds_alternative<Call>(whole)) return Call{};
  if (auto* branch = std::get_if<Branch>(&whole)) {
    if (auto* fact = std::get_if<Fact>(&branch->condition)) *fact = fact->renamed(image);
    if (auto* test = std::get_if<PointerTest>(&branch->condition))
      *test = {image(test->left), image(test->right), test->equal};
  }
  return whole;
}

class Inliner {
 public:
  Inliner(const Program& program, std::uint64_t most_recursions, std::uint64_t most_points)
      : program_(program), most_recursions_(most_recursions), most_points_(most_points) {
    flat_ = {.fields = program.fields,
             .records = program.records,
             .variables = program.variables,
             .sorts = program.sorts,
             .temporary = program.temporary};
    for (std::size_t at = program.procedures.front().first_variable; at < flat_.temporary.size(); ++at)
      flat_.temporary[at] = true;
  }

  Program run() && {
    open_.push_back({.end = index(program_.procedures.front().entry)});
    while (true) {
      Copy& copy = open_.back();
      copy.places.push_back(here());
      if (copy.first + copy.places.size() <= copy.end) {
        add(id_at<PointId>(copy.first + copy.places.size() - 1));
        continue;
      }
      connect(copy);
      if (copy.procedure == nullptr) break;
      leave();
    }
    flat_.points.push_back(program_.points.back());
    std::ranges::sort(flat_.loops, {}, &Loop::head);
    return std::move(flat_);
  }

 private:
  // Of the points from `first` up to `end`.
  struct Copy {
    const Procedure* procedure = nullptr;
    PointId call{};
    std::size_t first = 0, end = 0;
    std::uint32_t first_variable = 0;
    std::uint64_t recursions = 0;
    std::vector<PointId> places;  // Where each point's copy begins, and then where all end.
    std::vector<std::pair<PointId, PointId>>
        unconnected;  // A new point, and the old one whose edges it takes.

    Var operator()(Var var) const {
      if (procedure == nullptr || !procedure->owns(var)) return var;
      return {VarKind::program, first_variable + var.index() - procedure->first_variable, var.sort()};
    }
  };

  PointId here() const { return id_at<PointId>(flat_.points.size()); }
  void emit(Command command, Span span) {
    if (flat_.points.size() > most_points_) throw linear::TooLarge{};
    flat_.points.push_back({std::move(command), id_at<PointId>(flat_.points.size() + 1), {}, span});
  }
  void pass(Var target, Var source, Span span) {
    emit(target.is_integer() ? Command(command::Compute{target, Expr::variable(source)})
                             : command::Assign{target, source},
         span);
  }

  void add(PointId id) {
    Copy& copy = open_.back();
    const Point& point = program_.at(id);
    const auto* call = std::get_if<command::Call>(&point.command);
    const Procedure* callee = call != nullptr ? &program_.at(call->callee) : nullptr;
    const bool recurses =
        callee != nullptr && copy.procedure != nullptr && copy.procedure->circle == callee->circle;
    if (callee == nullptr || (recurses && copy.recursions == most_recursions_)) {
      copy.unconnected.emplace_back(here(), id);
      return emit(renamed(point.command, std::cref(copy)), point.span);
    }
    const Copy& inner = open_.emplace_back(Copy{callee, id, index(callee->entry), index(callee->exit),
                                                static_cast<std::uint32_t>(flat_.variables.size()),
                                                copy.recursions + (recurses ? 1 : 0)});
    for (std::size_t at = callee->first_variable; at < callee->end_variable; ++at) {
      flat_.variables.push_back(program_.variables[at]);
      flat_.sorts.push_back(program_.sorts[at]);
      flat_.temporary.push_back(true);
    }
    emit(command::Skip{}, point.span);
    for (std::size_t at = 0; at < call->arguments.size(); ++at)
      pass(inner(callee->parameters[at]), copy(call->arguments[at]), point.span);
  }

  void leave() {
    const Copy inner = std::move(open_.back());
    open_.pop_back();
    const Point& point = program_.at(inner.call);
    const std::vector<Var>& targets = std::get<command::Call>(point.command).targets;
    for (std::size_t at = 0; at < targets.size(); ++at)
      pass(open_.back()(targets[at]), inner(inner.procedure->results[at]), point.span);
    open_.back().unconnected.emplace_back(here(), inner.call);
    emit(command::Skip{}, point.span);
  }

  void connect(const Copy& copy) {
    const auto place = [&](PointId old) {
      return copy.places[std::clamp(index(old), copy.first, copy.end) - copy.first];
    };
    for (const auto& [made, old] : copy.unconnected) {
      flat_.points[index(made)].next = place(program_.at(old).next);
      flat_.points[index(made)].otherwise = place(program_.at(old).otherwise);
    }
    for (const Loop& loop : program_.loops) {
      if (copy.first <= index(loop.head) && index(loop.head) < copy.end)
        flat_.loops.push_back({place(loop.head), place(loop.end), loop.span});
    }
  }

  const Program& program_;
  std::uint64_t most_recursions_, most_points_;
  Program flat_;
  std::list<Copy> open_;
};

}  // namespace

Task without_calls(const Task& task, std::uint64_t most_recursions, std::uint64_t most_points) {
  Task flat = task;
  if (!task.program.procedures.empty())
    flat.program = Inliner(task.program, most_recursions, most_points).run();
  return flat;
}

}  // namespace wp::merge
