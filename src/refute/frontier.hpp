// refute/frontier.hpp: the paths that wait to be followed, cheapest first, and the newest first among equals.
#pragma once

#include <cstdint>
#include <map>
#include <vector>

#include "divergence/hunt.hpp"

namespace wp::refute {

struct Lead {
  symbolic::Path path;
  std::uint64_t cost = 0;
  divergence::VisitId visit = divergence::kNoVisit;
  std::uint64_t noted_at = UINT64_MAX;  // Its steps when it was last compared with other paths.
  bool split_since_join = true;
  bool split_since_head = false;
  // It met another path's state, but for values that only a check or the postcondition reads.
  bool is_echo = false;
};

class Frontier {
 public:
  bool empty() const { return size_ == 0; }
  std::size_t size() const { return size_; }
  std::uint64_t least_cost() const { return empty() ? UINT64_MAX : by_cost_.begin()->first; }

  void push(Lead lead) {
    ++size_;
    by_cost_[lead.cost].push_back(std::move(lead));
  }

  Lead pop() {
    --size_;
    std::vector<Lead>& cheapest = by_cost_.begin()->second;
    Lead lead = std::move(cheapest.back());
    cheapest.pop_back();
    if (cheapest.empty()) by_cost_.erase(by_cost_.begin());
    return lead;
  }

 private:
  std::map<std::uint64_t, std::vector<Lead>> by_cost_;
  std::size_t size_ = 0;
};

}  // namespace wp::refute
