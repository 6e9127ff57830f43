#include "search/join.hpp"

#include <catch2/catch.hpp>
#include <random>

#include "search/footprint.hpp"
#include "search/workbench.hpp"

namespace wp::search {
namespace {

// The first two heaps are joined. The others are for questions about the result.
struct Joined : Workbench {
  Joined(const std::string& heaps, Bounds bounds, bool folds = true) : Workbench(heaps) {
    const Precision precision;
    std::vector<PredId> learned;
    Folder folder(workspace.lemmas, precision, workspace.families.whole(), learned, [](Var) { return true; });
    result = join(heap(0), heap(1), {}, folds ? &folder : nullptr, bounds, workspace);
  }
  bool entails(std::size_t disjunct) { return match(written(disjunct), result.value()).has_value(); }
  bool covers(std::size_t disjunct) { return match(result.value(), heap(disjunct)).has_value(); }

  std::optional<Heap> result;
};

TEST_CASE("Lists of two lengths join to a list, but only with a folder", "[search][join]") {
  const std::string heaps = "x->nil \\/ x->a' * a'->nil \\/ x!=nil * ls(x,nil) \\/ x->a' * a'->b' * b'->nil";
  Joined joined(heaps, Bounds::widen);
  CHECK(joined.entails(2));
  CHECK(joined.covers(3));
  CHECK_FALSE(Joined(heaps, Bounds::widen, false).result);
}

TEST_CASE("A hull keeps the bound that a widening lets go", "[search][join]") {
  const std::string heaps = "n = 3 * m = 6 \\/ n = 5 * m = 10 \\/ m = (2 * n) * 3 <= n \\/ n <= 5";
  Joined hull(heaps, Bounds::hull);
  Joined widening(heaps, Bounds::widen);
  CHECK(hull.entails(2));
  CHECK(hull.entails(3));
  CHECK(widening.entails(2));
  CHECK_FALSE(widening.entails(3));
}

TEST_CASE("A join covers both of its heaps", "[search][join]") {
  std::mt19937 dice(GENERATE(range(0U, 60U)));
  const auto one_of = [&](const std::vector<std::string>& items) { return items[dice() % items.size()]; };
  const auto some_heap = [&] {
    std::string heap = one_of({"x->nil", "ls(x,nil)", "x->a' * ls(a',nil)", "x->a' * a'->nil"});
    for (const char* term : {"n", "m - n"}) {
      heap += " * " + (term + one_of({" = ", " <= ", " >= "}));
      heap += std::to_string(dice() % 9);
    }
    return heap;
  };
  std::string heaps = some_heap() + " \\/ ";
  heaps += some_heap() + " \\/ ls(x,nil)";
  CAPTURE(heaps);
  Joined joined(heaps, dice() % 2 == 0 ? Bounds::hull : Bounds::widen);
  REQUIRE(joined.result);
  CHECK(joined.covers(0));
  CHECK(joined.covers(1));
}

TEST_CASE("The frame is what no chain of atoms and facts ties to the touched variables", "[search][frame]") {
  const auto [heap, frame] = GENERATE(table<std::string, std::string>({
      {"ls(x,nil) * ls(y,nil) * n < m", "n < m * ls(y, nil)"},
      {"ls(x,a') * ls(y,a') * n < m", "n < m"},
      {"x!=y * ls(x,nil) * ls(y,nil)", "emp"},
  }));
  Workbench bench(heap);
  const Heap whole = bench.heap(0);
  const Var touched = bench.written(0).atoms.front().args.front();
  CHECK(bench.text(split_off_frame(std::array{&whole}, {touched}, bench.named()).front().frame) == frame);
}

}  // namespace
}  // namespace wp::search
