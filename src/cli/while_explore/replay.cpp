// --replay: runs tests and witnesses on the interpreter.
#include <algorithm>
#include <filesystem>

#include "certificate/reader.hpp"
#include "cli/while_explore/answers.hpp"
#include "cli/while_explore/options.hpp"
#include "cli/while_explore/test_folder.hpp"
#include "render/words.hpp"
#include "support/files.hpp"

namespace wp::cli {
namespace {

// Names are compared as JSON holds them, with the bytes that are not UTF-8 replaced.
bool has_entry(const certificate::Certificate& certificate, const Task& task) {
  const auto written = [](const std::optional<std::string>& name) {
    return name ? render::json_text(*name) : "";
  };
  return std::ranges::count(certificate.specifications(), written(task.specification.key()), written) != 0;
}

class Replayer {
 public:
  Replayer(Session& session, bool shows_steps)
      : tasks_(session.load_tasks(Property::safety)),
        is_selective_(session.options().selects_claims()),
        shows_steps_(shows_steps),
        budget_(session.budget()),
        solver_(budget_),
        answers_(session) {}

  void replay(const std::string& path) {
    const auto certificate = certificate::Certificate::load(path);
    const std::string file = input_name(path);
    std::size_t known = 0;
    for (const Task& task : tasks_) {
      if (!has_entry(certificate, task)) continue;
      ++known;
      std::visit([&](const auto& evidence) { replay(task, file, evidence); },
                 certificate.read(task, budget_));
    }
    if (!is_selective_ && known < certificate.specifications().size()) {
      refuse(tasks_.front(), file, "it has a run for a specification that the program lacks");
    }
  }

  [[noreturn]] void finish(const std::string& path) {
    if (runs_ == 0) {
      throw InputError(input_name(path), is_selective_ ? "there is no test or witness for this specification"
                                                       : "there is no test or witness here" + hint_);
    }
    answers_.finish(shows_steps_ ? ""
                                 : "replayed tests = " + std::to_string(runs_ - failures_) + " of " +
                                       std::to_string(runs_) + "\n");
  }

 private:
  void replay(const Task& /*task*/, const std::string& /*file*/, const kernel::Proof& /*proof*/) {
    hint_ = ", only a proof; check that with while_check";
  }
  void replay(const Task& task, const std::string& file, const certificate::Misfit& misfit) {
    refuse(task, file, task.specification.label() + misfit.reason);
  }
  void replay(const Task& task, const std::string& file, const interpret::Witness& witness) {
    const auto outcome = interpret::replay(task, witness, solver_, budget_);
    if (const auto* mismatch = std::get_if<interpret::Mismatch>(&outcome)) {
      return refuse(task, file, task.specification.label() + mismatch->reason);
    }
    ++runs_;
    const auto& run = std::get<interpret::Replayed>(outcome);
    const bool finishes = !run.fault() && !run.witness().is_endless();
    const std::string ending(run.fault() ? to_string(run.fault()->kind) : finishes ? "finishes" : "diverges");
    std::string text = "Replayed: " + file + ": " + task.specification.label() +
                       (run.fault() ? "the run faults: " : "the run ") + ending + "\n";
    if (shows_steps_) text += (finishes ? "" : finding_text(task, run)) + steps_text(task, run);
    answers_.add(task, Status::success, "replayed", text, {{"test", file}, {"outcome", ending}});
  }

  void refuse(const Task& task, const std::string& file, const std::string& reason) {
    ++runs_;
    ++failures_;
    answers_.add(task, Status::failure, "differs", "NOT replayed: " + file + ": " + reason + "\n",
                 {{"test", file}, {"message", reason}});
  }

  std::vector<Task> tasks_;
  bool is_selective_, shows_steps_;
  Budget budget_;
  smt::Solver solver_;
  Answers answers_;
  std::uint64_t runs_ = 0, failures_ = 0;
  std::string hint_;
};

}  // namespace

Status replay_tests(Session& session, const std::string& path) {
  if (path == "-" && (session.options().program == "-" || session.options().definitions == "-")) {
    throw InputError(input_name(path), "only one file can come from standard input");
  }
  session.set_activity("replaying");
  std::error_code unreadable;
  const bool is_folder = std::filesystem::is_directory(path, unreadable);
  Replayer replayer(session, !is_folder);
  for (const std::string& test : is_folder ? tests_in(path) : std::vector{path}) {
    if (is_folder && is_foreign(test)) {
      session.print_error("Note: " + test + " is no test, and is passed over.\n");
    } else {
      replayer.replay(test);
    }
  }
  replayer.finish(path);
}

}  // namespace wp::cli
