#include <array>
#include <chrono>
#include <nlohmann/json.hpp>

#include "cli/command_line.hpp"
#include "render/json/envelope.hpp"
#include "render/words.hpp"
#include "synth/synthesize.hpp"

namespace wp::cli {
namespace {

using Kind = synth::Result::Kind;

struct SynthOptions {
  bool termination = false;
  bool statistics = false;
  bool trace = false;
};

Status status_of(Kind kind) {
  if (kind == Kind::solved) return Status::success;
  return kind == Kind::no_solution || kind == Kind::unknown ? Status::failure : Status::exhausted;
}

std::string counts(const synth::Statistics& statistics) {
  return "candidates tried = " + std::to_string(statistics.candidates) +
         ", verified = " + std::to_string(statistics.verified) +
         ", counterexamples used = " + std::to_string(statistics.counterexamples);
}

std::string no_solution(const synth::Forms& forms) {
  if (forms.holes.empty())
    return "No solution: the sketch has no hole, and is refuted; while_prove shows how.\n";
  std::string text = "No solution: every filling is refuted. The holes range over these forms only:\n";
  for (const auto& [hole, words] : forms.holes)
    text.append("  ").append(hole).append(": ").append(words).append("\n");
  if (!forms.variables.empty())
    text += "The variables are those of the commands: " + render::join(forms.variables, ", ") + ".\n";
  return text +
         "For anything else, write its outline, as in `t := nil; ??`, `t := new(); ??` or `n := n + ??`.\n";
}

std::string remarks(const synth::Result& result, const Sources& sources) {
  std::string text;
  switch (result.kind) {
    case Kind::solved:
      for (const Span precondition : result.vacuous) {
        text += describe({precondition, "the precondition is unsatisfiable, so any filling meets it",
                          "no state satisfies this"},
                         sources, "warning");
      }
      for (const Span hole : result.unreached)
        text += "note: the hole at " + sources.place(hole) + " stays, since no chosen claim reaches it\n";
      if (!result.terminates)
        text += "note: the program is proved safe, but may not terminate; -T demands that it does\n";
      return text;
    case Kind::no_solution:
      return no_solution(result.forms);
    case Kind::unknown:
      text = "Unknown: no filling was proved, but not every filling is refuted.\n";
      break;
    case Kind::out_of_time:
      text = "Unknown: no filling was proved within the time limit [TIMEOUT]\n";
      break;
    case Kind::out_of_memory:
      text = "Unknown: no filling was proved within the memory limit [MEMORY]\n";
      break;
  }
  if (!result.program) return text;
  text +=
      "This one was neither proved nor refuted; run while_prove on it to see where the proof gets stuck:\n";
  for (const auto& [span, filling] : result.program->replacements)
    text += "  " + sources.place(span) + ": " + filling + "\n";
  return text;
}

render::Json json_of(const synth::Result& result, const Sources& sources, const CommonOptions& options) {
  constexpr std::array kVerdicts{"solved", "unsolvable", "unknown", "timeout", "memory"};
  const bool solved = result.kind == Kind::solved;
  render::Json holes = render::Json::array();
  const synth::Filled program = result.program.value_or(synth::Filled{});
  for (const auto& [span, filling] : program.replacements) {
    holes.push_back({{"location", render::json_location(span, sources)}, {"text", filling}});
  }
  render::Json forms = render::Json::object();
  for (const auto& [hole, words] : result.forms.holes) forms[hole] = words;
  return {{"spec", options.specification ? render::Json(*options.specification) : nullptr},
          {"verdict", kVerdicts.at(static_cast<std::size_t>(result.kind))},
          {"program", solved ? render::Json(program.text) : nullptr},
          {"terminates", result.terminates},
          {"holes", holes},
          {"forms", forms},
          {"statistics",
           {{"candidates", result.statistics.candidates},
            {"verified", result.statistics.verified},
            {"counterexamples", result.statistics.counterexamples}}}};
}

Status fill_sketch(Session& session, const SynthOptions& own) {
  const auto start = Budget::Clock::now();
  const CommonOptions& options = session.options();
  synth::Problem problem{.sketch = syntax::read_input(options.program),
                         .property = own.termination ? Property::termination : Property::safety,
                         .only = options.specification,
                         .procedure = options.procedure};
  if (options.definitions) problem.definitions = syntax::read_input(*options.definitions);
  session.print_error(syntax::Module(problem.sketch, problem.definitions).warnings_text());
  Sources sources;
  sources.add(problem.sketch.name, problem.sketch.text);

  if (own.trace) session.set_activity(std::nullopt);
  const auto show = [&](const synth::Statistics& statistics) {
    if (own.trace) return;
    session.set_activity(std::to_string(statistics.candidates) + " candidates, " +
                         std::to_string(statistics.counterexamples) + " counterexamples");
  };
  Budget budget = session.budget();
  const synth::Result result =
      synth::synthesize(problem, budget, show, own.trace ? standard_error_log() : Log());

  const auto lock = session.uninterrupted();
  const Status status = status_of(result.kind);
  session.print_error(remarks(result, sources));
  if (own.statistics) {
    const auto time = std::chrono::duration_cast<std::chrono::milliseconds>(Budget::Clock::now() - start);
    session.print_error(counts(result.statistics) + ", time = " + std::to_string(time.count()) + " ms\n");
  }
  if (options.json) {
    session.finish(status, render::json_report("while_synth", static_cast<int>(status),
                                               render::Json::array({json_of(result, sources, options)})));
  }
  session.finish(status, status == Status::success && result.program ? result.program->text : "");
}

}  // namespace
}  // namespace wp::cli

int main(int argc, char** argv) {
  wp::cli::CommandLine command(
      "while_synth", "Fills the holes of a sketch, and prints the program once it is proved.",
      "A hole is ?? as a value, a field, a condition or a command, or a list such as ??{a, b + 1}.\n"
      "Exit status: 0 filled and proved; 1 no solution, or unknown; 2 out of time or memory;\n"
      "3 a mistake in the input; 4 an internal error.");
  wp::cli::SynthOptions options;
  command.flag("-T,--termination", options.termination, "The program must also terminate");
  command.flag("-s,--statistics", options.statistics,
               "Count candidates and counterexamples, on standard error");
  command.flag("-d,--trace", options.trace, "Show each filling that is verified, on standard error");
  return command.run(argc, argv,
                     [&](wp::cli::Session& session) { return wp::cli::fill_sketch(session, options); });
}
