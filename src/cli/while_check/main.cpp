#include <nlohmann/json.hpp>

#include "certificate/check.hpp"
#include "cli/command_line.hpp"
#include "render/json/envelope.hpp"

namespace wp::cli {
namespace {

using certificate::Finding;

struct CheckOptions {
  std::string certificate;
  bool termination = false;
  std::optional<std::string> expected;
};

// In the order of Finding::Kind.
std::vector<std::string> outcomes() { return {"proved", "unsafe", "diverges"}; }

bool is_valid(const Finding& finding) { return finding.kind != Finding::Kind::invalid; }

bool passes(const Finding& finding, const CheckOptions& options) {
  return is_valid(finding) && (!options.expected || options.expected == outcomes().at(index(finding.kind)));
}

std::string line_of(const Task& task, const Finding& finding, const CheckOptions& options) {
  std::string label = is_valid(finding) ? "Valid: " : "Invalid: ";
  if (is_valid(finding) && options.expected && !passes(finding, options))
    label = "NOT " + *options.expected + ": ";
  return label + task.specification.label() +
         (finding.node ? "node " + std::to_string(index(*finding.node)) + ": " : "") + finding.message +
         ".\n";
}

render::Json json_of(const Task& task, const Finding& finding, const CheckOptions& options) {
  render::Json object = render::claim_identity(task.specification);
  object.update({{"property", task.property == Property::termination ? "termination" : "safety"},
                 {"verdict", is_valid(finding) ? "valid" : "invalid"},
                 {"shows", is_valid(finding) ? render::Json(outcomes().at(index(finding.kind))) : nullptr},
                 {"expected", options.expected ? render::Json(*options.expected) : nullptr},
                 {"node", finding.node ? render::Json(index(*finding.node)) : nullptr},
                 {"message", finding.message}});
  return object;
}

Status check_all(Session& session, const CheckOptions& options) {
  const Property property = options.termination ? Property::termination : Property::safety;
  session.set_activity("checking");
  const std::vector<Task> tasks = session.load_tasks(property);
  const auto certificate = certificate::Certificate::load(options.certificate);
  Budget budget = session.budget();
  Status status = Status::success;
  std::string text;
  render::Json results = render::Json::array();
  for (const Task& task : tasks) {
    const Finding finding = check(certificate, task, budget);
    if (!passes(finding, options)) status = Status::failure;
    text += line_of(task, finding, options);
    if (finding.kind == Finding::Kind::proved) {
      for (const Note& assumption : task.assumptions) text += "Assumed: " + assumption.message + "\n";
    }
    results.push_back(json_of(task, finding, options));
  }
  if (session.options().json) text = render::json_report("while_check", static_cast<int>(status), results);
  session.finish(status, text);
}

}  // namespace
}  // namespace wp::cli

int main(int argc, char** argv) {
  wp::cli::CommandLine command(
      "while_check", "Checks a certificate of while_prove against your own program, with no search.",
      "Exit status: 0 valid; 1 invalid, or not what --expect names; 2 out of time or memory;\n"
      "3 a mistake in the input; 4 an internal error.");
  wp::cli::CheckOptions options;
  command.flag("-T,--termination", options.termination, "Check termination, not only safety");
  command.choice("--expect", options.expected, wp::cli::outcomes(),
                 "Fail unless it shows this; otherwise a valid counterexample passes too");
  command.operand("CERTIFICATE", options.certificate, "What while_prove --certificate wrote");
  command.heading("C files");
  command.accept_c();
  command.accept_property();
  return command.run(argc, argv,
                     [&](wp::cli::Session& session) { return wp::cli::check_all(session, options); });
}
