#include <catch2/catch.hpp>

#include "shape/counting.hpp"
#include "syntax/module.hpp"

namespace wp::shape {
namespace {

// The vocabulary of a program whose precondition is one predicate atom.
struct Subject {
  Subject(const std::string& rules, const std::string& atom)
      : task(syntax::parse_task(rules + " fields: f; precondition: " + atom + "; skip")) {}

  const Profile& profile() const { return vocabulary.profile(id); }

  Task task;
  PredId id = task.specification.precondition[0].atoms[0].predicate();
  Budget budget;
  Vocabulary vocabulary{task.definitions, budget};
  Segments segments{vocabulary};
};

std::string positions_in(const Positions& positions) {
  std::string text;
  for (std::size_t i = 0; i < 8; ++i) text += positions.has(i) ? std::to_string(i) : "";
  return text;
}

TEST_CASE("A profile says which arguments are allocated, and at which end", "[shape]") {
  const auto [atom, near, far, may_be_empty] = GENERATE(table<std::string, std::string, std::string, bool>({
      {"ls(x,y)", "0", "", true},
      {"List(x,y)", "0", "", false},
      {"RList(x,y)", "", "0", false},
      {"DLL(a,b,c,d)", "0", "2", true},
      {"ptree(x,p)", "0", "", true},
      {"cls(x)", "0", "", false},
  }));
  const Subject subject("", atom);
  INFO(atom);
  CHECK(positions_in(subject.profile().near) == near);
  CHECK(positions_in(subject.profile().far) == far);
  CHECK(subject.profile().may_be_empty == may_be_empty);
}

TEST_CASE("A segment leaves one recursive call open", "[shape]") {
  Subject tree("", "bt(x)");
  const auto segments = tree.segments.from(tree.id, Fit::loose);
  REQUIRE(segments.size() == 1);
  const Predicate& segment = tree.vocabulary.predicate(segments[0]->predicate);
  CHECK(segment.parameters.size() == 2);
  CHECK(segment.rules.size() == 3);  // Empty, the hole on the left, the hole on the right.
}

TEST_CASE("Mutually recursive predicates get a segment for each hole", "[shape]") {
  Subject odd("", "ListO(x,y)");
  CHECK(odd.segments.from(odd.id, Fit::loose).size() == 2);
}

TEST_CASE("A predicate that is a segment already is not defined again", "[shape]") {
  Subject list("", "DLL(a,b,c,d)");
  CHECK(list.segments.from(list.id, Fit::loose).at(0)->predicate == list.id);
  CHECK(list.vocabulary.definitions().size() == list.vocabulary.own_count());
}

TEST_CASE("Only a tight segment names the end that guards it", "[shape]") {
  Subject list("", "ls(x,y)");
  const auto arity = [&](Fit fit) {
    return list.vocabulary.predicate(list.segments.from(list.id, fit).at(0)->predicate).parameters.size();
  };
  CHECK(arity(Fit::loose) == 2);
  CHECK(arity(Fit::tight) == 3);
}

TEST_CASE("A derived predicate never takes a name of the user's", "[shape]") {
  Subject list("cell_list { x=nil => cell_list(x) | x->y' * cell_list(y') => cell_list(x) };",
               "cell_list(x)");
  const PredId derived = list.vocabulary.next_id();
  list.vocabulary.define({{.name = "cell_list", .rules = {Heap{}}}});
  CHECK(list.vocabulary.predicate(derived).name == "cell_list2");
}

TEST_CASE("A counted twin has the same rules and one more argument", "[shape]") {
  Subject tree("", "bt(x)");
  Twins twins;
  const Predicate& twin = tree.vocabulary.predicate(counted_twin(PredId{0}, twins, tree.vocabulary));
  REQUIRE(twin.parameters.size() == 2);
  CHECK(twin.parameters[1].sort == Sort::integer);
  CHECK(twin.rules.size() == 2);
}

}  // namespace
}  // namespace wp::shape
