#include "cli/while_explore/answers.hpp"

#include "render/json/report.hpp"
#include "render/run/run_text.hpp"
#include "render/verdict/findings.hpp"

namespace wp::cli {
namespace {

// The same object as while_prove reports for this run.
render::Json reported(const Task& task, const interpret::Replayed& run) {
  const verify::Verdict verdict{run.fault() ? verify::Outcome(verify::Unsafe{run}) : verify::Diverges{run}};
  return render::result_json({task, verdict}, {});
}

}  // namespace

void Answers::add(const Task& task, Status status, std::string_view verdict, const std::string& text,
                  const render::Json& details) {
  status_ = std::max(status_, status);
  if (!session_.options().json) return session_.print(text);
  results_.push_back(render::claim_identity(task.specification));
  results_.back()["verdict"] = verdict;
  results_.back().update(details);
}

void Answers::finish(const std::string& last_text) {
  if (!session_.options().json) session_.finish(status_, last_text);
  session_.finish(status_,
                  render::json_report("while_explore", static_cast<int>(status_), std::move(results_)));
}

std::string limit_verdict(Resource resource) { return resource == Resource::time ? "timeout" : "memory"; }

std::string limit_words(Resource resource) {
  return resource == Resource::time ? "the time limit was reached [TIMEOUT]"
                                    : "the memory limit was reached [MEMORY]";
}

std::string finding_text(const Task& task, const interpret::Replayed& run) {
  const render::Finding finding = render::finding_of(task, run);
  std::string text =
      (run.fault() ? "Unsafe: " : "Diverges: ") + task.specification.label() + finding.message + "\n";
  text += excerpt(finding.span, "", *task.sources);
  for (const Note& note : finding.notes) text += excerpt(note.span, note.message, *task.sources);
  return text;
}

render::Json finding_json(const Task& task, const interpret::Replayed& run) {
  return reported(task, run)["finding"];
}

std::string steps_text(const Task& task, const interpret::Replayed& run) {
  return render::run_text(task, run, render::Palette(false));
}

render::Json witness_json(const Task& task, const interpret::Replayed& run) {
  return reported(task, run)["witness"];
}

}  // namespace wp::cli
