// One table per rule. Every side condition has a row that fails for that reason.
#include <catch2/catch.hpp>

#include "kernel/notation.hpp"

namespace wp::test {
namespace {

struct Step {
  const char* why;
  const char* expected;
  const char* program;
  std::initializer_list<const char*> nodes;  // The goal, then its premises and lemmas.
};

void check_steps(std::initializer_list<Step> rows) {
  for (const Step& row : rows) {
    CAPTURE(row.why, row.program, *row.nodes.begin());
    CHECK(verdict_on_step(row.program, {row.nodes.begin(), row.nodes.end()}) == row.expected);
  }
}

// clang-format off
TEST_CASE("Empty, Stop and Post end a run", "[kernel]") {
  check_steps({
    {"a leak is no fault", "accepted", "skip", {"x->y |- 1 by execute"}},
    {"stop", "accepted", "postcondition: emp; stop", {"x->y by execute"}},
    {"the postcondition", "accepted", "postcondition: x->y; skip", {"x->y |- 1 by execute", "x->y |- post"}},
    {"it is skipped", "wrong_premise_count", "postcondition: emp; skip", {"x->y |- 1 by execute"}},
    {"another formula", "wrong_goal", "postcondition: emp; skip", {"x->y |- 1 by execute", "x->y |- x->y"}},
    {"a program instead", "wrong_goal", "postcondition: emp; skip", {"x->y |- 1 by execute", "x->y |- 1"}},
    {"a cell is lost", "leftover_atom", "postcondition: emp; skip", {"x->y |- 1 by execute", "emp |- post"}},
    {"return checks it", "wrong_premise_count", "postcondition: emp; return", {"x->y by execute"}},
    {"not yet at the end", "wrong_premise_count", "skip", {"emp by execute"}},
    {"an entailment", "wrong_rule", "skip", {"emp |- emp by execute"}},
    {"no rule", "open_goal", "skip", {"emp |- 1"}},
  });
}

TEST_CASE("Assignments rename the earlier value", "[kernel]") {
  check_steps({
    {"pointer", "accepted", "x := y", {"x->z by execute", "x=y * u0->z |- 1"}},
    {"the old cell stays at x", "missing_atom", "x := y", {"x->z by execute", "x->z |- 1"}},
    {"an old fact stays", "unproved_fact", "x := y", {"x!=nil by execute", "x!=nil |- 1"}},
    {"to itself", "accepted", "x := x", {"x->z by execute", "x->z |- 1"}},
    {"to itself, learning more", "unproved_fact", "x := x", {"x->u0 by execute", "x=u0 * x->u0 |- 1"}},
    {"the name is in use", "missing_atom", "x := y", {"x->u0 by execute", "u0->u0 |- 1"}},
    {"integer", "accepted", "n := n + 1", {"n>=0 by execute", "n>0 |- 1"}},
    {"n = n + 1 is not assumed", "unproved_arithmetic", "n := n + 1", {"emp by execute", "n>n |- 1"}},
    {"Euclidean", "accepted", "n := m", {"m = -7 by execute", "n / 2 = -4 * n % -2 = 1 |- 1"}},
    {"any pointer", "accepted", "x := *", {"x->y by execute", "u0->y |- 1"}},
    {"any pointer is not the old", "unproved_fact", "x := *", {"x=y by execute", "x=y |- 1"}},
    {"any integer is not the old", "unproved_arithmetic", "n := *", {"n>0 by execute", "n>0 |- 1"}},
    {"the command is skipped", "wrong_goal", "x := y; free(x)", {"emp by execute", "x=y |- 2"}},
  });
}

TEST_CASE("Load and Store need the cell and the slot", "[kernel]") {
  check_steps({
    {"load", "accepted", "y := x.next", {"x->z by execute", "y=z * x->z |- 1"}},
    {"through an alias", "accepted", "y := t.next", {"t=x * x->z by execute", "t->y |- 1"}},
    {"over its base", "accepted", "x := x.next", {"x->y by execute", "u0->x |- 1"}},
    {"the base is captured", "missing_atom", "x := x.next", {"x->y by execute", "x->x |- 1"}},
    {"the target is captured", "accepted", "y := x.next", {"x->y by execute", "y=u0 * x->y |- 1"}},
    {"an integer", "accepted", "n := x.key", {"m>3 * x->y,m by execute", "n>3 * x->y,n |- 1"}},
    {"an unproved alias", "no_such_cell", "y := t.next", {"x->z by execute", "x->z |- 1"}},
    {"a folded list", "no_such_cell", "y := x.next", {"x!=nil * ls(x,nil) by execute", "ls(x,nil) |- 1"}},
    {"further cells", "no_such_cell", "y := x.next", {"true by execute", "true |- 1"}},
    {"a short cell", "missing_slot", "n := x.key", {"x->z by execute", "x->z |- 1"}},
    {"store", "accepted", "x.next := y", {"x->z * y->z by execute", "x->y * y->z |- 1"}},
    {"the store is lost", "missing_atom", "x.next := y", {"x->z by execute", "x->z |- 1"}},
    {"the second slot", "accepted", "x.key := n", {"x->z,m by execute", "x->z,n |- 1"}},
    {"the old integer", "unproved_arithmetic", "x.key := n", {"x->z,m by execute", "x->z,m |- 1"}},
    {"no cell to store in", "no_such_cell", "x.next := y", {"y->z by execute", "y->z |- 1"}},
    {"no slot to store in", "missing_slot", "x.key := n", {"x->z by execute", "x->z |- 1"}},
  });
}

TEST_CASE("New adds one cell, and Free removes one", "[kernel]") {
  check_steps({
    {"new", "accepted", "x := new()", {"y->x by execute", "x!=y * x!=nil * y->u0 * x->u1,k2 |- 1"}},
    {"a slot is not nil", "missing_atom", "x := new()", {"emp by execute", "x->nil,k2 |- 1"}},
    {"a slot is not an old value", "missing_atom", "x := new()", {"y->u1 by execute", "y->u1 * x->u1,k4 |- 1"}},
    {"a pointer may dangle there", "unproved_fact", "x := new()", {"y!=nil by execute", "x!=y * x->u1,k2 |- 1"}},
    {"so may its own", "unproved_fact", "x := new()", {"x=y by execute", "x!=y * x->u1,k2 |- 1"}},
    {"free", "accepted", "free(x)", {"x->z * ls(y,nil) by execute", "ls(y,nil) |- 1"}},
    {"it was apart", "accepted", "free(x)", {"x->z * y->z by execute", "x!=nil * x!=y * y->z |- 1"}},
    {"but not from any pointer", "unproved_fact", "free(x)", {"x->z by execute", "x!=z |- 1"}},
    {"the cell stays", "missing_atom", "free(x)", {"x->z by execute", "x->z |- 1"}},
    {"another cell goes", "missing_atom", "free(x)", {"x->z * y->z by execute", "x->z |- 1"}},
    {"an unproved alias", "no_such_cell", "free(x)", {"y->z by execute", "emp |- 1"}},
  });
}

TEST_CASE("A branch has both outcomes", "[kernel]") {
  const char* const equal = "if x=y then skip fi";
  check_steps({
    {"equal", "accepted", equal, {"emp by execute", "x=y |- 1", "x!=y |- 2"}},
    {"unequal", "accepted", "while x!=y do skip od", {"emp by execute", "x!=y |- 1", "x=y |- 2"}},
    {"integers", "accepted", "if n<m then skip fi", {"emp by execute", "n+1<=m |- 1", "m<=n |- 2"}},
    {"choice", "accepted", "if * then skip fi", {"emp by execute", "emp |- 1", "emp |- 2"}},
    {"off by one", "unproved_arithmetic", "if n<m then skip fi", {"emp by execute", "n<m |- 1", "m<n |- 2"}},
    {"swapped facts", "unproved_fact", equal, {"emp by execute", "x!=y |- 1", "x=y |- 2"}},
    {"swapped points", "wrong_goal", equal, {"emp by execute", "x=y |- 2", "x!=y |- 1"}},
    {"one is dropped", "wrong_premise_count", equal, {"x=y by execute", "x=y |- 1"}},
    {"a failed assertion", "reachable_fault", "assert(x=y)", {"x!=y |- 1 by execute"}},
    {"a zero divisor", "reachable_fault", "n := n / m", {"m=0 |- 1 by execute"}},
  });
}

TEST_CASE("Ex Falso needs a contradiction", "[kernel]") {
  for (const std::string heap : {"x!=x", "x=y * y=z * z!=x", "nil->x", "x=nil * x->y", "x->z * y->t * x=y",
                                 "outside(x) * x->y", "n>0 * n<1", "(2 * n) = 1"}) {
    CAPTURE(heap);
    CHECK(verdict_on_step("skip", {heap + " |- emp by ex-falso"}) == "accepted");
  }
  for (const std::string heap : {"emp", "x!=y * y!=z * x=z", "x->z * y->z", "ls(x,y) * ls(x,y)", "n>=0 * n<1",
                                 "outside(y) * x->y", "x=nil * y=nil", "true"}) {
    CAPTURE(heap);
    CHECK(verdict_on_step("skip", {heap + " |- emp by ex-falso"}) == "not_contradictory");
  }
}

TEST_CASE("Unfolding and splitting cover every case", "[kernel]") {
  check_steps({
    {"unfold", "accepted", "skip", {"ls(x,y) by unfold 0", "x=y", "x!=y * x->u0 * ls(u0,y)"}},
    {"fresh", "accepted", "skip", {"ls(x,u0) by unfold 0", "x=u0", "x->u1 * ls(u1,u0)"}},
    {"captured", "missing_atom", "skip", {"ls(x,u0) by unfold 0", "x=u0", "x->u0 * ls(u0,u0)"}},
    {"captured elsewhere", "missing_atom", "skip", {"y->u0 * pair(x) by unfold 1", "y->u0 * x->u0 * u0->nil"}},
    {"a case is dropped", "wrong_premise_count", "skip", {"ls(x,y) by unfold 0", "x=y"}},
    {"a cell is dropped", "leftover_atom", "skip", {"pair(x) by unfold 0", "x->u0"}},
    {"`true` is dropped", "leftover_atom", "postcondition: emp; skip", {"some(x) by unfold 0", "emp"}},
    {"a cell", "wrong_rule", "skip", {"x->y by unfold 0"}},
    {"no such atom", "missing_atom", "skip", {"ls(x,y) by unfold 1"}},
    {"pointers", "accepted", "skip", {"emp by split x=y", "x=y", "x!=y"}},
    {"the same case twice", "unproved_fact", "skip", {"emp by split x=y", "x=y", "x=y"}},
    {"integers", "accepted", "skip", {"emp by split n<m", "n<m", "n>=m"}},
    {"a gap", "unproved_arithmetic", "skip", {"emp by split n<m", "n<m", "n>m"}},
    {"one case", "wrong_premise_count", "skip", {"emp by split n<m", "n<m"}},
  });
}

TEST_CASE("L.Or covers the precondition", "[kernel]") {
  const char* const either = "precondition: x=nil \\/ x->y'; skip";
  check_steps({
    {"both", "accepted", either, {"emp by left-or", "x=nil", "x->u0"}},
    {"one", "wrong_premise_count", either, {"emp by left-or", "x=nil"}},
    {"a stronger one", "missing_atom", either, {"emp by left-or", "x=nil", "x->nil"}},
    {"its heap counts for nothing", "unproved_fact", either, {"x=y by left-or", "x=y", "x->u0"}},
    {"so nothing may link to it", "malformed", either, {"x!=x by left-or", "x=nil", "x->u0", "x!=x by backlink to 0"}},
  });
}

TEST_CASE("Simplify only weakens facts", "[kernel]") {
  check_steps({
    {"equalities", "accepted", "skip", {"x=y * y=z * ls(x,t) * t->z by simplify", "z=x * t->x * ls(z,t)"}},
    {"cells are apart", "accepted", "skip", {"x->z * y->z by simplify", "x!=y * y!=nil * x->z * y->z"}},
    {"lists are not", "unproved_fact", "skip", {"ls(x,z) * y->z by simplify", "x!=y * ls(x,z) * y->z"}},
    {"equal integers", "accepted", "skip", {"n=m+0 * len(x,n) by simplify", "len(x,m)"}},
    {"other integers", "unproved_arithmetic", "skip", {"n<=m * len(x,n) by simplify", "len(x,m)"}},
    {"an atom twice", "missing_atom", "skip", {"ls(x,y) by simplify", "ls(x,y) * ls(x,y)"}},
    {"another predicate", "missing_atom", "skip", {"pair(x) by simplify", "loop(x)"}},
    {"a shorter cell", "missing_atom", "skip", {"x->y,n by simplify", "x->y"}},
    {"an atom is dropped", "leftover_atom", "skip", {"ls(x,y) by simplify", "emp"}},
    {"it goes into `true`", "accepted", "postcondition: emp; skip", {"ls(x,y) by simplify", "true"}},
    {"outside stays", "accepted", "skip", {"x=y * outside(x) |- emp by simplify", "outside(y) * outside(nil)"}},
    {"outside is made up", "unproved_fact", "skip", {"true |- emp by simplify", "outside(y) * true"}},
    {"another point", "wrong_goal", "skip", {"emp by simplify", "emp |- 1"}},
    {"another conclusion", "wrong_goal", "skip", {"emp |- x->y by simplify", "emp |- emp"}},
  });
}

TEST_CASE("Frame drops cells only where no postcondition counts them", "[kernel]") {
  check_steps({
    {"no postcondition", "accepted", "skip", {"x->y * ls(y,nil) by frame", "x!=nil * ls(y,nil)"}},
    {"`true` throughout", "accepted", "postcondition: true \\/ x=nil * true; skip", {"x->y by frame", "emp"}},
    {"an exact one", "leftover_atom", "postcondition: emp; skip", {"x->y by frame", "emp"}},
    {"one exact disjunct", "leftover_atom", "postcondition: x=y * true \\/ emp; skip", {"x->y by frame", "emp"}},
    {"`true` on the left", "leftover_atom", "postcondition: emp; skip", {"true by frame", "emp"}},
    {"a partial conclusion", "accepted", "skip", {"x->y * y->z |- y->z * true by frame", "y->z"}},
    {"an exact conclusion", "leftover_atom", "skip", {"x->y * y->z |- y->z by frame", "y->z"}},
    {"it adds nothing", "missing_atom", "skip", {"emp by frame", "x->y"}},
  });
}

TEST_CASE("Subst and Backl leave alone what the right-hand side reads", "[kernel]") {
  for (const std::string rule : {"subst", "backlink"}) {
    const auto step = [&](const char* program, const std::string& goal, const char* images, const char* premise) {
      return verdict_on_step(program, {goal + " by " + rule + images, premise});
    };
    CAPTURE(rule);
    CHECK(step("free(x)", "x->nil", " with u0:=nil", "x->u0") == "accepted");
    CHECK(step("free(x)", "ls(u0,u1)", " with u0:=u1, u1:=u0", "ls(u1,u0)") == "accepted");
    CHECK(step("free(x)", "x->z", " with y:=z, x:=x", "x->y") == "accepted");
    CHECK(step("x := y; free(x)", "y->z", " with x:=z", "y->x") == "accepted");
    CHECK(step("free(x)", "y->nil", " with x:=y", "x->nil") == "live_variable");
    CHECK(step("skip; while * do free(x); x := nil od", "y->nil", " with x:=y", "x->nil") == "live_variable");
    CHECK(step("x := x.next", "y->nil", " with x:=y", "x->nil") == "live_variable");
    CHECK(step("assert(n > 0)", "m>0", " with n:=m", "n>0") == "live_variable");
    CHECK(step("postcondition: x->nil; skip", "y->nil", " with x:=y", "x->nil") == "live_variable");
    CHECK(step("skip", "p1->nil |- p0->nil", " with p0:=p1", "p0->nil") == "live_variable");
    CHECK(step("skip", "p0->nil |- p0->e0", " with p1:=nil", "p0->p1") == "accepted");
    CHECK(step("skip", "x->y * z->t", " with u0:=y", "x->u0 * z->u0") == "missing_atom");
    CHECK(step("skip", "x->y", " with u0:=y", "u0=x * x->u0") == "unproved_fact");
    CHECK(step("skip", "x->y", " with u0:=x, u1:=x", "u0!=u1 * x->y") == "unproved_fact");
    CHECK(step("skip", "x->y", "", "emp") == "leftover_atom");
    CHECK(step("skip", "x->y", "", "x->y |- 1") == "wrong_goal");
    CHECK(step("skip", "x->y", " with u0:=n", "x->y") == "malformed");
    CHECK(step("skip", "x->y", " with nil:=y", "x->nil") == "malformed");
  }
}

TEST_CASE("Fold applies rules and lemmas from right to left", "[kernel]") {
  const char* const append = "outside(p2) * ls(p0,p1) * ls(p1,p2) |- ls(p0,p2) by ex-falso";
  check_steps({
    {"a cell onto a list", "accepted", "skip",
     {"x->y * ls(y,nil) by fold ls 1 on 0 1 with p0:=x, p1:=nil, e0:=y", "x!=nil * ls(x,nil)"}},
    {"from nothing, then on", "accepted", "skip",
     {"x->nil by fold ls 0 with p0:=nil, p1:=nil then ls 1 on 0 1 with p0:=x, p1:=nil, e0:=nil", "ls(x,nil)"}},
    {"it may be a ring", "unproved_fact", "skip",
     {"x->y * ls(y,z) by fold ls 1 on 0 1 with p0:=x, p1:=z, e0:=y", "ls(x,z)"}},
    {"the ends may differ", "unproved_fact", "skip", {"emp by fold ls 0 with p0:=x, p1:=y", "ls(x,y)"}},
    {"an existential has one value", "missing_atom", "skip",
     {"x->y * z->nil by fold pair 0 on 0 1 with p0:=x, e0:=y", "pair(x)"}},
    {"an atom twice", "missing_atom", "skip",
     {"x=nil * x->x by fold pair 0 on 0 0 with p0:=x, e0:=x", "pair(x)"}},
    {"too few atoms", "missing_atom", "skip", {"x->y by fold pair 0 on 0 with p0:=x, e0:=y", "pair(x)"}},
    {"its own result", "missing_atom", "skip", {"emp by fold loop 0 on 0 with p0:=x", "loop(x)"}},
    {"the atoms stay", "missing_atom", "skip",
     {"x->y * y->nil by fold pair 0 on 0 1 with p0:=x, e0:=y", "x->y * pair(x)"}},
    {"no such rule", "malformed", "skip", {"emp by fold ls 2", "emp"}},
    {"a named integer", "accepted", "skip", {"emp by fold len 0 with p0:=nil, q1:=k0 let k0 = n - n", "len(nil,k0)"}},
    {"a wrong integer", "unproved_arithmetic", "skip", {"emp by fold len 0 with p0:=nil, q1:=n", "len(nil,n)"}},
    {"a name in use", "not_fresh", "skip", {"k0>0 by fold len 0 with p0:=nil, q1:=k0 let k0 = 0", "len(nil,k0)"}},
    {"a name in its value", "not_fresh", "skip", {"emp by fold ls 0 with p1:=p0 let k0 = k0 + 1", "ls(p0,p0)"}},
    {"a name used before", "not_fresh", "skip",
     {"emp by fold ls 0 with p1:=p0 let k0 = k1 + 1, k1 = k0", "ls(p0,p0)"}},
    {"a program's name", "not_fresh", "skip", {"emp by fold len 0 with p0:=nil, q1:=n let n = 0", "len(nil,n)"}},
    {"a lemma, up to nil", "accepted", "skip",
     {"ls(x,y) * ls(y,nil) by fold lemma 2 on 0 1 with p0:=x, p1:=y, p2:=nil", "ls(x,nil)", append}},
    {"up to another cell", "accepted", "skip",
     {"ls(x,y) * ls(y,z) * z->t by fold lemma 2 on 0 1 with p0:=x, p1:=y, p2:=z", "z->t * ls(x,z)", append}},
    {"up to anywhere", "unproved_fact", "skip",
     {"ls(x,y) * ls(y,z) by fold lemma 2 on 0 1 with p0:=x, p1:=y, p2:=z", "ls(x,z)", append}},
    {"up to a cell that was folded in", "unproved_fact", "skip",
     {"x!=y * x->y * ls(y,x) by fold ls 0 with p0:=y, p1:=y then ls 1 on 0 2 with p0:=x, p1:=y, e0:=y"
      " then lemma 2 on 3 1 with p0:=x, p1:=y, p2:=x", "ls(x,x)", append}},
    {"a lemma with two cases", "wrong_rule", "skip",
     {"emp by fold lemma 2", "x->y", "emp |- x->y \\/ emp by ex-falso"}},
    {"a lemma with an existential", "wrong_rule", "skip",
     {"x->y by fold lemma 2 on 0 with e0:=nil", "x->nil", "x->y |- x->e0 by ex-falso"}},
    {"a lemma that loses cells", "wrong_rule", "skip",
     {"x->y * y->z by fold lemma 2 on 0 1", "x->y", "x->y * y->z |- x->y * true by ex-falso"}},
  });
}

TEST_CASE("Cut replaces an instance of a lemma's heap by its conclusion", "[kernel]") {
  const char* const cases = "ls(p0,nil) |- p0=nil \\/ p0->e0 * ls(e0,nil) by ex-falso";
  check_steps({
    {"two cases", "accepted", "skip",
     {"y->z * ls(x,nil) by cut 3 on 1 with p0:=x", "x=nil * y->z", "y->z * x->u0 * ls(u0,nil)", cases}},
    {"a case is dropped", "wrong_premise_count", "skip", {"ls(x,nil) by cut 2 on 0 with p0:=x", "x=nil", cases}},
    {"one side only", "unproved_fact", "skip",
     {"ls(x,nil) by cut 3 on 0 with p0:=x", "p0=nil", "p0->u0 * ls(u0,nil)", cases}},
    {"another atom", "missing_atom", "skip",
     {"ls(x,y) by cut 3 on 0 with p0:=x", "x=nil", "x->u0 * ls(u0,nil)", cases}},
    {"fresh for the rest", "missing_atom", "skip",
     {"y->u0 * ls(x,nil) by cut 3 on 1 with p0:=x", "x=nil * y->u0", "y->u0 * x->u0 * ls(u0,nil)", cases}},
    {"fresh for what it consumes", "missing_atom", "skip",
     {"x->u0 by cut 2 on 0 with p0:=u0", "x->u0", "x->p0 |- x->e0 by ex-falso"}},
    {"fresh for the images", "unproved_fact", "skip",
     {"emp by cut 2 with p0:=u0", "u0!=u0", "emp |- p0!=e0 by ex-falso"}},
    {"an existential has no image", "missing_atom", "skip",
     {"x->y by cut 2 on 0 with e0:=nil", "x->nil", "x->y |- x->e0 by ex-falso"}},
    {"the lemma's facts", "unproved_fact", "skip", {"emp by cut 2", "x=y", "x=y |- y=x by ex-falso"}},
    {"the lemma's integers", "unproved_arithmetic", "skip",
     {"n>=0 by cut 2 with q0:=n", "n>0", "q0>0 |- q0>=1 by ex-falso"}},
    {"its `true` is kept", "leftover_atom", "postcondition: emp; skip",
     {"x->y by cut 2 on 0", "emp", "x->y |- true by ex-falso"}},
    {"a program is no lemma", "wrong_rule", "skip", {"emp by cut 2", "emp", "emp |- 1 by execute"}},
  });
}

TEST_CASE("Identity matches one disjunct exactly", "[kernel]") {
  check_steps({
    {"witnesses", "accepted", "skip", {"y->nil * x->y |- emp \\/ x->e0 * e0->nil by identity 1 with e0:=y"}},
    {"an integer witness", "accepted", "skip", {"emp |- j0 > n by identity 0 with j0:=k0 let k0 = n + 1"}},
    {"`true` takes the rest", "accepted", "skip", {"x->y * ls(y,z) * true |- x->y * true by identity 0"}},
    {"a leak", "leftover_atom", "skip", {"x->y * ls(y,z) |- x->y by identity 0"}},
    {"`true` on the left", "leftover_atom", "skip", {"x->y * true |- x->y by identity 0"}},
    {"an exact disjunct", "leftover_atom", "skip", {"x->y |- emp \\/ x=y * true by identity 0"}},
    {"no witness", "missing_atom", "skip", {"x->y |- x->e0 by identity 0"}},
    {"a free variable", "live_variable", "skip", {"x->y |- x->z by identity 0 with z:=y"}},
    {"a parameter", "live_variable", "skip", {"x->y |- x->p0 by identity 0 with p0:=y"}},
    {"a fact", "unproved_fact", "skip", {"x->y |- x!=y * x->y by identity 0"}},
    {"arithmetic", "unproved_arithmetic", "skip", {"n>=0 |- n>0 by identity 0"}},
    {"no such disjunct", "malformed", "skip", {"emp |- emp by identity 1"}},
    {"a program", "wrong_rule", "skip", {"emp by identity 0"}},
  });
}
// clang-format on

}  // namespace
}  // namespace wp::test
