// --merge and --smt2: all the paths in one query.
#include "cli/while_explore/answers.hpp"
#include "cli/while_explore/options.hpp"
#include "cli/while_explore/test_folder.hpp"
#include "diagnosis/in_c.hpp"
#include "merge/default_bounds.hpp"
#include "merge/merged_query.hpp"
#include "program/call_graph.hpp"
#include "render/words.hpp"
#include "support/files.hpp"

namespace wp::cli {
namespace {

// The query for one specification.
class MergedCheck {
 public:
  MergedCheck(const Task& task, const ExploreOptions& options, const Budget& budget)
      : task_(task),
        explored_(within_limits(task, RunKind::finite)),
        budget_(budget),
        solver_(budget_),
        executor_(explored_, solver_, budget_),
        bounds_(merge::bounds_to_merge(executor_, options.iterations, options.cells, options.unfoldings)),
        query_(executor_, bounds_) {}

  std::string script() const {
    const std::optional<std::string> name = task_.specification.key();
    return (name ? "; Specification: " + render::one_line(*name) + "\n" : "") + query_.script();
  }

  void announce(const std::string& file, Answers& answers) const {
    const std::string text =
        "Written: " + task_.specification.label() + file + ", for " + bounds_text() + "\n";
    answers.add(task_, Status::success, "written", file == "-" ? "" : text, bounds_json());
  }

  void solve(std::optional<TestFolder>& folder, Answers& answers) const {
    merge::MergedQuery::Answer answer = query_.find_fault();
    render::Json details = bounds_json();
    if (answer.fault) {
      answer.fault = merge::shrunk(executor_, bounds_, *answer.fault);
      diagnosis::refuse_if_unsupported(task_, *answer.fault);
      std::string text = finding_text(task_, *answer.fault) + steps_text(task_, *answer.fault);
      details["finding"] = finding_json(task_, *answer.fault);
      details["witness"] = witness_json(task_, *answer.fault);
      if (folder) {
        const std::string test = folder->add_beside_the_others(task_, *answer.fault);
        details["test"] = test;
        text += "The run is saved as " + test + "\n";
      }
      answers.add(task_, Status::failure, "unsafe", text, details);
    } else if (answer.is_decided) {
      const bool cuts_runs = query_.cuts_runs();
      details["cuts_runs"] = cuts_runs;
      std::string text =
          "Passed: " + task_.specification.label() + "no fault within the bound: " + bounds_text() + "\n";
      if (cuts_runs) text += "Note: the bound cuts some runs; --bound raises it.\n";
      if (query_.omits_larger_heaps())
        text += "Note: larger initial heaps were not tried; --cells admits more.\n";
      if (query_.cuts_precondition())
        text +=
            "Note: some initial states need more unfoldings, and were not tried; --unfoldings admits more.\n";
      const bool cuts_postcondition = query_.cuts_postcondition();
      details["cuts_postcondition"] = cuts_postcondition;
      if (cuts_postcondition)
        text += "Note: the postcondition was not decided for some runs; --unfoldings admits more.\n";
      answers.add(task_, Status::success, "passed", text, details);
    } else {
      answers.add(task_, Status::exhausted, "unknown",
                  "Unknown: " + task_.specification.label() + "the solver could not decide the query\n",
                  details);
    }
  }

 private:
  std::string bounds_text() const {
    std::string text = render::counted(bounds_.iterations, "iteration") + " of each loop";
    if (recurses(task_.program)) text += ", " + render::counted(bounds_.iterations, "nested recursive call");
    if (query_.most_cells() != 0 || query_.omits_larger_heaps())
      text += ", initial heaps of up to " + render::counted(query_.most_cells(), "cell");
    if (const auto unfoldings = query_.most_unfoldings())
      text += ", " + render::counted(*unfoldings, "unfolding") + " of predicates";
    return text;
  }
  render::Json bounds_json() const {
    const std::optional<std::uint64_t> unfoldings = query_.most_unfoldings();
    return {{"bound", bounds_.iterations},
            {"cells", bounds_.cells},
            {"unfoldings", unfoldings ? render::Json(*unfoldings) : nullptr},
            {"omits_heaps", query_.omits_heaps()}};
  }

  const Task& task_;
  Task explored_;
  Budget budget_;
  smt::Solver solver_;
  symbolic::Executor executor_;
  symbolic::Bounds bounds_;
  merge::MergedQuery query_;
};

void export_queries(Session& session, const ExploreOptions& options, std::span<const Task> tasks,
                    Answers& answers) {
  std::vector<std::unique_ptr<MergedCheck>> checks;
  render::Words scripts;
  try {
    for (const Task& task : tasks) {
      checks.push_back(std::make_unique<MergedCheck>(task, options, session.budget()));
      scripts.push_back(checks.back()->script());
    }
  } catch (const linear::TooLarge&) {
    throw Exhausted(Resource::memory);
  }
  session.write(*options.script, render::join(scripts, "(reset)\n"));
  for (const auto& check : checks) {
    if (!options.merge) check->announce(*options.script, answers);
  }
}

}  // namespace

Status check_merged(Session& session, const ExploreOptions& options) {
  const std::vector<Task> tasks = session.load_tasks(Property::safety);
  for (const Task& task : tasks) {
    if (!uses_sequences(task)) continue;
    throw InputError(
        {task.specification.precondition_span, "one query for all paths cannot speak of sequences",
         "explore this claim path by path, without --merge and --smt2"},
        *task.sources);
  }
  std::optional<TestFolder> folder;
  if (options.merge && options.folder) folder.emplace(session, options.folder, tasks);
  Answers answers(session);
  session.set_activity("merging paths");
  if (options.script) export_queries(session, options, tasks, answers);
  for (std::size_t at = 0; options.merge && at < tasks.size(); ++at) {
    const Task& task = tasks[at];
    try {
      MergedCheck(task, options, session.budget(tasks.size() - at - 1)).solve(folder, answers);
    } catch (const Exhausted& limit) {
      answers.add(task, Status::exhausted, "stopped",
                  "Stopped: " + task.specification.label() + limit_words(limit.resource()) + "\n",
                  {{"limit", limit_verdict(limit.resource())}});
    } catch (const linear::TooLarge&) {
      answers.add(task, Status::exhausted, "unknown",
                  "Unknown: " + task.specification.label() + "the numbers grow too long\n",
                  render::Json::object());
    }
  }
  answers.finish();
}

}  // namespace wp::cli
