// search/families.hpp: the parts of a program that have nothing to do with one another.
//
// Blocks are of one family if a value flows from one to the other, or the specification ties their variables.
// A failure is blamed only on its own family, and cells fold only into that family's predicates.
#pragma once

#include "program/flow_graph.hpp"
#include "program/liveness.hpp"
#include "shape/vocabulary.hpp"

namespace wp::search {

struct Family {
  std::vector<PredId> predicates;             // Those that its formulas reach, ascending.
  std::vector<PredId> aims;                   // Those that its part of the postcondition reaches.
  std::vector<std::uint32_t> rewired_fields;  // It reads them, and stores pointers in them.
  bool allocates = false;
  bool is_whole = false;
};

class Families {
 public:
  Families(const Task& task, const FlowGraph& graph, const Liveness& liveness,
           const shape::Vocabulary& vocabulary);

  const Family& of(FlowGraph::Range range) const;  // The whole, if the range has several or none.
  bool meets(FlowGraph::Range range, const Family& family) const;
  const Family& whole() const { return families_.front(); }

 private:
  std::vector<Family> families_;
  std::vector<std::uint32_t> by_rank_;
};

}  // namespace wp::search
