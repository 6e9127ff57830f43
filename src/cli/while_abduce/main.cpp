#include <algorithm>
#include <chrono>
#include <nlohmann/json.hpp>

#include "abduce/abduce.hpp"
#include "abduce/c_draft.hpp"
#include "cli/command_line.hpp"
#include "cli/failure.hpp"
#include "render/json/envelope.hpp"

namespace wp::cli {
namespace {

struct AbduceOptions {
  bool termination = false;
  bool statistics = false;
  bool trace = false;
};

std::string remarks(const abduce::Result& result, const Sources& sources) {
  if (const std::optional<Diagnostic>& obstacle = result.obstacle) {
    return "Unknown: " + obstacle->message + ", at " + sources.place(obstacle->span) + "\n" +
           excerpt(obstacle->span, obstacle->hint, sources);
  }
  std::string text = result.warnings;
  for (const abduce::Inferred& inferred : result.inferred) {
    for (const Span command : inferred.unreached)
      text +=
          describe({command, "no state of the precondition was seen to reach this command"}, sources, "note");
  }
  return text;
}

render::Json or_null(const std::optional<std::string>& text) { return text ? render::Json(*text) : nullptr; }

render::Json json_of(const abduce::Result& result, const Sources& sources) {
  render::Json claims = render::Json::array();
  for (const abduce::Inferred& inferred : result.inferred) {
    render::Json unreached = render::Json::array();
    for (const Span command : inferred.unreached)
      unreached.push_back(render::json_location(command, sources));
    claims.push_back({{"procedure", or_null(inferred.procedure)},
                      {"location", render::json_location(inferred.place, sources)},
                      {"precondition", inferred.precondition},
                      {"postcondition", or_null(inferred.postcondition)},
                      {"definitions", inferred.definitions},
                      {"unreached", unreached}});
  }
  render::Json obstacle;
  if (result.obstacle)
    obstacle = {{"message", result.obstacle->message},
                {"location", render::json_location(result.obstacle->span, sources)}};
  return {{"spec", nullptr},
          {"verdict", result.text ? "proved" : "unknown"},
          {"program", or_null(result.text)},
          {"inferred", claims},
          {"obstacle", obstacle}};
}

std::unique_ptr<const syntax::Draft> load_draft(const CommonOptions& options) {
  std::optional<syntax::Input> definitions;
  if (options.definitions) definitions = syntax::read_input(*options.definitions);
  if (!options.c_files.empty()) return abduce::draft_of_c(options.c_files, options.c, std::move(definitions));
  return std::make_unique<syntax::Draft>(syntax::read_input(options.program), std::move(definitions));
}

Status complete_draft(Session& session, const AbduceOptions& own) {
  const auto start = Budget::Clock::now();
  const CommonOptions& options = session.options();
  if (options.selects_claims())
    throw UsageError("the whole file is completed, so --spec and --proc do not apply");
  const std::unique_ptr<const syntax::Draft> loaded = load_draft(options);
  const syntax::Draft& draft = *loaded;
  if (own.trace) session.set_activity(std::nullopt);
  Budget budget = session.budget();
  const abduce::Result result =
      abduce::abduce(draft, own.termination ? Property::termination : Property::safety, budget,
                     own.trace ? standard_error_log() : Log());

  const auto lock = session.uninterrupted();
  const Status status = result.text ? Status::success : Status::failure;
  session.print_error(remarks(result, draft.sources()));
  if (own.statistics) {
    const auto time = std::chrono::duration_cast<std::chrono::milliseconds>(Budget::Clock::now() - start);
    session.print_error("proofs tried = " + std::to_string(result.proofs_tried) +
                        ", time = " + std::to_string(time.count()) + " ms\n");
  }
  if (options.json) {
    session.finish(status, render::json_report("while_abduce", static_cast<int>(status),
                                               render::Json::array({json_of(result, draft.sources())})));
  }
  session.finish(status, result.text.value_or(""));
}

// Cyclist's words for printing the definitions, which are always printed here. They would be read as two
// flags.
bool asks_for_definitions(std::string_view word) { return word == "-pd" || word == "-sd" || word == "-ld"; }

}  // namespace
}  // namespace wp::cli

int main(int argc, char** argv) {
  wp::cli::CommandLine command(
      "while_abduce", "Infers the preconditions that a program lacks, and prints it once it is proved.",
      "Cyclist's -pd, -sd and -ld are accepted too: the definitions are always printed.\n"
      "Exit status: 0 completed and proved; 1 unknown; 2 out of time or memory;\n"
      "3 a mistake in the input; 4 an internal error.");
  wp::cli::AbduceOptions options;
  command.flag("-T,--termination", options.termination, "The program must also terminate");
  command.flag("-s,--statistics", options.statistics, "Count the proofs that were tried, on standard error");
  command.flag("-d,--trace", options.trace,
               "Show each precondition that goes to the prover, on standard error");
  command.heading("C files");
  command.accept_c();
  command.heading("Accepted for Cyclist's sake, with no effect");
  command.ignored("-p", "", "while_prove -p prints the proof of the completed file");
  command.ignored("-l", "FILE", "while_prove -l writes that proof for LaTeX");
  command.ignored("-g", "", "One answer is printed");
  for (const char* name : {"-m", "-M", "-L"})
    command.ignored(name, "N", "The search has no depth; -t bounds it");
  std::vector<const char*> words(argv, argv + argc);
  std::erase_if(words, wp::cli::asks_for_definitions);
  return command.run(static_cast<int>(words.size()), words.data(),
                     [&](wp::cli::Session& session) { return wp::cli::complete_draft(session, options); });
}
