// One test for each path, and a summary of them.
#include <algorithm>

#include "cli/while_explore/answers.hpp"
#include "cli/while_explore/coverage.hpp"
#include "cli/while_explore/options.hpp"
#include "cli/while_explore/test_folder.hpp"
#include "render/words.hpp"
#include "testgen/default_bound.hpp"

namespace wp::cli {
namespace {

struct TooManyTests {};

// The tests of one specification.
class Generation {
 public:
  Generation(Session& session, const ExploreOptions& options, const Task& task, TestFolder& folder)
      : session_(session), options_(options), task_(task), folder_(folder) {
    result_.points.resize(task.program.points.size());
  }

  void run(Budget budget) {
    session_.set_activity("exploring");
    bounds_ = {options_.iterations.value_or(bounds_.iterations), options_.cells.value_or(bounds_.cells)};
    try {
      smt::Solver solver(budget);
      if (!options_.iterations) bounds_.iterations = testgen::iterations_to_enumerate(task_, solver, budget);
      const auto use = [&](const interpret::Replayed& run) { add_test(run, budget); };
      testgen::enumerate_paths(task_, bounds_, solver, budget, use, result_);
    } catch (const Exhausted& limit) {
      limit_ = {limit_verdict(limit.resource()), limit_words(limit.resource())};
    } catch (const TooManyTests&) {
      limit_ = {"tests", "--max-tests was reached; --merge checks all the paths without listing them"};
    }
  }

  void answer(const syntax::ast::File& tree, Answers& answers) const {
    const Coverage coverage(tree, task_, result_.points);
    const std::string text = faults_text() + notes_text() + coverage.text() + counts_text();
    if (!faults_.empty()) return answers.add(task_, Status::failure, "unsafe", text, json(coverage));
    answers.add(task_, limit_ ? Status::exhausted : Status::success, limit_ ? "stopped" : "passed", text,
                json(coverage));
  }

  std::uint64_t completed() const { return result_.completed; }

 private:
  struct Limit {
    std::string name, words;
  };
  struct DistinctFault {  // Of one kind, at one place.
    interpret::Replayed run;
    std::string first_test;
    std::uint64_t tests = 0;
  };

  void add_test(const interpret::Replayed& run, Budget& budget) {
    if (options_.most_tests != 0 && folder_.size() == options_.most_tests) throw TooManyTests{};
    budget.check();
    const std::string file = folder_.add(task_, run);
    session_.set_activity(render::counted(folder_.size(), "test"));
    const std::optional<interpret::Fault>& fault = run.fault();
    if (session_.options().json) {
      tests_.push_back({{"file", file}, {"outcome", fault ? to_string(fault->kind) : "finishes"}});
    }
    if (!fault) return;
    auto same = std::ranges::find_if(faults_, [&](const DistinctFault& other) {
      return other.run.fault()->kind == fault->kind && other.run.fault()->span == fault->span;
    });
    if (same == faults_.end()) same = faults_.insert(same, {run, file});
    ++same->tests;
  }

  std::string faults_text() const {
    std::string text =
        task_.specification.name ? "Specification \"" + *task_.specification.name + "\":\n" : "";
    for (const auto& [run, first_test, tests] : faults_) {
      text += finding_text(task_, run) + "  shown by " + first_test +
              (tests > 1 ? " and " + render::counted(tests - 1, "other test") : "") + "\n";
    }
    return text;
  }

  std::string notes_text() const {
    std::string text = limit_ ? "Stopped: " + limit_->words + "\n" : "";
    if (result_.cut != 0) {
      text += "Note: the bound of " + render::counted(bounds_.iterations, "iteration") + " cut " +
              render::counted(result_.cut, "path") + "; --bound raises it.\n";
    }
    if (result_.omits_heaps) text += "Note: some larger initial heaps were not tried; --cells admits more.\n";
    if (!limit_ && !result_.omits_heaps && result_.completed + result_.cut + result_.undecided == 0) {
      text += "Note: no run satisfies the precondition and the assumptions.\n";
    }
    return text;
  }

  std::string counts_text() const {
    std::string text = "cut paths = " + std::to_string(result_.cut) + "\n";
    text += "undecided paths = " + std::to_string(result_.undecided) + "\n";
    return text + "faulting paths = " + std::to_string(result_.faults) + "\n";
  }

  render::Json json(const Coverage& coverage) const {
    if (!session_.options().json) return {};
    render::Json findings = render::Json::array();
    for (const auto& [run, first_test, tests] : faults_) {
      findings.push_back(finding_json(task_, run));
      findings.back()["test"] = first_test;
    }
    return {{"bound", bounds_.iterations},
            {"cells", bounds_.cells},
            {"limit", limit_ ? render::Json(limit_->name) : nullptr},
            {"completed_paths", result_.completed},
            {"faulting_paths", result_.faults},
            {"cut_paths", result_.cut},
            {"undecided_paths", result_.undecided},
            {"omits_heaps", result_.omits_heaps},
            {"coverage", coverage.json()},
            {"findings", std::move(findings)},
            {"tests", tests_}};
  }

  Session& session_;
  const ExploreOptions& options_;
  const Task& task_;
  TestFolder& folder_;
  symbolic::Bounds bounds_;
  testgen::Exploration result_;
  std::optional<Limit> limit_;
  std::vector<DistinctFault> faults_;
  render::Json tests_ = render::Json::array();
};

}  // namespace

Status generate_tests(Session& session, const ExploreOptions& options) {
  const syntax::Module module = session.load();
  const std::vector<Task> tasks = module.tasks(Property::safety, session.options().specification);
  TestFolder folder(session, options.folder);
  Answers answers(session);
  std::uint64_t completed = 0;
  for (std::size_t at = 0; at < tasks.size(); ++at) {
    Generation generation(session, options, tasks[at], folder);
    generation.run(session.budget(tasks.size() - at - 1));
    generation.answer(module.tree(), answers);
    completed += generation.completed();
  }
  answers.finish("test folder = " + folder.path() + "\ncompleted paths = " + std::to_string(completed) +
                 "\ngenerated tests = " + std::to_string(folder.size()) + "\n");
}

}  // namespace wp::cli
