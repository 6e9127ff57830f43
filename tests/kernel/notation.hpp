// kernel/notation.hpp: proofs written as text, one node a line, so that a test shows the inference itself.
//
//   HEAP [|- GOAL] [by RULE] [let k1 = n + 1, ..] [to PREMISES] [measure height 0, cells 0 1 + 2, value n]
//
// A goal is a program point or a formula; it defaults to that of node 0. A rule defaults to Open, and is its
// name in certificates with these arguments:
//
//   unfold 0      split x=y      subst with u0:=x      identity 0 with e0:=x
//   cut 3 on 0 1 with p0:=x      fold ls 1 on 0 1 with p0:=x then lemma 3 on 2
//   local 1 on 0 2 with p0:=x      call 1 on 0 with p0:=x
//
// A line `until 3: x->nil; 5: emp` is no node. It adds a postcondition with these outlets, counted from 1,
// and the goal `2 1` is point 2 under the first.
//
// x, y, z and t are pointers of the program, and n, m and i its integers. Any other variable is a letter and
// its index: u and k are logical, p and q parameters, e and j bound; the second of each pair is an integer.
#pragma once

#include <string>
#include <vector>

#include "kernel/certify.hpp"

namespace wp::test {

struct Attempt {
  Task task;
  kernel::Proof proof;
};

// `program` is commands, after a postcondition if there is one. The precondition is the heap of node 0,
// unless the program states another. Procedures may come first, and end with " // ".
Attempt attempt(const std::string& program, const std::vector<std::string>& nodes);

// "accepted", or the reason as kernel::Reason spells it.
std::string verdict(const Attempt& attempt, Property property);
// The same for the inference at node 0 alone. Its premises default to all the nodes that have no rule.
std::string verdict_on_step(const std::string& program, const std::vector<std::string>& nodes);
std::string verdict_on_step(Attempt step);

}  // namespace wp::test
