// render/loops/arrivals.hpp: the nodes of a proof, by the place in the program that they speak of.
#pragma once

#include <map>
#include <vector>

#include "kernel/proof.hpp"

namespace wp::render {

class Arrivals {
 public:
  explicit Arrivals(const kernel::Proof& proof);  // It must outlive this.

  // The nodes from which the proof runs the command at a point. Every other heap there entails one of them.
  // Within a region they hold its footprint alone.
  std::vector<kernel::NodeId> starting(PointId point) const;
  // The same, but where a region starts at the point, the heaps before its frame is set aside.
  std::vector<kernel::NodeId> before(PointId point) const;
  std::vector<kernel::NodeId> framing(PointId point) const;  // The Local rules there.
  // The heaps with which runs of the points from `first` up to `end` come to `target`.
  std::vector<kernel::NodeId> leaving(PointId first, PointId end, PointId target) const;

 private:
  struct Step {
    PointId from;
    kernel::NodeId rule, premise;
  };
  void add_steps(kernel::NodeId node, const std::vector<bool>& absurd);
  void drop_inner(std::vector<kernel::NodeId>& nodes, const std::vector<kernel::NodeId>& rules) const;

  const kernel::Proof* proof_;
  std::map<PointId, std::vector<kernel::NodeId>> starts_, frames_;
  std::map<PointId, std::vector<Step>> steps_;  // By target.
};

}  // namespace wp::render
