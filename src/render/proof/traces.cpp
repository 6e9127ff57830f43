#include "render/proof/traces.hpp"

#include <algorithm>

#include "render/words.hpp"

namespace wp::render {
namespace {

namespace measure = kernel::measure;
using Atoms = std::vector<kernel::AtomIndex>;
using Kind = kernel::Origin::Kind;

// Null for the steps left until a fault.
const kernel::Measure* measure_at(const ProofView& view, NodeId companion, std::size_t position) {
  const std::vector<kernel::Measure>& measures = view.proof().at(companion).measures;
  return position < measures.size() ? &measures[position] : nullptr;
}

Atoms measured_atoms(const kernel::Measure* measured) {
  if (const auto* height = std::get_if<measure::Height>(measured)) return {height->atom};
  if (const auto* cells = std::get_if<measure::Cells>(measured)) return cells->atoms;
  return {};
}

Atoms pulled_back(const Atoms& atoms, const kernel::Flow& flow) {
  Atoms earlier;
  for (const kernel::AtomIndex atom : atoms) {
    const kernel::Origin origin = flow.origins[atom];
    if (origin.kind == Kind::regrouped) {
      for (const kernel::AtomIndex part : flow.groups[origin.index]) add_once(earlier, part);
    } else if (origin.kind != Kind::allocated) {
      add_once(earlier, origin.index);
    }
  }
  return earlier;
}

// Whether the inference unfolds one of the atoms `before`, and leaves a cell of it out of those `after`.
bool sheds_cell(const kernel::Flow& flow, const Heap& premise, const Atoms& before, const Atoms& after) {
  for (kernel::AtomIndex atom = 0; atom < flow.origins.size(); ++atom) {
    const kernel::Origin origin = flow.origins[atom];
    if (origin.kind == Kind::unfolded && premise.atoms[atom].is_cell() &&
        std::ranges::count(before, origin.index) > 0 && std::ranges::count(after, atom) == 0) {
      return true;
    }
  }
  return false;
}

bool falls_across(const kernel::Measure* measured, const kernel::Flow& flow, const Heap& premise,
                  const Atoms& before, const Atoms& after) {
  if (measured == nullptr) return flow.runs_program;
  if (const auto* value = std::get_if<measure::Value>(measured)) {
    std::vector<Var> variables;
    for (const Expr& term : value->terms()) term.collect_variables(variables);
    return std::ranges::any_of(flow.overwrites, [&](const kernel::Flow::Overwrite& overwrite) {
      return std::ranges::count(variables, overwrite.variable) > 0;
    });
  }
  if (std::holds_alternative<measure::Cells>(*measured)) return sheds_cell(flow, premise, before, after);
  return !after.empty() && flow.origins[after.front()].kind == Kind::unfolded;
}

}  // namespace

Trace trace_along(const ProofView& view, const kernel::Passage& passage, const trace::Slope& slope) {
  const std::vector<NodeId> nodes = view.shown(passage.nodes);
  const kernel::Measure* measured = measure_at(view, nodes.back(), slope.to);
  Trace trace{std::vector<Atoms>(nodes.size()), {}};
  trace.atoms.back() = measured_atoms(measured);
  for (std::size_t at = nodes.size() - 1; at-- > 0;) {
    const kernel::Flow* flow = view.flow(nodes[at], nodes[at + 1]);
    if (flow == nullptr) continue;
    trace.atoms[at] = pulled_back(trace.atoms[at + 1], *flow);
    const Heap& premise = view.proof().at(nodes[at + 1]).heap;
    if (slope.strict && falls_across(measured, *flow, premise, trace.atoms[at], trace.atoms[at + 1])) {
      trace.descents.push_back(at);
    }
  }
  // Otherwise the fall lies in how the two companions' measures differ, which shows only at the last step.
  if (slope.strict && trace.descents.empty()) trace.descents.push_back(nodes.size() - 2);
  std::ranges::reverse(trace.descents);
  return trace;
}

ProofEdges progress_edges(const ProofView& view, const kernel::Theorem& theorem) {
  ProofEdges edges;
  for (const kernel::Passage& passage : theorem.passages()) {
    const std::vector<NodeId> nodes = view.shown(passage.nodes);
    if (!view.shows(passage.nodes.front())) continue;
    for (const trace::Slope& slope : passage.slopes) {
      if (!slope.strict) continue;
      for (const std::size_t at : trace_along(view, passage, slope).descents) {
        edges.emplace(nodes[at], nodes[at + 1]);
      }
    }
  }
  return edges;
}

std::string measure_text(const ProofView& view, NodeId companion, std::size_t measure) {
  const kernel::Measure* measured = measure_at(view, companion, measure);
  if (measured == nullptr) return "the number of steps left until a supposed fault";
  const ReadableHeap heap = view.heap(companion);
  if (const auto* value = std::get_if<measure::Value>(measured)) {
    std::string text = heap.text(value->term);
    for (const Expr& rival : value->rivals) text = maximum_text(text, heap.text(rival));
    return text;
  }
  Words atoms;
  for (const kernel::AtomIndex atom : measured_atoms(measured)) {
    atoms.push_back(heap.text(heap.heap().atoms[atom], view.proof().definitions, view.tags(companion)[atom]));
  }
  const auto* cells = std::get_if<measure::Cells>(measured);
  if (cells == nullptr) return "the height of " + atoms.front();
  if (atoms.empty()) return "the constant " + std::to_string(cells->offset);
  const std::string offset =
      (cells->offset < 0 ? ", less " : ", plus ") + std::to_string(std::abs(cells->offset));
  return "the number of cells in " + listed(atoms) + (cells->offset == 0 ? "" : offset);
}

}  // namespace wp::render
