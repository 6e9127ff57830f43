#include "program/program.hpp"

#include <algorithm>

namespace wp {
namespace {

// What a command does, apart from the values that it computes.
struct Effect {
  std::uint8_t successors = 1;
  std::optional<Var> writes;
  std::optional<Var> address;
  bool allocates = false;
  bool only_assigns = false;
};

Effect effect_of(const Command& command) {
  using namespace command;
  return std::visit(
      Overloaded{
          [](const Skip&) { return Effect{}; },
          [](const Stop&) { return Effect{.successors = 0}; },
          [](const Exit&) { return Effect{.successors = 0}; },
          [](const Fail&) { return Effect{.successors = 0}; },
          [](const Assign& assign) { return Effect{.writes = assign.target, .only_assigns = true}; },
          [](const Compute& compute) { return Effect{.writes = compute.target, .only_assigns = true}; },
          [](const Havoc& havoc) { return Effect{.writes = havoc.target, .only_assigns = true}; },
          [](const Load& load) { return Effect{.writes = load.target, .address = load.base}; },
          [](const Store& store) { return Effect{.address = store.base}; },
          [](const New& made) { return Effect{.writes = made.target, .allocates = true}; },
          [](const Free& free) { return Effect{.address = free.base}; },
          [](const Branch&) { return Effect{.successors = 2}; },
      },
      command);
}

}  // namespace

PointId exit_of(const Program& program) { return id_at<PointId>(program.points.size() - 1); }

const Formula* hint_at(const Program& program, PointId head) {
  const auto loop = std::ranges::lower_bound(program.loops, head, {}, &Loop::head);
  return loop != program.loops.end() && loop->head == head && loop->invariant ? &*loop->invariant : nullptr;
}

std::vector<PointId> successors(const Point& point) {
  std::vector<PointId> targets{point.next, point.otherwise};
  targets.resize(effect_of(point.command).successors);
  return targets;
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
                 [](const Skip&) {},
                 [](const Stop&) {},
                 [](const Exit&) {},
                 [](const Fail&) {},
                 [&](const Assign& assign) { read.push_back(assign.source); },
                 [&](const Compute& compute) { compute.value.collect_variables(read); },
                 [](const Havoc&) {},
                 [&](const Load& load) { read.push_back(load.base); },
                 [&](const Store& store) {
                   read.assign({store.base, store.value});
                 },
                 [](const New&) {},
                 [&](const Free& free) { read.push_back(free.base); },
                 [&](const Branch& branch) { std::visit(in_condition, branch.condition); },
             },
             command);
  std::erase(read, kNil);
  sort_unique(read);
  return read;
}

std::optional<Var> variable_written(const Command& command) { return effect_of(command).writes; }
std::optional<Var> address_used(const Command& command) { return effect_of(command).address; }
bool allocates(const Command& command) { return effect_of(command).allocates; }
bool only_assigns(const Command& command) { return effect_of(command).only_assigns; }

}  // namespace wp
