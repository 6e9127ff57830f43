#include "render/loops/loops.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "program/liveness.hpp"
#include "render/loops/head_state.hpp"
#include "render/loops/ranking.hpp"
#include "render/proof/proof_view.hpp"
#include "render/words.hpp"

namespace wp::render {
namespace {

namespace rule = kernel::rule;

// The point of a node that is about the program.
std::optional<PointId> point_of(const kernel::Node& node) {
  const std::optional<PointId> point = kernel::point_of(node.goal);
  return !point ? std::nullopt : std::optional(*point);
}

bool splits_into_cases(const kernel::Rule& applied) {
  return std::holds_alternative<rule::Unfold>(applied) ||
         std::holds_alternative<rule::SplitPointers>(applied) ||
         std::holds_alternative<rule::SplitIntegers>(applied);
}

// For each loop head, the nodes from which the proof runs the loop. Every other heap there entails one of
// them. A heap that was only split into cases stands for its cases, unless a back-link leads to the case:
// a case may be weakened, and then it covers heaps that the whole does not.
std::map<PointId, std::set<NodeId>> starting_nodes(const Program& program, const kernel::Proof& proof) {
  std::map<PointId, std::set<NodeId>> starts;
  for (const Loop& loop : program.loops) starts[loop.head];
  const std::vector<NodeId> above = parents(proof);
  std::set<NodeId> companions;
  for (const kernel::Node& node : proof.nodes) {
    if (const std::optional<NodeId> target = link_target(node)) companions.insert(*target);
  }
  for (std::size_t position = 0; position < proof.nodes.size(); ++position) {
    auto node = id_at<NodeId>(position);
    const std::optional<PointId> point = point_of(proof.at(node));
    if (!point || !starts.contains(*point) || !std::holds_alternative<rule::Execute>(proof.at(node).rule))
      continue;
    while (!companions.contains(node) && above[index(node)] != node &&
           splits_into_cases(proof.at(above[index(node)]).rule)) {
      node = above[index(node)];
    }
    starts[*point].insert(node);
  }
  return starts;
}

// The variables by which a reader knows a loop: those that its condition reads, then those that it assigns.
std::vector<Var> cursors_of(const Loop& loop, const Program& program) {
  std::vector<Var> tested;
  std::set<Var> assigned;
  for (std::size_t position = index(loop.head); position < index(loop.end); ++position) {
    const Point& point = program.points[position];
    if (point.span.end <= loop.span.end)
      std::ranges::copy(variables_read(point.command), std::back_inserter(tested));
    if (const std::optional<Var> written = variable_written(point.command)) assigned.insert(*written);
  }
  std::erase_if(tested, [&](Var var) { return !assigned.contains(var); });
  tested.insert(tested.end(), assigned.begin(), assigned.end());
  return tested;
}

class LoopExplainer {
 public:
  LoopExplainer(const Task& task, const kernel::Proof& proof, const Loop& loop, const Namer& namer,
                const Liveness& liveness)
      : task_(task),
        proof_(proof),
        loop_(loop),
        liveness_(liveness),
        setting_{task.program, proof.definitions, namer, cursors_of(loop, task.program)} {}

  // Without the states that are only a case of another.
  std::vector<HeadState> invariant(const std::set<NodeId>& starts) const {
    std::vector<HeadState> states;
    for (const NodeId node : starts) {
      HeadState state = state_at(node);
      if (std::ranges::any_of(states, [&](const HeadState& known) { return state.is_case_of(known); }))
        continue;
      std::erase_if(states, [&](const HeadState& known) { return known.is_case_of(state); });
      states.push_back(std::move(state));
    }
    return states;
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

 private:
  PointId point_at(NodeId node) const { return std::get<kernel::ProgramGoal>(proof_.at(node).goal).point; }
  HeadState state_at(NodeId node) const {
    return {proof_.at(node).heap, liveness_.at(point_at(node)), setting_};
  }

  // A measure that the proof keeps inside the body speaks of the variables as they are there.
  Words falls(const std::vector<Rank::Place>& places) const {
    Words phrases;
    for (const auto& [companion, measure] : places) {
      std::string phrase = state_at(companion).fall_of(proof_.at(companion).measures[measure]);
      if (phrase.empty()) continue;
      if (const PointId point = point_at(companion); point != loop_.head) {
        const std::size_t line = task_.sources->position(task_.program.at(point).span).line;
        phrase += " (as seen at line " + std::to_string(line) + ")";
      }
      add_once(phrases, std::move(phrase));
    }
    return phrases;
  }

  std::string rank_text(const Rank& rank) const {
    const Words phrases = falls(rank.places);
    if (phrases.empty()) return "the loop moves on to a later phase";
    if (!rank.uniform) return "over any long enough stretch of rounds, " + listed(phrases, "or");
    return phrases.size() == 1 ? phrases.front() : listed(phrases, "or") + ", depending on the case";
  }

  const Task& task_;
  const kernel::Proof& proof_;
  const Loop& loop_;
  const Liveness& liveness_;
  HeadState::Setting setting_;
};

}  // namespace

Explanation explanation_of(const Task& task, const kernel::Theorem& theorem) {
  Budget unlimited;
  const Liveness liveness(task, unlimited);
  const Namer namer(task.program);
  const kernel::Proof& proof = theorem.proof();
  const auto starts = starting_nodes(task.program, proof);
  const Rankings rankings(theorem);
  Explanation explanation;
  std::vector<PredId> used;
  for (const Loop& loop : task.program.loops) {
    const LoopExplainer explainer(task, proof, loop, namer, liveness);
    LoopAccount& account = explanation.loops.emplace_back(LoopAccount{loop.span, {}, {}});
    for (const HeadState& state : explainer.invariant(starts.at(loop.head))) {
      account.invariant.push_back(state.text());
      collect_predicates(state.heap(), used);
    }
    if (theorem.property() != Property::termination) continue;
    account.termination =
        account.invariant.empty() ? "it is never reached" : explainer.why_it_ends(rankings.of(loop));
  }
  explanation.definitions = derived_definitions(task, proof.definitions, std::move(used));
  return explanation;
}

}  // namespace wp::render
