#include <nlohmann/json.hpp>

#include "certificate/check.hpp"
#include "cli/command_line.hpp"
#include "render/json/envelope.hpp"

namespace wp::cli {
namespace {

using certificate::Finding;

std::string line_of(const Task& task, const Finding& finding) {
  const std::optional<std::string>& name = task.specification.name;
  return (finding.kind == Finding::Kind::invalid ? "Invalid: " : "Valid: ") +
         (name ? '"' + *name + "\": " : "") +
         (finding.node ? "node " + std::to_string(index(*finding.node)) + ": " : "") + finding.message +
         ".\n";
}

render::Json json_of(const Task& task, const Finding& finding) {
  constexpr std::array kShown{"proved", "unsafe", "diverges"};
  const bool valid = finding.kind != Finding::Kind::invalid;
  const std::optional<std::string>& name = task.specification.name;
  return {{"spec", name ? render::Json(*name) : nullptr},
          {"property", task.property == Property::termination ? "termination" : "safety"},
          {"verdict", valid ? "valid" : "invalid"},
          {"shows", valid ? render::Json(kShown.at(index(finding.kind))) : nullptr},
          {"node", finding.node ? render::Json(index(*finding.node)) : nullptr},
          {"message", finding.message}};
}

Status check_all(Session& session, const std::string& path, Property property) {
  session.set_activity("checking");
  const std::vector<Task> tasks = session.load().tasks(property, session.options().specification);
  const auto certificate = certificate::Certificate::load(path);
  Budget budget = session.budget();
  Status status = Status::success;
  std::string text;
  render::Json results = render::Json::array();
  for (const Task& task : tasks) {
    const Finding finding = check(certificate, task, budget);
    if (finding.kind == Finding::Kind::invalid) status = Status::failure;
    text += line_of(task, finding);
    results.push_back(json_of(task, finding));
  }
  if (session.options().json) text = render::json_report("while_check", static_cast<int>(status), results);
  session.finish(status, text);
}

}  // namespace
}  // namespace wp::cli

int main(int argc, char** argv) {
  wp::cli::CommandLine command(
      "while_check", "Checks a certificate of while_prove against your own program, with no search.",
      "Exit status: 0 valid; 1 invalid; 2 out of time or memory; 3 a mistake in the input;\n"
      "4 an internal error.");
  bool termination = false;
  std::string path;
  command.flag("-T,--termination", termination, "Check termination, not only safety");
  command.operand("CERTIFICATE", path, "What while_prove --certificate wrote");
  return command.run(argc, argv, [&](wp::cli::Session& session) {
    return wp::cli::check_all(session, path, termination ? wp::Property::termination : wp::Property::safety);
  });
}
