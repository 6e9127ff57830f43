#include "render/loops.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "program/liveness.hpp"
#include "render/head_state.hpp"
#include "render/outline.hpp"
#include "render/ranking.hpp"
#include "render/words.hpp"

namespace wp::render {
namespace {

namespace rule = kernel::rule;

// The point of a node that is about the program.
std::optional<PointId> point_of(const kernel::Node& node) {
  const auto* point = std::get_if<PointId>(&node.goal);
  return point == nullptr ? std::nullopt : std::optional(*point);
}

bool splits_into_cases(const kernel::Rule& applied) {
  return std::holds_alternative<rule::Unfold>(applied) ||
         std::holds_alternative<rule::SplitPointers>(applied) ||
         std::holds_alternative<rule::SplitIntegers>(applied);
}

// For each loop head, the nodes from which the proof runs the loop. Every other heap there entails one of
// them. A heap that was only split into cases stands for its cases.
std::map<PointId, std::set<NodeId>> starting_nodes(const Program& program, const kernel::Proof& proof) {
  std::map<PointId, std::set<NodeId>> starts;
  for (const Loop& loop : program.loops) starts[loop.head];
  const std::vector<NodeId> above = parents(proof);
  for (std::size_t position = 0; position < proof.nodes.size(); ++position) {
    auto node = id_at<NodeId>(position);
    const std::optional<PointId> point = point_of(proof.at(node));
    if (!point || !starts.contains(*point) || !std::holds_alternative<rule::Execute>(proof.at(node).rule))
      continue;
    while (above[index(node)] != node && splits_into_cases(proof.at(above[index(node)]).rule)) {
      node = above[index(node)];
    }
    starts[*point].insert(node);
  }
  return starts;
}

class Explainer {
 public:
  Explainer(const Task& task, const kernel::Theorem& theorem, Budget& budget)
      : task_(task),
        theorem_(theorem),
        proof_(theorem.proof()),
        namer_(task.program),
        liveness_(task, budget) {}

  Explanation explain() const {
    Explanation explanation;
    std::vector<PredId> used;
    const auto starts = starting_nodes(task_.program, proof_);
    const Rankings rankings(theorem_);
    for (const Loop& loop : task_.program.loops) {
      LoopAccount& account = explanation.loops.emplace_back(LoopAccount{loop.span, {}, {}});
      for (const NodeId node : starts.at(loop.head)) {
        add_once(account.invariant, state_at(node).text());
        collect_predicates(proof_.at(node).heap, used);
      }
      if (theorem_.property() != Property::termination) continue;
      account.termination =
          account.invariant.empty() ? "it is never reached" : why_it_ends(rankings.of(loop));
    }
    explanation.definitions = derived_definitions(task_, proof_.definitions, std::move(used));
    return explanation;
  }

 private:
  HeadState state_at(NodeId node) const {
    const kernel::Node& at = proof_.at(node);
    return {at.heap, liveness_.at(std::get<PointId>(at.goal)), task_.program, proof_.definitions, namer_};
  }

  Words falls(const std::vector<Rank::Place>& places) const {
    Words phrases;
    for (const auto& [companion, measure] : places) {
      std::string phrase = state_at(companion).fall_of(proof_.at(companion).measures[measure]);
      if (!phrase.empty()) add_once(phrases, std::move(phrase));
    }
    return phrases;
  }

  std::string rank_text(const Rank& rank) const {
    const Words phrases = falls(rank.places);
    if (phrases.empty()) return "the loop moves on to a later phase";
    if (!rank.uniform) return "over any long enough stretch of rounds, " + listed(phrases, "or");
    return phrases.size() == 1 ? phrases.front() : listed(phrases, "or") + ", depending on the case";
  }

  std::string why_it_ends(const std::vector<Ranking>& rankings) const {
    Words reasons;
    for (const Ranking& ranking : rankings) {
      Words ranks;
      for (const Rank& rank : ranking) add_once(ranks, rank_text(rank));
      add_once(reasons, join(ranks, ", or else stays while "));
    }
    if (reasons.empty()) return "it runs only a bounded number of times, and the proof follows each round";
    return join(reasons, "; in other cases, ");
  }

  const Task& task_;
  const kernel::Theorem& theorem_;
  const kernel::Proof& proof_;
  Namer namer_;
  Liveness liveness_;
};

}  // namespace

Explanation explanation_of(const Task& task, const kernel::Theorem& theorem) {
  Budget unlimited;
  return Explainer(task, theorem, unlimited).explain();
}

}  // namespace wp::render
