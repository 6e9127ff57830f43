#include <algorithm>
#include <catch2/catch.hpp>

#include "search/attempts.hpp"
#include "search/workspace.hpp"

namespace wp::search {
namespace {

// The lists count in different ways on purpose: down to zero, up to a parameter, and from a last cell.
bool follows_with_data(const std::string& premise, const std::string& conclusion) {
  const std::string definitions =
      "down { x=y => down(x,y,0) | x->z',_ * down(z',y,n - 1) => down(x,y,n) };"
      "up { x=y * i=n => up(x,y,i,n) | x->z',_ * up(z',y,i + 1,n) => up(x,y,i,n) };"
      "full { x->y,_ => full(x,y,1) | m' >= 1 * x->z',_ * full(z',y,m') => full(x,y,m' + 1) };"
      "back { x=y => back(x,y,0) | back(x,z',n - 1) * z'->y,_ => back(x,y,n) };"
      "even { x=nil => even(x,0) | x->y',_ * y'->z',_ * even(z',n - 2) => even(x,n) };"
      "run { x->y,a * a=b => run(x,y,a,b) | a <= c' * x->z',a * run(z',y,c',b) => run(x,y,a,b) };";
  return Attempts(definitions + "fields: next, key; precondition: " + premise +
                  "; postcondition: " + conclusion + "; skip")
      .theorem.has_value();
}

TEST_CASE("Lengths and bounds carry over to other predicates, and to pieces", "[entail]") {
  const auto [premise, conclusion] = GENERATE(table<std::string, std::string>({
      {"down(x,y,n) * n >= 50", "up(x,y,7,n + 7)"},
      {"full(x,y,500)", "back(x,y,500)"},
      {"full(x,y,30) * up(y,z,5,25)", "down(x,z,50)"},
      {"down(x,y,900)", "down(x,m',300) * down(m',y,600)"},
      {"up(x,y,0,n) * 0 <= k * k < n", "down(x,p',k) * p'->q',_ * down(q',y,n - k - 1)"},
      {"full(x,y,n) * n >= 40", "full(x,p',a') * full(p',y,b') * 10 <= b' * b' <= 12"},
      {"down(x,y,100)", "down(x,p',97) * p'->q',_ * q'->r',_ * r'->y,_"},
      {"run(x,y,1,5) * run(y,z,6,9) * run(z,w,9,20)", "run(x,w,1,20)"},
      {"run(x,y,a,b) * a < b", "run(x,p',a,c') * p'->y,b * c' <= b"},
      {"even(x,1001)", "false"},
  }));
  INFO(premise << " |- " << conclusion);
  CHECK(follows_with_data(premise, conclusion));
}

TEST_CASE("A count or a bound that is off is not proved", "[entail]") {
  const auto [premise, conclusion] = GENERATE(table<std::string, std::string>({
      {"down(x,y,n)", "full(x,y,n)"},
      {"down(x,y,900)", "down(x,m',300) * down(m',y,601)"},
      {"down(x,y,n) * k <= n", "down(x,m',k) * down(m',y,n - k)"},
      {"full(x,y,n) * 1 <= k * k <= n", "full(x,m',k) * full(m',y,n - k)"},
      {"run(x,y,1,5) * run(y,z,4,9)", "run(x,z,1,9)"},
      {"run(x,y,a,b)", "run(x,p',a,c') * p'->y,b"},
      {"even(x,1000)", "false"},
  }));
  INFO(premise << " |- " << conclusion);
  CHECK_FALSE(follows_with_data(premise, conclusion));
}

TEST_CASE("Either bound of a search tree may move along the spine that never sets it", "[entail]") {
  const Task task = syntax::parse_task(
      "bst { x=nil => bst(x,lo,hi)"
      "    | lo < k' * k' < hi * x->l',r',k' * bst(l',lo,k') * bst(r',k',hi) => bst(x,lo,hi) };"
      "fields: left, right, key; precondition: bst(t,lo,hi); skip",
      Property::termination);
  Budget budget;
  smt::Solver solver(budget);
  const Log log;
  Workspace workspace{task, solver, budget, log};
  const PredId tree = task.specification.precondition[0].atoms[0].predicate();
  const PredId segment = workspace.theory.segments().from(tree, shape::Fit::loose).at(0)->predicate;
  const Atom pivot = workspace.theory.vocabulary().generic_atom(segment);
  const auto moves_bound = [&](entail::Clause& lemma) {
    return !lemma.has_relations && workspace.lemmas.establish(lemma);
  };
  CHECK(std::ranges::count_if(workspace.lemmas.related(pivot, tree), moves_bound) == 2);
}

}  // namespace
}  // namespace wp::search
