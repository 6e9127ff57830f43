// Graphviz: a proof as a tree with dashed back-links, or a run as its first heap, its steps and its last
// heap.
#include <boost/algorithm/string/replace.hpp>

#include "render/escape.hpp"
#include "render/formula/layout.hpp"
#include "render/proof/inference.hpp"
#include "render/proof/traces.hpp"
#include "render/render.hpp"
#include "render/run/run_text.hpp"
#include "render/run/story.hpp"
#include "render/verdict/summary.hpp"
#include "render/words.hpp"

namespace wp::render {
namespace {

constexpr std::size_t kDotFormulaWidth = 48;
constexpr std::size_t kDotCaptionWidth = 110;
constexpr std::size_t kLongestDotToken = 2000;  // Graphviz refuses a token of 16 KiB, and escapes add to it.
constexpr std::uint64_t kDotStepsAtEachEnd = 8;

// For an HTML-like label, in which Graphviz would still expand \N and its kin.
std::string dot_lines(const Words& lines, std::string_view align = "CENTER") {
  std::string label;
  for (const std::string& line : lines) {
    for (const std::string& part : lines_of(line, kLongestDotToken)) {
      label += boost::replace_all_copy(xml_escaped(part), "\\", "\\\\");
      label.append("<BR ALIGN=\"").append(align).append("\"/>");
    }
  }
  return label.empty() ? " " : label;
}

std::string dot_text(const std::string& text) { return dot_lines({text}); }

std::string dot_font(const std::string& attributes, const std::string& label) {
  return "<FONT " + attributes + ">" + label + "</FONT>";
}

std::string dot_code(const std::string& label) { return dot_font("FACE=\"Courier\"", label); }

std::string dot_cell(const std::string& attributes, const std::string& label) {
  return "<TD" + attributes + ">" + label + "</TD>";
}

class ProofGraph {
 public:
  ProofGraph(const Task& task, const Evidence& evidence)
      : view_(task, *evidence.proof), companions_(view_.companions()) {
    if (const kernel::Theorem* theorem = evidence.theorem_drawn())
      progress_ = progress_edges(view_, *theorem);
    if (evidence.obstacle != nullptr) {
      stuck_.insert(evidence.obstacle->node);
      stuck_.insert(evidence.obstacle->cycle.begin(), evidence.obstacle->cycle.end());
    }
  }

  std::string statements() const {
    std::string text =
        "  ranksep=0.25;\n  node [shape=box, style=\"rounded,filled\", fillcolor=white, "
        "margin=\"0.14,0.07\"];\n";
    std::string edges;
    for (std::size_t tree = 0; tree < view_.trees().size(); ++tree) {
      const std::string number = std::to_string(tree);
      if (tree > 0)
        text += "  subgraph cluster_" + number + " {\n  label=\"" + view_.title(tree) + "\"; color=gray60;\n";
      for (const NodeId node : view_.trees()[tree]) {
        text += box(node);
        edges += edges_from(node);
      }
      if (tree > 0) text += "  }\n";
    }
    return text + edges + definitions();
  }

 private:
  std::string name(NodeId node) const { return "n" + std::to_string(view_.number(node)); }

  std::string box(NodeId node) const {
    const std::string heading = std::to_string(view_.number(node)) + ": " + rule_label(view_, node);
    Words goal = texts_of(wrapped(figure_right_side(view_, node), kDotFormulaWidth));
    goal.front().insert(0, "|- ");
    const char* fill = stuck_.contains(node)        ? ", fillcolor=\"#fde2df\""
                       : companions_.contains(node) ? ", fillcolor=\"#e6edfb\""
                                                    : "";
    return "  " + name(node) + " [label=<<TABLE BORDER=\"0\" CELLPADDING=\"1\" CELLSPACING=\"0\"><TR>" +
           dot_cell("", "<B>" + dot_text(heading) + "</B>") + "</TR><TR>" +
           dot_cell("", dot_code(dot_lines(
                            texts_of(wrapped(with_conjunctions(view_.left_side(node)), kDotFormulaWidth))))) +
           "</TR><TR>" + dot_cell("", dot_font("COLOR=\"gray30\"", dot_code(dot_lines(goal)))) +
           "</TR></TABLE>>" + fill + "];\n";
  }

  std::string edge(NodeId from, NodeId to, Words attributes, const std::string& colour) const {
    if (progress_.contains({from, to})) {
      attributes.emplace_back("color=\"#137333\", fontcolor=\"#137333\", penwidth=2.5, label=\" progress \"");
    } else if (!colour.empty()) {
      attributes.push_back("color=\"" + colour + "\"");
    }
    return "  " + name(from) + " -> " + name(to) +
           (attributes.empty() ? "" : " [" + join(attributes, ", ") + "]") + ";\n";
  }

  std::string edges_from(NodeId id) const {
    const kernel::Node& node = view_.proof().at(id);
    std::string text;
    for (const NodeId premise : children(node)) text += edge(id, premise, {}, "");
    for (const NodeId target : view_.targets(id))
      text += edge(id, target, {"style=dashed", "constraint=false"}, "#1a56c4");
    return text;
  }

  std::string definitions() const {
    Words lines;
    for (const PrintedDefinition& definition : view_.derived_definitions()) {
      std::ranges::copy(definition_lines(definition), std::back_inserter(lines));
    }
    if (lines.empty()) return "";
    return "  definitions [shape=note, style=solid, label=<" + dot_code(dot_lines(lines, "LEFT")) + ">];\n";
  }

