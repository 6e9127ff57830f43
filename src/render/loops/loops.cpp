#include "render/loops/loops.hpp"

#include <algorithm>

#include "render/loops/proof_states.hpp"
#include "render/loops/ranking.hpp"
#include "render/proof/proof_view.hpp"
#include "render/words.hpp"

namespace wp::render {
namespace {

std::vector<HeadState> invariant_of(const Loop& loop, const Loop& as_proved, const ProofStates& states,
                                    const HeadState::Setting& setting) {
  const std::vector<NodeId> starts = states.arrivals().starting(loop.head);
  if (starts.empty() || !as_proved.invariant || loop.invariant) return states.at(starts, setting);
  return states.at(loop.head, *as_proved.invariant, setting);
}

// Says why the cycles through a loop's head, or through a procedure's entry, come to an end.
class Descent {
 public:
  Descent(const Task& task, const ProofStates& states, const Loop* loop, PointId head)
      : task_(task),
        states_(states),
        proof_(states.proof()),
        head_(head),
        setting_(states.setting(loop)),
        subject_(loop != nullptr ? "the loop" : "the recursion"),
        turn_(loop != nullptr ? "round" : "call") {}

  std::string why_it_ends(const std::vector<Ranking>& rankings) const {
    Words reasons;
    for (const Ranking& ranking : rankings) {
      Words ranks;
      for (const Rank& rank : ranking) add_once(ranks, rank_text(rank));
      add_once(reasons, join(ranks, ", or else stays while "));
    }
    if (reasons.empty()) return "it runs only a bounded number of times, and the proof follows each " + turn_;
    return join(reasons, "; in other cases, ");
  }

 private:
  PointId point_at(NodeId node) const { return std::get<kernel::ProgramGoal>(proof_.at(node).goal).point; }

  // A measure that the proof keeps inside the body speaks of the variables as they are there.
  Words falls(const std::vector<Rank::Place>& places) const {
    Words phrases;
    for (const auto& [companion, measure] : places) {
      std::string phrase = states_.fall_of(companion, measure, setting_);
      if (phrase.empty()) continue;
      if (const PointId point = point_at(companion); point != head_) {
        const std::size_t line = task_.sources->position(task_.program.at(point).span).line;
        phrase += " (as seen at line " + std::to_string(line) + ")";
      }
      add_once(phrases, std::move(phrase));
    }
    return phrases;
  }

  std::string rank_text(const Rank& rank) const {
    const Words phrases = falls(rank.places);
    if (phrases.empty()) return subject_ + " moves on to a later phase";
    if (!rank.uniform) return "over any long enough stretch of " + turn_ + "s, " + listed(phrases, "or");
    return phrases.size() == 1 ? phrases.front() : listed(phrases, "or") + ", depending on the case";
  }

  const Task& task_;
  const ProofStates& states_;
  const kernel::Proof& proof_;
  PointId head_;
  HeadState::Setting setting_;
  std::string subject_, turn_;
};

ProcedureAccount account_of(const Procedure& procedure, const ProofStates& states,
                            std::vector<PredId>& used) {
  ProcedureAccount account{procedure.name, procedure.span, {}, {}};
  const auto printed = [&](const std::vector<ProofStates::Case>& cases) {
    std::vector<Tokens> disjuncts;
    for (const ProofStates::Case& each : cases) {
      disjuncts.push_back(each.tokens);
      collect_predicates(each.heap, used);
    }
    return disjuncts;
  };
  for (const CallSummary& summary : states.summaries_of(procedure)) {
    const auto [precondition, postcondition] = states.contract(summary);
    add_once(account.contracts, {printed(precondition), printed(postcondition)});
  }
  return account;
}

}  // namespace

Words ProcedureAccount::contract_lines() const {
  Words lines;
  const std::string margin = contracts.size() > 1 ? "  " : "";
  const auto add = [&](const std::string& label, const std::vector<Tokens>& cases) {
    lines.push_back(margin + label + " " + to_string(cases.empty() ? disjoined({}) : cases.front()));
    for (std::size_t at = 1; at < cases.size(); ++at)
      lines.push_back(margin + padded("", label.size() - 2) + "\\/ " + to_string(cases[at]));
    lines.back() += ";";
  };
  for (std::size_t at = 0; at < contracts.size(); ++at) {
    if (contracts.size() > 1) lines.push_back("spec \"" + std::to_string(at + 1) + "\" {");
    add("precondition:", contracts[at].precondition);
    add("postcondition:", contracts[at].postcondition);
    if (contracts.size() > 1) lines.emplace_back("}");
  }
  return lines;
}

Explanation explanation_of(const Task& task, const Explained& explained) {
  const kernel::Theorem& theorem = *explained.invariants;
  const ProofStates states(task, theorem);
  const ProofStates ranked(task, *explained.measures);
  const Rankings rankings(*explained.measures);
  Explanation explanation;
  std::vector<PredId> used;
  for (const Loop& loop : task.program.loops) {
    const HeadState::Setting setting = states.setting(&loop);
    const Loop& as_proved = theorem.claim().program.loops[explanation.loops.size()];
    LoopAccount& account = explanation.loops.emplace_back(LoopAccount{loop.span, {}, {}, {}});
    for (const HeadState& state : invariant_of(loop, as_proved, states, setting)) {
      account.formula.push_back(state.heap());
      account.invariant.push_back(state.tokens());
      account.pictures.push_back(state.picture());
      collect_predicates(state.heap(), used);
    }
    if (explained.measures->property() != Property::termination) continue;
    account.termination = account.invariant.empty()
                              ? "it is never reached"
                              : Descent(task, ranked, &loop, loop.head).why_it_ends(rankings.of(loop));
  }
  for (const Procedure& procedure : task.program.procedures) {
    ProcedureAccount& account = explanation.procedures.emplace_back(account_of(procedure, states, used));
    if (explained.measures->property() == Property::termination && procedure.is_recursive &&
        !account.contracts.empty())
      account.termination =
          Descent(task, ranked, nullptr, procedure.entry).why_it_ends(rankings.of(procedure, task.program));
  }
  explanation.definitions = derived_definitions(task, states.proof().definitions, std::move(used));
  return explanation;
}

}  // namespace wp::render
