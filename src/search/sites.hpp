// search/sites.hpp: the sites of one block, each with its precision and a record of what it has forgotten.
#pragma once

#include "search/abstraction.hpp"
#include "search/routine.hpp"

namespace wp::search {

struct Site {
  Site(Workspace& workspace, PointId start, const Precision& given, const Family& family,
       const std::vector<PredId>& derived)
      : first(start), precision(given), abstraction(workspace, start, given, family, derived, forgotten) {}

  PointId first;
  const Precision& precision;
  Details forgotten;
  Abstraction abstraction;
};

class Sites {
 public:
  // The workspace and the precisions must outlive the sites.
  Sites(Workspace& workspace, FlowGraph::Range range, const Precisions& precisions, const Precision& least);

  void learn_from(const Heap& heap);  // Its derived predicates become targets of folds.
  Site& at(PointId point);
  Forgotten forgotten() const;  // With every site.

 private:
  Workspace& workspace_;
  FlowGraph::Range range_;
  const Precisions& precisions_;
  const Precision& least_;
  std::vector<PredId> derived_;  // Derived predicates that the block's heaps have had, and so may fold into.
  std::map<PointId, Site> sites_;
};

}  // namespace wp::search
