// The order of a predicate's arguments, rules and atoms, and of the fields, must not decide a verdict.
#include <algorithm>
#include <catch2/catch.hpp>
#include <numeric>
#include <random>

#include "common/table.hpp"
#include "search/attempts.hpp"

namespace wp::search {
namespace {

using Order = std::vector<std::uint32_t>;  // The new position of each item.

class Disguise {
 public:
  Disguise(Task task, unsigned seed) : task_(std::move(task)), dice_(seed) {
    for (const Record& record : task_.program.records) slots_.push_back(order_of(record.fields.size()));
    for (const Predicate& predicate : task_.definitions)
      arguments_.push_back(order_of(predicate.parameters.size()));
  }

  Task apply() && {
    for (std::size_t i = 0; i < arguments_.size(); ++i) {
      Predicate& predicate = task_.definitions[i];
      predicate.name = "p" + std::to_string(i);
      reorder(predicate.parameters, arguments_[i]);
      for (Heap& rule : predicate.rules) {
        rule = rule.renamed([&](Var var) {
          return var.kind() == VarKind::parameter ? Var(var.kind(), arguments_[i][var.index()], var.sort())
                                                  : var;
        });
      }
      shuffle(predicate.rules);
    }
    shuffle(task_.specification.precondition);
    if (task_.specification.postcondition) shuffle(*task_.specification.postcondition);
    for (std::size_t i = 0; i < slots_.size(); ++i) {
      reorder(task_.program.records[i].fields, slots_[i]);
      reorder(task_.program.records[i].sorts, slots_[i]);
    }
    for (Point& point : task_.program.points) {
      if (auto* check = std::get_if<command::Check>(&point.command)) shuffle(check->formula);
    }
    for (Procedure& procedure : task_.program.procedures) {
      for (Contract& contract : procedure.contracts) {
        shuffle(contract.precondition);
        shuffle(contract.postcondition);
      }
    }
    return std::move(task_);
  }

 private:
  Order order_of(std::size_t size) {
    Order order(size);
    std::iota(order.begin(), order.end(), 0);
    std::ranges::shuffle(order, dice_);
    return order;
  }

  template <typename Items>
  static void reorder(Items& items, const Order& order, std::size_t first = 0) {
    const Items before = items;
    for (std::size_t i = 0; i < order.size(); ++i) items[first + order[i]] = before.at(first + i);
  }

  void shuffle(Formula& formula) {
    std::ranges::shuffle(formula, dice_);
    for (Heap& heap : formula) {
      std::ranges::shuffle(heap.atoms, dice_);
      for (Atom& atom : heap.atoms)
        reorder(atom.args,
                atom.is_cell() ? slots_[index(atom.record())] : arguments_[index(atom.predicate())],
                atom.is_cell() ? 1 : 0);
    }
  }

  Task task_;
  std::mt19937 dice_;
  std::vector<Order> slots_;  // For each record.
  std::vector<Order> arguments_;
};

TEST_CASE("Benchmark programs are proved in disguise", "[search]") {
  const std::string name =
      GENERATE("05-lasso-reversal", "cyclic/josephus", "dll/dispose-from-both-ends", "dll/linux-move-tail",
               "nested/hash-put-all", "nested/skip-list-search", "sort/natural-merge-sort", "tree/delete-key",
               "tree/parent-descend-and-climb", "tree/tree-to-vine", "post/dll-insert", "post/dispose",
               "int/length", "int/sorted-insert");
  const unsigned seed = GENERATE(1U, 2U, 3U);
  INFO(name << ", seed " << seed);
  const syntax::Module module = syntax::load_module(WP_SOURCE_DIR "/benchmarks/whl/" + name + ".wl");
  CHECK(Attempts(Disguise(module.tasks(Property::termination).front(), seed).apply()).theorem);
}

// One disguise each. `--rng-seed N` tries others.
TEST_CASE("Every benchmark program that is proved is proved in disguise", "[search][long]") {
  const std::string folder = WP_SOURCE_DIR "/benchmarks/whl/";
  unsigned seed = Catch::rngSeed();
  for (auto& row : test::rows_of(folder + "expected.tsv")) {
    if (row["expected"] != "terminates" || row["undecided"] != "-") continue;
    const Task task = syntax::load_module(folder + row["file"]).tasks(Property::termination).front();
    const bool has_hint =
        std::ranges::any_of(task.program.loops, [](const Loop& loop) { return loop.invariant.has_value(); });
    if (has_hint) continue;
    INFO(row["file"] << ", seed " << ++seed);
    CHECK(Attempts(Disguise(task, seed).apply()).theorem);
  }
}

}  // namespace
}  // namespace wp::search
