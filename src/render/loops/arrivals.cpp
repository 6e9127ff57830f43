#include "render/loops/arrivals.hpp"

#include <algorithm>
#include <ranges>
#include <set>

#include "render/proof/proof_view.hpp"

namespace wp::render {
namespace {

namespace rule = kernel::rule;

bool splits_into_cases(const kernel::Rule& applied) {
  return std::holds_alternative<rule::Unfold>(applied) ||
         std::holds_alternative<rule::SplitPointers>(applied) ||
         std::holds_alternative<rule::SplitIntegers>(applied);
}

// The nodes all of whose cases the proof shows to be contradictory.
std::vector<bool> absurd_nodes(const kernel::Proof& proof, const std::vector<NodeId>& above) {
  std::vector<NodeId> order;
  for (std::size_t node = 0; node < above.size(); ++node) {
    if (index(above[node]) == node) order.push_back(above[node]);
  }
  for (std::size_t next = 0; next < order.size(); ++next)
    std::ranges::copy(children(proof.at(order[next])), std::back_inserter(order));
  std::vector<bool> absurd(proof.nodes.size());
  for (const NodeId id : std::views::reverse(order)) {
    const kernel::Node& node = proof.at(id);
    const bool runs = std::holds_alternative<rule::Execute>(node.rule) || framing_rule(node) != nullptr;
    absurd[index(id)] =
        std::holds_alternative<rule::ExFalso>(node.rule) ||
        (!runs && !children(node).empty() &&
         std::ranges::all_of(children(node), [&](NodeId child) { return absurd[index(child)]; }));
  }
  return absurd;
}

template <typename Item>
const std::vector<Item>& listed_at(const std::map<PointId, std::vector<Item>>& table, PointId point) {
  static const std::vector<Item> kNone;
  const auto entry = table.find(point);
  return entry == table.end() ? kNone : entry->second;
}

}  // namespace

// A heap that was only split into cases stands for its cases, unless a back-link leads to the case: a case
// may be weakened, and then it covers heaps that the whole does not.
Arrivals::Arrivals(const kernel::Proof& proof) : proof_(&proof) {
  const std::vector<NodeId> above = parents(proof);
  const std::vector<bool> absurd = absurd_nodes(proof, above);
  std::set<NodeId> companions;
  for (const kernel::Node& node : proof.nodes) {
    if (const std::optional<NodeId> target = link_target(node)) companions.insert(*target);
  }
  std::set<NodeId> starts;
  for (std::size_t position = 0; position < proof.nodes.size(); ++position) {
    auto id = id_at<NodeId>(position);
    const kernel::Node& node = proof.at(id);
    const std::optional<PointId> point = kernel::point_of(node.goal);
    if (point && std::holds_alternative<rule::Local>(node.rule)) {
      frames_[*point].push_back(id);
      add_steps(id, absurd);
    }
    const bool runs =
        std::holds_alternative<rule::Execute>(node.rule) || std::holds_alternative<rule::Call>(node.rule);
    if (!point || !runs || region_outlet(proof, id) != nullptr) continue;
    add_steps(id, absurd);
    while (!companions.contains(id) && above[index(id)] != id &&
           splits_into_cases(proof.at(above[index(id)]).rule))
      id = above[index(id)];
    if (starts.insert(id).second) starts_[*point].push_back(id);
  }
}

void Arrivals::add_steps(NodeId node, const std::vector<bool>& absurd) {
  const kernel::Node& step = proof_->at(node);
  for (NodeId premise : std::span(step.premises).subspan(framing_rule(step) != nullptr ? 1 : 0)) {
    if (std::holds_alternative<rule::Simplify>(proof_->at(premise).rule))
      premise = proof_->at(premise).premises.front();
    const std::optional<PointId> target = kernel::point_of(proof_->at(premise).goal);
    if (target && !absurd[index(premise)])
      steps_[*target].push_back({std::get<kernel::ProgramGoal>(step.goal).point, node, premise});
  }
}

// Drops the nodes that lie within the region of one of the rules.
void Arrivals::drop_inner(std::vector<NodeId>& nodes, const std::vector<NodeId>& rules) const {
  std::set<kernel::PostconditionId> regions;
  for (const NodeId id : rules) {
    if (const auto* local = std::get_if<rule::Local>(&proof_->at(id).rule))
      regions.insert(local->postcondition);
  }
  std::erase_if(nodes, [&](NodeId id) {
    return regions.contains(std::get<kernel::ProgramGoal>(proof_->at(id).goal).postcondition);
  });
}

std::vector<NodeId> Arrivals::starting(PointId point) const { return listed_at(starts_, point); }

std::vector<NodeId> Arrivals::framing(PointId point) const { return listed_at(frames_, point); }

std::vector<NodeId> Arrivals::before(PointId point) const {
  std::vector<NodeId> nodes = starting(point);
  std::ranges::copy(framing(point), std::back_inserter(nodes));
  drop_inner(nodes, framing(point));
  return nodes;
}

std::vector<NodeId> Arrivals::leaving(PointId first, PointId end, PointId target) const {
  std::vector<NodeId> rules;
  std::vector<NodeId> nodes;
  for (const Step& step : listed_at(steps_, target)) {
    if (step.from < first || step.from >= end) continue;
    rules.push_back(step.rule);
    nodes.push_back(step.premise);
  }
  drop_inner(nodes, rules);
  return nodes;
}

}  // namespace wp::render
