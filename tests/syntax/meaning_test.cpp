// Lowering is trusted, so it is compared with a direct reading of the syntax tree.
#include <catch2/catch.hpp>
#include <map>

#include "interpret/machine.hpp"
#include "syntax/module.hpp"
#include "syntax/random_commands.hpp"

namespace wp::testing {
namespace {

using interpret::Address;
using interpret::Integer;
using interpret::State;
using interpret::Status;
using interpret::Value;
using syntax::ast::Expression;
using syntax::ast::Statement;

constexpr int kMostLaps = 30;

class TreeInterpreter {
 public:
  struct End {
    Status status;
  };
  explicit TreeInterpreter(State& state) : state_(&state) {}

  Status run(const syntax::ast::Block& body) {
    try {
      block(body);
      return Status::exited;
    } catch (const End& end) {
      return end.status;
    }
  }

 private:
  using Kind = Expression::Kind;
  enum class Flow { on, leave, repeat };

  Address allocated(const Expression& base) {
    const auto address = std::get<Address>(value(base));
    if (!state_->heap.contains(address)) throw End{Status::unallocated};
    return address;
  }

  Value& place(const Expression& path) {
    if (path.kind == Kind::variable) return state_->store[std::string_view("pqab").find(path.text)];
    return state_->heap.at(allocated(path.operands[0]))[path.text == "next" ? 0 : 1];
  }

  Value value(const Expression& term) {
    if (term.kind == Kind::nil) return interpret::kNilAddress;
    if (term.kind == Kind::integer) return Integer(std::stoi(std::string(term.text)));
    if (!term.is_arithmetic()) return place(term);
    const auto left = std::get<Integer>(value(term.operands[0]));
    if (term.kind == Kind::negate) return -left;
    const auto right = std::get<Integer>(value(term.operands[1]));
    if (term.kind == Kind::add) return left + right;
    if (term.kind == Kind::subtract) return left - right;
    if (term.kind == Kind::multiply) return left * right;
    if (right == 0) throw End{Status::failed};
    return term.kind == Kind::divide ? left / right : left % right;
  }

  bool holds(const Expression& test) {
    if (test.kind == Kind::logical_not) return !holds(test.operands[0]);
    if (test.kind == Kind::logical_and) return holds(test.operands[0]) && holds(test.operands[1]);
    if (test.kind == Kind::logical_or) return holds(test.operands[0]) || holds(test.operands[1]);
    if (!test.is_comparison()) return test.kind == Kind::truth;
    const Value left = value(test.operands[0]);
    const Value right = value(test.operands[1]);
    if (test.kind == Kind::equal || test.kind == Kind::unequal)
      return (left == right) == (test.kind == Kind::equal);
    return (left < right) == (test.kind == Kind::less);
  }

  void simple(const Statement& statement) {
    using enum Statement::Kind;
    if (statement.kind == stop || (statement.kind == assumption && !holds(statement.operands[0])))
      throw End{Status::stopped};
    if (statement.kind == finish) throw End{Status::exited};
    if (statement.kind == assertion && !holds(statement.operands[0])) throw End{Status::failed};
    if (statement.kind == free) state_->heap.erase(allocated(statement.operands[0]));
    if (statement.kind != assignment) return;
    const Expression& target = statement.operands[0];
    if (target.kind == Kind::field) value(target.operands[0]);
    const Value source = value(statement.operands[1]);
    place(target) = source;
  }

  Flow compound(const Statement& statement) {
    for (const syntax::ast::Clause& clause : statement.clauses) {
      if (statement.kind == Statement::Kind::loop) {
        while (holds(clause.condition.value()) && block(clause.body) != Flow::leave) {
          if (++laps_ > kMostLaps) throw End{Status::running};
        }
      } else if (!clause.condition || holds(*clause.condition)) {
        return block(clause.body);
      }
    }
    return Flow::on;
  }

  Flow block(const syntax::ast::Block& statements) {
    for (const Statement& statement : statements) {
      if (statement.kind == Statement::Kind::leave) return Flow::leave;
      if (statement.kind == Statement::Kind::repeat) return Flow::repeat;
      simple(statement);
      if (const Flow flow = compound(statement); flow != Flow::on) return flow;
    }
    return Flow::on;
  }

  State* state_;
  int laps_ = 0;
};

Status run_core(const Program& program, State& state) {
  const std::size_t own = state.store.size();
  for (std::size_t at = own; at < program.sorts.size(); ++at) {
    state.store.push_back(program.sorts[at] == Sort::integer ? Value(Integer()) : Value(Address{}));
  }
  interpret::RecordedChoices none({});
  PointId point{};
  Status status = Status::running;
  for (int laps = 0; status == Status::running && laps <= kMostLaps;) {
    const PointId from = point;
    status = execute(program.at(from), program.fields, state, none, point);
    if (status == Status::running && point <= from) ++laps;
  }
  state.store.resize(own);
  return status;
}

void check_graph(const Program& program) {
  for (std::size_t at = 0; at < program.points.size(); ++at) {
    const auto from = id_at<PointId>(at);
    REQUIRE(std::holds_alternative<command::Exit>(program.at(from).command) ==
            (at + 1 == program.points.size()));
    for (const PointId to : successors(program.at(from))) {
      const auto encloses = [&](const Loop& loop) { return loop.head == to && from < loop.end; };
      if (to <= from) REQUIRE(std::ranges::any_of(program.loops, encloses));
    }
  }
  REQUIRE(std::ranges::adjacent_find(program.loops, std::greater_equal{}, &Loop::head) ==
          program.loops.end());
}

TEST_CASE("A lowered program does what its syntax tree says", "[lowering]") {
  const State initial{{Address{1}, Address{2}, Integer(3), Integer(-1)},
                      {{Address{1}, {Address{2}, Integer(5)}},
                       {Address{2}, {Address{3}, Integer(0)}},
                       {Address{3}, {Address{1}, Integer(-4)}}}};
  RandomCommands commands(1);
  std::map<Status, int> endings;
  for (int round = 0; round < 3000; ++round) {
    const std::string text = commands.program();
    CAPTURE(text);
    const syntax::Module module({"input.wl", text});
    const Program program = module.tasks(Property::safety).front().program;
    check_graph(program);
    State expected = initial;
    State actual = initial;
    const Status ending = TreeInterpreter(expected).run(module.tree().body);
    REQUIRE(run_core(program, actual) == ending);
    REQUIRE(actual == expected);
    ++endings[ending];
  }
  for (const Status ending :
       {Status::running, Status::stopped, Status::exited, Status::failed, Status::unallocated}) {
    CHECK(endings[ending] > 20);
  }
}

}  // namespace
}  // namespace wp::testing
