#include "render/proof/fusion.hpp"

#include "render/proof/proof_view.hpp"

namespace wp::render {
namespace {

// The commands whose one premise is a Simplify that no other node refers to.
std::vector<NodeId> simplified_commands(const kernel::Proof& proof) {
  std::vector<bool> is_companion(proof.nodes.size());
  for (const kernel::Node& node : proof.nodes) {
    if (const std::optional<NodeId> target = link_target(node)) is_companion[index(*target)] = true;
    for (const NodeId lemma : lemmas_used(node)) is_companion[index(lemma)] = true;
  }
  std::vector<NodeId> commands;
  for (std::size_t position = 0; position < proof.nodes.size(); ++position) {
    const kernel::Node& node = proof.nodes[position];
    if (std::holds_alternative<kernel::rule::Execute>(node.rule) && node.premises.size() == 1 &&
        std::holds_alternative<kernel::rule::Simplify>(proof.at(node.premises.front()).rule) &&
        !is_companion[index(node.premises.front())]) {
      commands.push_back(id_at<NodeId>(position));
    }
  }
  return commands;
}

}  // namespace

std::optional<kernel::Proof> fused(const kernel::Proof& proof) {
  const std::vector<NodeId> commands = simplified_commands(proof);
  if (commands.empty()) return std::nullopt;
  kernel::Proof result = proof;
  for (const NodeId command : commands) {
    kernel::Node& simplify = result.nodes[index(proof.at(command).premises.front())];
    result.nodes[index(command)].premises = std::exchange(simplify.premises, {});
    simplify.rule = kernel::rule::Open{};
  }
  return result;
}

std::size_t nodes_shown(const kernel::Proof& proof) {
  return proof.nodes.size() - simplified_commands(proof).size();
}

}  // namespace wp::render
