#include "render/procedures/call_summary.hpp"

#include <algorithm>
#include <map>

#include "render/proof/proof_view.hpp"
#include "render/words.hpp"

namespace wp::render {
namespace {

// The nodes that the roots lead to, but not through the first premise of a call.
std::set<NodeId> own_nodes(const kernel::Proof& proof, std::vector<NodeId> pending) {
  std::set<NodeId> nodes(pending.begin(), pending.end());
  while (!pending.empty()) {
    const kernel::Node& node = proof.at(pending.back());
    pending.pop_back();
    const bool calls = std::holds_alternative<kernel::rule::Call>(node.rule);
    for (const NodeId premise : std::span(node.premises).subspan(calls ? 1 : 0)) {
      if (kernel::point_of(proof.at(premise).goal) && nodes.insert(premise).second)
        pending.push_back(premise);
    }
  }
  return nodes;
}

bool equates(const Heap& heap, Var one, Var other) {
  const auto states = [&](Var left, Var right) {
    return left.is_integer() ? std::ranges::count(heap.facts, Fact{Expr::variable(left), Relation::equal,
                                                                   Expr::variable(right)}) > 0
                             : std::ranges::count(heap.equalities, VarPair(left, right)) > 0;
  };
  return one.sort() == other.sort() && (states(one, other) || states(other, one));
}

bool is_written(Var var, const Procedure& procedure, const Program& program) {
  for (std::size_t at = index(procedure.entry); at < index(procedure.exit); ++at) {
    if (std::ranges::count(variables_written(program.points[at].command), var) > 0) return true;
  }
  return false;
}

// What the user calls a logical variable, if the postcondition is that of a contract. Otherwise empty.
std::string written_name(Var var, const Formula& postcondition, const Procedure& procedure,
                         const Program& program) {
  const auto contract = std::ranges::find(procedure.contracts, postcondition, &Contract::postcondition);
  if (contract == procedure.contracts.end() || var.index() >= contract->logical_names.size()) return "";
  const std::string& name = contract->logical_names[var.index()];
  const auto has_it = [&](Var other) { return program.variables[other.index()] == name; };
  return std::ranges::any_of(procedure.parameters, has_it) || std::ranges::any_of(procedure.results, has_it)
             ? ""
             : name;
}

void name_constants(CallSummary& summary, const Program& program, const kernel::Proof& proof,
                    const Namer& namer) {
  const Procedure& procedure = *summary.procedure;
  const Formula& postcondition = proof.postconditions[index(summary.postcondition)].front().formula.value();
  std::uint32_t letters = 0;
  for (const Var var : free_variables(postcondition)) {
    if (var.kind() == VarKind::program) continue;
    const auto parameter = std::ranges::find_if(procedure.parameters, [&](Var candidate) {
      return std::ranges::all_of(summary.entries,
                                 [&](NodeId entry) { return equates(proof.at(entry).heap, candidate, var); });
    });
    if (parameter != procedure.parameters.end()) {
      const auto refer = [&](Constants& constants, bool may_differ) {
        if (may_differ) {
          constants.names.emplace(var, "old(" + program.variables[parameter->index()] + ")");
        } else {
          constants.parameters.set(var, *parameter);
        }
      };
      refer(summary.at_entry, false);
      refer(summary.in_body, is_written(*parameter, procedure, program));
      refer(summary.at_return, std::ranges::count(procedure.results, *parameter) > 0);
      continue;
    }
    std::string name = written_name(var, postcondition, procedure, program);
    if (name.empty()) name = namer.names()(Var(VarKind::parameter, letters++));
    for (Constants* constants : {&summary.at_entry, &summary.in_body, &summary.at_return})
      constants->names.emplace(var, name);
  }
}

}  // namespace

Heap Constants::applied_to(const Heap& heap) const {
  if (parameters.entries().empty()) return heap;
  Heap result = heap.renamed(std::cref(parameters));
  std::erase_if(result.facts,
                [](const Fact& fact) { return fact.relation == Relation::equal && fact.left == fact.right; });
  return result;
}

std::vector<Var> Constants::among(std::span<const Var> live) const {
  std::vector<Var> all(live.begin(), live.end());
  for (const auto& entry : parameters.entries()) all.push_back(entry.second);
  for (const auto& entry : names) all.push_back(entry.first);
  sort_unique(all);
  return all;
}

std::vector<CallSummary> call_summaries(const Program& program, const kernel::Proof& proof,
                                        const Namer& namer) {
  std::vector<CallSummary> summaries;
  if (program.procedures.empty()) return summaries;
  std::map<kernel::PostconditionId, std::size_t> positions;
  for (std::size_t at = 0; at < proof.nodes.size(); ++at) {
    if (!std::holds_alternative<kernel::rule::Call>(proof.nodes[at].rule)) continue;
    const NodeId entry = summary_used(proof, id_at<NodeId>(at));
    const auto& goal = std::get<kernel::ProgramGoal>(proof.at(entry).goal);
    const auto [position, is_new] = positions.emplace(goal.postcondition, summaries.size());
    if (is_new) summaries.push_back({procedure_at(program, goal.point), goal.postcondition});
    add_once(summaries[position->second].entries, entry);
  }
  for (CallSummary& summary : summaries) {
    summary.nodes = own_nodes(proof, summary.entries);
    name_constants(summary, program, proof, namer);
  }
  std::ranges::stable_sort(summaries, std::less(), &CallSummary::procedure);
  return summaries;
}

}  // namespace wp::render
