// A standalone LaTeX document: the program, then each specification with its proof or its run.
#include <boost/algorithm/string/replace.hpp>

#include "render/assets.hpp"
#include "render/escape.hpp"
#include "render/latex/latex_math.hpp"
#include "render/latex/latex_tree.hpp"
#include "render/loops/loops.hpp"
#include "render/render.hpp"
#include "render/run/run_text.hpp"
#include "render/run/story.hpp"
#include "render/words.hpp"

namespace wp::render {
namespace {

constexpr std::size_t kListingWidth = 140;

std::string listing(const Words& text, bool numbered) {
  std::string lines;
  std::size_t number = 0;
  for (const std::string& line : text) {
    std::string label = numbered ? std::to_string(++number) : "";
    for (const std::string& part :
         lines_of(boost::replace_all_copy(line, "\t", "    ") + "\n", kListingWidth)) {
      lines += "\\wpline{" + std::exchange(label, "") + "}{" + latex_escaped(part) + "}\n";
    }
  }
  return lines;
}

// One formula to a line, with the sign before all but the first.
std::string latex_display(const std::vector<Tokens>& formulas, const std::string& separator) {
  std::string text = "\\begin{wpdisplay}\n";
  for (std::size_t line = 0; line < formulas.size(); ++line)
    text += "\\item[" + (line == 0 ? "" : separator) + "] " + latex_running_formula(formulas[line]);
  return text + "\\end{wpdisplay}\n";
}

std::string latex_definitions(const std::vector<PrintedDefinition>& definitions) {
  if (definitions.empty()) return "";
  std::string text = "\\subsection*{Derived predicates}\n";
  for (const PrintedDefinition& definition : definitions) {
    text += latex_display(definition.rules, "");
  }
  return text;
}

std::string latex_procedure(const ProcedureAccount& procedure) {
  const std::string name = "\\texttt{" + latex_escaped(procedure.name) + "}";
  std::string text;
  for (const auto& [precondition, postcondition] : procedure.contracts) {
    text += "Started on\n" + latex_display(precondition, "$\\vee$") + "the procedure " + name;
    text += postcondition.empty() ? " does not return.\\par\n"
                                  : " leaves\n" + latex_display(postcondition, "$\\vee$");
  }
  if (procedure.termination)
    text +=
        "The recursion of " + name + " ends because " + latex_prose(*procedure.termination + ".") + "\\par\n";
  return text;
}

std::string latex_explanation(const Task& task, const Explained& explained) {
  const Explanation explanation = explanation_of(task, explained);
  std::string text;
  for (const ProcedureAccount& procedure : explanation.procedures) text += latex_procedure(procedure);
  for (const LoopAccount& loop : explanation.loops) {
    text += "The loop at " + latex_prose(line_name(task, loop.span));
    if (loop.invariant.empty()) {
      text += " is never reached.\\par\n";
      continue;
    }
    if (loop.termination) text += " ends because " + latex_prose(*loop.termination + ". It");
    text += " has the invariant\n" + latex_display(loop.invariant, "$\\vee$");
  }
  return text;
}

std::string latex_proof(const Task& task, const Evidence& evidence, const std::string& key) {
  const ProofView view(task, *evidence.proof);
  std::string text = evidence.obstacle != nullptr
                         ? "\\subsection*{Partial proof}\nIt is stuck at what is {\\color{wpstuck}red}.\n"
                         : "\\subsection*{Proof}\n";
  if (!view.companions().empty()) {
    text += "A back-link {\\color{wplink}\\dag$n$} leads to node $n$.\n";
    if (evidence.obstacle == nullptr) text += "Cycles make progress at the rules marked\\wpprogress.\n";
  }
  return text + "\n" + latex_trees(view, evidence, key) + latex_definitions(view.derived_definitions());
}

std::string latex_result(const Result& result, const std::string& key) {
  const Task& task = result.task;
  const Summary summary = summary_of(result);
  const Evidence evidence = evidence_of(result.verdict);
  const std::optional<std::string> name = task.specification.key();
  std::string text =
      "\n\\section*{" +
      latex_prose(verdict_words(summary) + ": " + (name ? *name + ", " : "") +
                  (task.property == Property::safety ? "memory safety" : "memory safety and termination")) +
      "}\n";
  if (summary.warning)
    text += "\\textbf{Warning:} " + latex_prose(summary.warning->message + ".") + "\\par\n";
  if (summary.finding) {
    text += "\\textbf{" + summary.label + ":} " +
            latex_prose(by_line_numbers(task, summary.finding->message) + ".") + "\\par\n";
  }
  if (exit_status(result.verdict) == 2)
    text +=
        "The " + std::string(summary.verdict == "memory" ? "memory" : "time") + " limit was reached.\\par\n";
  if (evidence.run != nullptr)
    text += listing(lines_of(run_text(task, *evidence.run, Palette(false))), false);
  if (evidence.theorem_drawn() != nullptr) text += latex_explanation(task, evidence.explained.value());
  if (evidence.proof != nullptr) text += latex_proof(task, evidence, key);
  return text;
}

}  // namespace

std::string latex(std::span<const Result> results) {
  const Task& first = results.front().task;
  std::string document(assets::latex_preamble());
  document += "\n\\begin{document}\n";
  for (const FileId file : files_of(results)) {
    document += "\\section*{\\ttfamily " + latex_prose(first.sources->name(file)) + "}\n";
    document += listing(source_lines(*first.sources, file), true);
  }
  for (std::size_t position = 0; position < results.size(); ++position) {
    document += latex_result(results[position], "proof" + std::to_string(position));
  }
  return document + "\\end{document}\n";
}

}  // namespace wp::render