  ProofView view_;
  ProofEdges progress_;
  std::set<NodeId> stuck_, companions_;
};

// One heap, as a cluster whose nodes' names start with `prefix`. The title is markup.
std::string heap_cluster(const std::string& prefix, const std::string& title, const Program& program,
                         const interpret::State& state, std::span<const Var> variables,
                         const diagnosis::Keys& keys) {
  std::string nodes;
  std::string edges;
  const auto arrow = [&](const std::string& from, const interpret::Value& value) {
    const auto* address = std::get_if<interpret::Address>(&value);
    if (address == nullptr || !state.heap.contains(*address)) return false;
    edges += "    " + from + " -> " + prefix + interpret::to_string(value) + ":cell;\n";
    return true;
  };
  Words values;
  for (const Var var : variables) {
    const std::string node = prefix + "v" + std::to_string(var.index());
    const std::string& name = program.variables[var.index()];
    if (arrow(node, state.value(var))) {
      nodes += "    " + node + " [label=<" + dot_code(dot_text(name)) + ">];\n";
    } else {
      values.push_back(name + " = " + value_text(program, state.value(var), state, keys));
    }
  }
  for (const auto& [address, cell] : state.heap) {
    const std::string node = prefix + interpret::to_string(address);
    nodes += "    " + node +
             " [label=<<TABLE BORDER=\"0\" CELLBORDER=\"1\" CELLSPACING=\"0\" CELLPADDING=\"4\"><TR>" +
             dot_cell(" PORT=\"cell\" BGCOLOR=\"#e6edfb\"", xml_escaped(cell_title(program, address, cell))) +
             "</TR>";
    for (std::size_t slot = 0; slot < cell.size(); ++slot) {
      const std::string port = "s" + std::to_string(slot);
      const std::string value =
          arrow(node + ":" + port, cell[slot]) ? "" : " = " + value_text(program, cell[slot], state, keys);
      nodes += "<TR>" +
               dot_cell(" PORT=\"" + port + "\"",
                        dot_code(dot_text(slot_name(program, cell.record, slot) + value))) +
               "</TR>";
    }
    nodes += "</TABLE>>];\n";
  }
  if (state.heap.empty()) values.emplace_back("no cells");
  if (!values.empty())
    nodes += "    " + prefix + "values [label=<" + dot_code(dot_lines(values, "LEFT")) + ">];\n";
  return "  subgraph cluster_" + prefix + " {\n    label=<" + title + ">; color=gray60;\n" + nodes + edges +
         "  }\n";
}

std::string wide_row(const std::string& style, const std::string& text) {
  return "<TR>" + dot_cell(" COLSPAN=\"4\"", "<" + style + ">" + text + "</" + style + ">") + "</TR>";
}

std::string step_rows(const Task& task, const Story& story) {
  const auto left = [](const std::string& label) { return dot_cell(" ALIGN=\"LEFT\"", label); };
  std::string rows;
  for (const Step& step : story.steps) {
    if (step.number == story.repeats_from) rows += wide_row("I", "the repeating part");
    if (step.omitted > 0) rows += wide_row("I", counted(step.omitted, "step") + " left out");
    rows += "<TR>" + left(std::to_string(step.number) + ".") + left(dot_text(line_name(task, step.span))) +
            left(dot_code(dot_text(indented_command(step)))) + left(dot_text(step.effect)) + "</TR>\n";
  }
  if (story.last.stack.empty()) return rows;
  rows += wide_row("B", "Call stack");
  for (const std::string& line : stack_lines(task, story.last))
    rows += "<TR>" + dot_cell(" COLSPAN=\"4\" ALIGN=\"LEFT\"", dot_text(line)) + "</TR>\n";
  return rows;
}

// Graphviz stacks the clusters upwards, so the last heap comes first. The steps stand in its title.
std::string run_statements(const Task& task, const interpret::Replayed& run) {
  const Story story = story_of(task, run, kDotStepsAtEachEnd);
  std::string text = "  rankdir=LR; ranksep=0.5;\n  node [shape=plain];\n";
  if (run.witness().steps > 0) {
    const std::string title = "<TABLE BORDER=\"0\" CELLSPACING=\"0\" CELLPADDING=\"4\">" +
                              wide_row("B", "Run") + step_rows(task, story) +
                              wide_row("B", last_heap_title(run)) + "</TABLE>";
    text += heap_cluster("last_", title, task.program, story.last.state, story.last.variables, story.keys);
  }
  return text + heap_cluster("first_", "<B>Initial heap</B>", task.program, run.witness().initial,
                             story.inputs, story.keys);
}

}  // namespace

std::string dot(const Result& result, const Options& options) {
  std::string graph;
  const std::string words = text(
      result, {.explain = options.explain, .statistics = options.statistics, .outline = options.outline});
  for (const std::string& line : lines_of(words, kLongestDotToken)) graph += "// " + printable(line) + "\n";

  const Summary summary = summary_of(result);
  const Evidence evidence = evidence_of(result.verdict);
  Words caption = texts_of(wrapped(headline_tokens(result.task, summary), kDotCaptionWidth));
  if (summary.finding)
    caption.push_back(summary.label + ": " + by_line_numbers(result.task, summary.finding->message));
  graph += "digraph while_prove {\n  graph [fontname=Helvetica, labelloc=t, label=<" + dot_lines(caption) +
           " >];\n  node [fontname=Helvetica, fontsize=12];\n" +
           "  edge [fontname=Helvetica, fontsize=11];\n";
  if (evidence.proof != nullptr) graph += ProofGraph(result.task, evidence).statements();
  if (evidence.run != nullptr) graph += run_statements(result.task, *evidence.run);
  return graph + "}\n";
}

}  // namespace wp::render
