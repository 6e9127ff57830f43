#include "render/loops/loops.hpp"

#include <algorithm>

#include "render/loops/proof_states.hpp"
#include "render/loops/ranking.hpp"
#include "render/proof/proof_view.hpp"
#include "render/words.hpp"

namespace wp::render {
namespace {

class LoopExplainer {
 public:
  LoopExplainer(const Task& task, const ProofStates& states, const Loop& loop)
      : task_(task), states_(states), proof_(states.proof()), loop_(loop), setting_(states.setting(&loop)) {}

  std::vector<HeadState> invariant(const Loop& as_proved) const {
    const std::vector<NodeId> starts = states_.arrivals().starting(loop_.head);
    if (starts.empty() || !as_proved.invariant || loop_.invariant) return states_.at(starts, setting_);
    return states_.at(loop_.head, *as_proved.invariant, setting_);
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

  // A measure that the proof keeps inside the body speaks of the variables as they are there.
  Words falls(const std::vector<Rank::Place>& places) const {
    Words phrases;
    for (const auto& [companion, measure] : places) {
      std::string phrase = states_.at(companion, setting_).fall_of(proof_.at(companion).measures[measure]);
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
  const ProofStates& states_;
  const kernel::Proof& proof_;
  const Loop& loop_;
  HeadState::Setting setting_;
};

}  // namespace

Explanation explanation_of(const Task& task, const Explained& explained) {
  const kernel::Theorem& theorem = *explained.invariants;
  const ProofStates states(task, theorem);
  const ProofStates ranked(task, *explained.measures);
  const Rankings rankings(*explained.measures);
  Explanation explanation;
  std::vector<PredId> used;
  for (const Loop& loop : task.program.loops) {
    const LoopExplainer explainer(task, states, loop);
    const Loop& as_proved = theorem.claim().program.loops[explanation.loops.size()];
    LoopAccount& account = explanation.loops.emplace_back(LoopAccount{loop.span, {}, {}, {}});
    for (const HeadState& state : explainer.invariant(as_proved)) {
      account.formula.push_back(state.heap());
      account.invariant.push_back(state.tokens());
      account.pictures.push_back(state.picture());
      collect_predicates(state.heap(), used);
    }
    if (explained.measures->property() != Property::termination) continue;
    account.termination = account.invariant.empty()
                              ? "it is never reached"
                              : LoopExplainer(task, ranked, loop).why_it_ends(rankings.of(loop));
  }
  explanation.definitions = derived_definitions(task, states.proof().definitions, std::move(used));
  return explanation;
}

}  // namespace wp::render
