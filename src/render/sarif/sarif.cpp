// SARIF 2.1.0: one result per specification, with the witness as its code flow.
#include <array>
#include <boost/algorithm/string/replace.hpp>
#include <nlohmann/json.hpp>

#include "render/escape.hpp"
#include "render/json/envelope.hpp"
#include "render/render.hpp"
#include "render/run/run_text.hpp"
#include "render/run/story.hpp"
#include "render/verdict/summary.hpp"

namespace wp::render {
namespace {

constexpr std::uint64_t kFlowStepsAtEachEnd = 100;

struct SarifRule {
  std::string_view id, level, summary, description, help;
};

// All but the last three are named after a verdict.
constexpr std::array<SarifRule, 9> kSarifRules{{
    {"proved", "note", "The specification holds.",
     "The kernel has checked a proof that every run from the precondition has the property.",
     "Nothing needs to change. With --no-passes, while_prove leaves these results out."},
    {"unsafe", "error", "Some run faults, or breaks the postcondition.",
     "A run from a state that satisfies the precondition faults, or ends in a state that does not satisfy "
     "the postcondition. The interpreter has replayed it.",
     "Follow the code flow from the initial heap. Correct the program, or exclude that heap in the "
     "precondition."},
    {"diverges", "error", "Some run never ends.",
     "A run from a state that satisfies the precondition goes on for ever. The interpreter has replayed it.",
     "Follow the code flow to the repeating part. Make the loop or recursion advance there, or exclude that "
     "heap in the "
     "precondition."},
    {"unknown", "warning", "Neither a proof nor a counterexample was found.",
     "The proof got stuck at this place, and no run was found that breaks the specification. The program may "
     "be correct.",
     "Give the nearest loop an 'invariant' hint, or strengthen the precondition."},
    {"timeout", "warning", "The time limit was reached before a verdict.",
     "The search ran out of time, so nothing is known of this specification.",
     "Raise the limit with -t, or give the loops 'invariant' hints."},
    {"memory", "warning", "The memory limit was reached before a verdict.",
     "The search ran out of memory, so nothing is known of this specification.",
     "Raise the limit with --memory, or give the loops 'invariant' hints."},
    {"vacuous", "warning", "No state satisfies the precondition.",
     "The precondition is contradictory, so the specification holds of any program.",
     "Look for a cell that is allocated twice, a cell at nil, or facts that exclude each other."},
    {"suspicious-name", "warning", "A name is legal, but seldom means what its author thinks.",
     "A name such as NULL is an ordinary variable here, and a primed name is local to its own formula.",
     "Write what the message suggests."},
    {"input-error", "error", "The file is not a valid program.",
     "The file could not be read, or has a mistake of syntax, names or sorts. Nothing was verified.",
     "Correct the mistake that the message names."},
}};

// In a SARIF message, braces mark a placeholder, and [text](target) is a link.
Json sarif_message(std::string text) {
  boost::replace_all(text, "{", "{{");
  boost::replace_all(text, "}", "}}");
  if (text.find("](") != std::string::npos) {
    for (const std::string special : {"\\", "[", "]"}) boost::replace_all(text, special, "\\" + special);
  }
  return {{"text", std::move(text)}};
}

Json sarif_location(const std::string& file, Position begin, Position end) {
  Json physical{
      {"artifactLocation", {{"uri", (file.starts_with('/') ? "file://" : "") + uri_escaped(file)}}}};
  if (begin.line != 0) {
    physical["region"] = {{"startLine", begin.line},
                          {"startColumn", begin.column},
                          {"endLine", end.line},
                          {"endColumn", end.column}};
  }
  return {{"physicalLocation", std::move(physical)}};
}

Json sarif_location(const Sources& sources, Span span, const std::string& message = "") {
  Json location =
      sarif_location(sources.name(span.file), sources.position(span), sources.position(span.file, span.end));
  if (!message.empty()) location["message"] = sarif_message(message);
  return location;
}

Json sarif_result(std::string_view id, std::string message, Json location) {
  const auto* rule = std::ranges::find(kSarifRules, id, &SarifRule::id);
  const bool is_pass = id == "proved";  // The standard gives a pass no level.
  return {{"ruleId", id},
          {"ruleIndex", rule - kSarifRules.begin()},
          {"kind", is_pass ? "pass" : "fail"},
          {"level", is_pass ? "none" : rule->level},
          {"message", sarif_message(std::move(message))},
          {"locations", Json::array({std::move(location)})}};
}

// Each frame stands at the command that it was running.
Json sarif_stack(const Task& task, const Story& story, Span innermost) {
  Json frames = Json::array();
  for (const CallFrame& frame : story.last.stack) {
    frames.push_back({{"location", sarif_location(*task.sources, innermost, frame.text)}});
    if (frame.omitted > 0)
      frames.push_back(
          {{"location", {{"message", sarif_message(counted(frame.omitted, "call") + " left out")}}}});
    innermost = frame.span;
  }
  frames.push_back({{"location", sarif_location(*task.sources, innermost, outermost_name(task))}});
  return {{"frames", std::move(frames)}};
}

Json code_flow(const Task& task, const interpret::Replayed& run, const Story& story) {
  const std::string start =
      "Initial heap:\n" + state_text(task.program, run.witness().initial, story.inputs, story.keys);
  Json locations = Json::array();
  const auto add = [&](Span span, const std::string& message, std::uint64_t order) {
    locations.push_back(
        {{"location", sarif_location(*task.sources, span, message)}, {"executionOrder", order}});
  };
  add(task.specification.precondition_span, start, 0);
  for (const Step& step : story.steps) {
    std::string message = step.number == story.repeats_from ? "The repeating part starts: " : "";
    if (step.omitted > 0) message += "After " + std::to_string(step.omitted) + " more steps: ";
    add(step.span, message + step.command + (step.effect.empty() ? "" : ": " + step.effect), step.number);
    if (!task.program.procedures.empty()) locations.back()["nestingLevel"] = step.depth;
    if (step.kind != Step::Kind::plain)
      locations.back()["kinds"] =
          Json::array({step.kind == Step::Kind::call ? "call" : "return", "function"});
  }
  return {{"threadFlows", Json::array({Json{{"locations", std::move(locations)}}})}};
}

void add_sarif_results(const Result& result, bool passes, Json& results) {
  const Task& task = result.task;
  const Summary summary = summary_of(result);
  const std::optional<std::string> name = task.specification.key();
  const std::optional<Finding>& finding = summary.finding;
  std::string message = headline(task, summary);
  if (finding) message = task.specification.label() + summary.label + ": " + finding->message;
  Json object = sarif_result(
      summary.verdict, std::move(message),
      sarif_location(*task.sources, finding ? finding->span : task.specification.precondition_span));
  object["properties"] = {{"property", property_name(task.property)}, {"sequent", summary.sequent}};
  if (name) object["properties"]["spec"] = *name;
  if (task.specification.procedure) object["properties"]["procedure"] = *task.specification.procedure;
  if (finding) {
    object["properties"]["finding"] = finding->kind;
    if (!finding->advice.empty()) object["properties"]["advice"] = finding->advice;
    for (const Note& note : finding->notes) {
      object["relatedLocations"].push_back(sarif_location(*task.sources, note.span, note.message));
    }
  }
  if (const interpret::Replayed* run = evidence_of(result.verdict).run) {
    const Story story = story_of(task, *run, kFlowStepsAtEachEnd);
    object["codeFlows"].push_back(code_flow(task, *run, story));
    if (!story.last.stack.empty())
      object["stacks"].push_back(sarif_stack(task, story, task.program.at(run->witness().point).span));
  }
  if (passes || summary.verdict != "proved") results.push_back(std::move(object));
  if (const std::optional<Diagnostic>& warning = summary.warning) {
    results.push_back(
        sarif_result("vacuous", warning->message, sarif_location(*task.sources, warning->span)));
  }
}

std::string sarif_log(Json results, bool successful) {
  Json rules = Json::array();
  for (const SarifRule& rule : kSarifRules) {
    rules.push_back({{"id", rule.id},
                     {"shortDescription", {{"text", rule.summary}}},
                     {"fullDescription", {{"text", rule.description}}},
                     {"help", {{"text", rule.help}}},
                     {"defaultConfiguration", {{"level", rule.level}}}});
  }
  const Json driver{{"name", "while_prove"}, {"version", WP_VERSION}, {"rules", std::move(rules)}};
  Json run{{"tool", {{"driver", driver}}},
           {"invocations", Json::array({Json{{"executionSuccessful", successful}}})},
           {"columnKind", "unicodeCodePoints"},
           {"results", std::move(results)}};
  return json_text({{"$schema", "https://json.schemastore.org/sarif-2.1.0.json"},
                    {"version", "2.1.0"},
                    {"runs", Json::array({std::move(run)})}});
}

}  // namespace

std::string sarif(std::span<const Result> results, bool passes) {
  Json objects = Json::array();
  for (const Result& result : results) add_sarif_results(result, passes, objects);
  const Task& first = results.front().task;
  for (const Diagnostic& warning : first.warnings) {
    objects.push_back(sarif_result("suspicious-name", warning.message + " (" + warning.hint + ")",
                                   sarif_location(*first.sources, warning.span)));
  }
  return sarif_log(std::move(objects), true);
}

std::string sarif(const InputError& error) {
  const InputError::Details& details = error.details();
  const std::string message = details.message + (details.hint.empty() ? "" : " (" + details.hint + ")");
  return sarif_log(Json::array({sarif_result("input-error", message,
                                             sarif_location(details.file, details.begin, details.end))}),
                   false);
}

}  // namespace wp::render
