#include "diagnosis/postcondition.hpp"

#include <catch2/catch.hpp>

#include "interpret/states.hpp"
#include "syntax/module.hpp"

namespace wp::diagnosis {
namespace {

const std::string kTrees =
    "bst { x = nil => bst(x,lo,hi) | lo < k' * k' < hi * x->l',r',k' * bst(l',lo,k') * bst(r',k',hi) => "
    "bst(x,lo,hi) };"
    "fields: left, right, key;";
const std::string kLengths =
    "count { x = nil * n = 0 => count(x,n) | x->y' * count(y',n - 1) => count(x,n) }; fields: next;";

std::string failure(const std::string& head, const std::string& postcondition, const std::string& state) {
  const Task task =
      syntax::parse_task(head + " precondition: emp; postcondition: " + postcondition + "; skip");
  return postcondition_failure(task, test::state_of(task.program, state)).value_or("nothing");
}

TEST_CASE("The diagnosis names the cell, and the fact or atom that fails", "[diagnosis]") {
  struct Row {
    std::string head, postcondition, state, expected;
  };
  const std::string list = "fields: next;";
  const std::string bad_key = "x=a1 a1:a2,nil,4 a2:nil,a3,2 a3:nil,nil,5";
  const Row row = GENERATE_COPY(values<Row>({
      {kTrees, "bst(x,0,9)", bad_key, "a3.key = 5, but bst needs it below 4 (a1.key)"},
      {kTrees, "bst(x,0,9) * true", bad_key, "a3.key = 5, but bst needs it below 4 (a1.key)"},
      {kTrees, "bst(x,n,9)", "x=a1 n=3 a1:nil,nil,3", "a1.key = 3, but bst needs it above 3 (n)"},
      {kTrees, "bst(x,0,9)", "x=a1 a1:nil,a2,4",
       "a1.right = a2, which is not allocated, but bst needs a cell there"},
      {list, "ls(x,nil)", "x=a1 a1:a2 a2:a1",
       "a2.next = a1, but ls needs a separate cell there, and a1 is already counted: it is shared, or on a "
       "cycle"},
      {list, "ls(x,nil)", "x=a1 a1:nil,nil", "a1 has 2 slots, but ls needs 1"},
      {list, "x->nil", "", "x = nil, but the postcondition needs a cell there"},
      {list, "x->y", "x=a1 a1:a1", "a1.next = a1, but the postcondition needs it to be nil (y)"},
      {list, "x != y", "", "x = nil and y = nil, but the postcondition needs them to differ"},
      {list, "x = nil \\/ x->nil", "x=a1 a1:a1",
       "a1.next = a1, but the nearest case of the postcondition needs it to be nil"},
      {"fields: next, prev;", "DLL(x,nil,y,nil)", "x=a1 y=a2 a1:a2,nil a2:nil,nil",
       "a2.prev = nil, but DLL needs it to be a1 (x)"},
      {kLengths, "count(x,n)", "x=a1 n=2 a1:nil", "count(nil, 1) at a1.next needs n = 0, but n = 1"},
      {"", "s = (2 * n)", "s=3 n=2", "s = 3, but the postcondition needs it to be 4 (2 * n)"},
      {"", "a + b <= c + 1", "a=1 b=2", "the postcondition needs a + b <= c + 1, but a = 1, b = 2, c = 0"},
      {"even { emp => even(0) | even(n - 2) => even(n) }", "even(n)", "n=7",
       "no unfolding of even(7) was found to hold"},
      {"", "k' > n * k' < n", "", "nothing"},
  }));
  CAPTURE(row.postcondition, row.state);
  CHECK(failure(row.head, row.postcondition, row.state) == row.expected);
}

TEST_CASE("One wrong key is found anywhere in a search tree", "[diagnosis]") {
  constexpr int kCells = 31;
  const int wrong = GENERATE(range(2, kCells + 1));
  // The cell at a<i> holds i, and has the place in a full tree that its lowest bit gives.
  std::string state = "x=a16";
  for (int key = 1; key <= kCells; ++key) {
    const int half = (key & -key) / 2;
    const auto link = [&](int to) { return half == 0 ? "nil" : "a" + std::to_string(to); };
    state += " a" + std::to_string(key) + ":" + link(key - half) + "," + link(key + half) + "," +
             std::to_string(key == wrong ? 99 : key);
  }
  CHECK(failure(kTrees, "bst(x,0,50)", state)
            .starts_with("a" + std::to_string(wrong) + ".key = 99, but bst needs it below"));
}

}  // namespace
}  // namespace wp::diagnosis
