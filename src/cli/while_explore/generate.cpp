// One test for each path, and a summary of them.
#include <algorithm>

#include "cli/while_explore/answers.hpp"
#include "cli/while_explore/coverage.hpp"
#include "cli/while_explore/options.hpp"
#include "cli/while_explore/test_folder.hpp"
#include "diagnosis/in_c.hpp"
#include "program/call_graph.hpp"
#include "render/words.hpp"
#include "testgen/default_bound.hpp"

namespace wp::cli {
namespace {

struct TooManyTests {};

// The tests of one specification.
class Generation {
 public:
  Generation(Session& session, const ExploreOptions& options, const Task& task, TestFolder& folder,
             const Budget& budget)
      : session_(session),
        options_(options),
        task_(task),
        explored_(within_limits(task, RunKind::finite)),
        folder_(folder),
        budget_(budget),
        solver_(budget_) {
    result_.points.resize(task.program.points.size());
  }

  void run() {
    session_.set_activity("exploring");
    bounds_ = {options_.iterations.value_or(bounds_.iterations), options_.cells.value_or(bounds_.cells)};
    try {
      if (!options_.iterations)
        bounds_.iterations = testgen::iterations_to_enumerate(explored_, solver_, budget_);
      const auto use = [&](const interpret::Replayed& run) { add_test(run); };
      paths_
          .emplace(explored_, bounds_, solver_, budget_, use, result_,
                   testgen::Plan{.goes_beyond = !options_.iterations})
          .run();
      if (result_.completed == 0 && result_.cut != 0)
        limit_ = {"bound", "the bound cut every path before its end"};
    } catch (const Exhausted& limit) {
      limit_ = {limit_verdict(limit.resource()), limit_words(limit.resource())};
    } catch (const TooManyTests&) {
      limit_ = {"tests", "--max-tests was reached; --merge checks all the paths without listing them"};
    }
  }

  void answer(Answers& answers) const {
    const Coverage coverage(task_, result_.points);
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

  void add_test(const interpret::Replayed& run) {
    if (options_.most_tests != 0 && folder_.size() == options_.most_tests) throw TooManyTests{};
    budget_.check();
    diagnosis::refuse_if_unsupported(task_, run);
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
    const Specification& claim = task_.specification;
    std::string text = claim.label();
    if (!text.empty()) {
      text.back() = '\n';
      text.insert(0, claim.lemma ? "The " : claim.procedure ? "Procedure " : "Specification ");
    }
    for (const auto& [run, first_test, tests] : faults_) {
      text += finding_text(task_, run) + "  shown by " + first_test +
              (tests > 1 ? " and " + render::counted(tests - 1, "other test") : "") + "\n";
    }
    return text;
  }

  std::string notes_text() const {
    std::string text = limit_ ? "Stopped: " + limit_->words + "\n" : "";
    if (result_.cut != 0) {
      text += "Note: the bound of " + render::counted(bounds_.iterations, "iteration") +
              (recurses(task_.program) ? " or nested recursive calls" : "") + " cut " +
              render::counted(result_.cut, "path") + "; --bound raises it.\n";
    }
    if (result_.beyond != 0) {
      text += "Note: " + render::counted(result_.beyond, "test") + " beyond that bound " +
              (result_.beyond == 1 ? "takes" : "take") + " branches that no test within it takes.\n";
    }
    if (result_.omits_heaps) text += "Note: some larger initial heaps were not tried; --cells admits more.\n";
    if (!limit_ && !result_.omits_heaps && result_.completed + result_.cut + result_.undecided == 0) {
      text += "Note: no run satisfies the precondition and the assumptions.\n";
    }
    if (result_.completed == 0) text += "Note: no test was written.\n";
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
            {"paths_beyond_bound", result_.beyond},
            {"undecided_paths", result_.undecided},
            {"omits_heaps", result_.omits_heaps},
            {"coverage", coverage.json()},
            {"findings", std::move(findings)},
            {"tests", tests_}};
  }

  Session& session_;
  const ExploreOptions& options_;
  const Task& task_;
  Task explored_;
  TestFolder& folder_;
  Budget budget_;
  smt::Solver solver_;
  symbolic::Bounds bounds_;
  testgen::Exploration result_;
  std::optional<testgen::Enumeration> paths_;
  std::optional<Limit> limit_;
  std::vector<DistinctFault> faults_;
  render::Json tests_ = render::Json::array();
};

}  // namespace

Status generate_tests(Session& session, const ExploreOptions& options) {
  const std::vector<Task> tasks = session.load_tasks(Property::safety);
  TestFolder folder(session, options.folder, tasks);
  Answers answers(session);
  std::uint64_t completed = 0;
  std::optional<Generation> generation;  // The last is never freed.
  for (std::size_t at = 0; at < tasks.size(); ++at) {
    generation.reset();
    generation.emplace(session, options, tasks[at], folder, session.budget(tasks.size() - at - 1)).run();
    generation->answer(answers);
    completed += generation->completed();
  }
  const std::string kept = folder.earlier_tests() == 0
                               ? ""
                               : "Note: the folder keeps " +
                                     render::counted(folder.earlier_tests(), "earlier test") +
                                     " that nothing replaced.\n";
  answers.finish(kept + "test folder = " + folder.path() + "\ncompleted paths = " +
                 std::to_string(completed) + "\ngenerated tests = " + std::to_string(folder.size()) + "\n");
}

}  // namespace wp::cli
