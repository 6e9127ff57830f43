// render/loops/proof_states.hpp: the heaps of a checked proof, as assertions that could stand in its program.
#pragma once

#include <vector>

#include "kernel/certify.hpp"
#include "program/liveness.hpp"
#include "render/loops/arrivals.hpp"
#include "render/loops/head_state.hpp"
#include "render/procedures/call_summary.hpp"

namespace wp::render {

// The variables by which a reader knows a loop: those that its condition reads, then those that it assigns.
std::vector<Var> cursors_of(const Loop& loop, const Program& program);

class ProofStates {
 public:
  ProofStates(const Task& task, const kernel::Theorem& theorem);  // Both must outlive this.
  ProofStates(const ProofStates&) = delete;
  ProofStates& operator=(const ProofStates&) = delete;

  const kernel::Proof& proof() const { return *proof_; }
  const Namer& namer() const { return namer_; }
  const Arrivals& arrivals() const { return arrivals_; }
  const std::vector<CallSummary>& summaries() const { return summaries_; }
  std::span<const CallSummary> summaries_of(const Procedure& procedure) const;

  // How to speak within a loop, or outside all of them. It must outlive the states that are made with it.
  HeadState::Setting setting(const Loop* loop) const;

  HeadState at(kernel::NodeId node, const HeadState::Setting& setting) const;
  // These leave out the states that are only a case of another.
  std::vector<HeadState> at(const std::vector<kernel::NodeId>& nodes,
                            const HeadState::Setting& setting) const;
  std::vector<HeadState> at(PointId point, const Formula& formula, const HeadState::Setting& setting) const;
  // The atoms that these Local rules set aside.
  std::vector<HeadState> frames(const std::vector<kernel::NodeId>& rules,
                                const HeadState::Setting& setting) const;
  // HeadState::fall_of, for one of a companion's measures.
  std::string fall_of(kernel::NodeId companion, std::size_t measure, const HeadState::Setting& setting) const;

  struct Case {
    Tokens tokens;
    Picture picture;
    Heap heap;
  };
  struct Contract {
    std::vector<Case> precondition, postcondition;
  };
  Contract contract(const CallSummary& summary) const;

 private:
  const Constants& constants_at(kernel::NodeId node) const;
  HeadState restated(const Heap& heap, kernel::NodeId node, const HeadState::Setting& setting) const;

  const Task* task_;
  const kernel::Proof* proof_;
  Budget unlimited_;
  Liveness liveness_;
  Namer namer_;
  Arrivals arrivals_;
  std::vector<CallSummary> summaries_;
  std::map<kernel::PostconditionId, const CallSummary*> by_postcondition_;
};

}  // namespace wp::render
