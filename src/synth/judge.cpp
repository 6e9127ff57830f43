#include "synth/judge.hpp"

#include <array>

#include "refute/refuter.hpp"
#include "support/tuning.hpp"
#include "syntax/lower_program.hpp"
#include "verify/verify.hpp"

namespace wp::synth {
namespace {

std::string one_line(const Filled& candidate) {
  std::string text;
  for (const Filled::Replacement& replacement : candidate.replacements) text += " [" + replacement.text + "]";
  return text;
}

const interpret::Replayed* counterexample_in(const verify::Outcome& outcome) {
  if (const auto* unsafe = std::get_if<verify::Unsafe>(&outcome)) return &unsafe->run;
  const auto* diverges = std::get_if<verify::Diverges>(&outcome);
  return diverges != nullptr ? &diverges->run : nullptr;
}

}  // namespace

bool Judge::accepts(const Filled& candidate) {
  if (!judged_.insert(one_line(candidate)).second) return false;
  ++statistics_->verified;
  const Ruling ruling = decide(candidate, tuning::synth::kModerateEffort);
  if (ruling == Ruling::undecided) undecided_.push_back(candidate);
  return ruling == Ruling::proved;
}

std::optional<Filled> Judge::reconsider() {
  while (reconsidered_ < undecided_.size()) {
    const auto candidate = undecided_.begin() + static_cast<std::ptrdiff_t>(reconsidered_);
    const Ruling ruling = decide(*candidate, 0);
    if (ruling == Ruling::proved) return *candidate;
    if (ruling == Ruling::refuted) {
      undecided_.erase(candidate);
    } else {
      ++reconsidered_;
    }
  }
  return std::nullopt;
}

std::optional<Filled> Judge::undecided() const {
  return undecided_.empty() ? std::nullopt : std::optional(undecided_.front());
}

Judge::Ruling Judge::decide(const Filled& candidate, std::uint64_t effort) {
  const syntax::Module module({problem_->sketch.name, candidate.text}, problem_->definitions);
  // Holes that these claims do not reach are still there, and Module::tasks would refuse them.
  std::vector<Task> tasks;
  for (const syntax::Claim& claim : module.claims(problem_->only, problem_->procedure)) {
    tasks.push_back(module.task_for(claim, lower_program(module.checked(), claim), problem_->property));
    if (demand_termination_) tasks.back().property = Property::termination;
  }
  const Ruling ruling = is_quickly_refuted(tasks) ? Ruling::refuted : verify_all(tasks, effort);
  constexpr std::array kWords{"proved:", "refuted:", "undecided:"};
  if (*log_) (*log_)(kWords.at(index(ruling)) + one_line(candidate));
  return ruling;
}

// Most candidates are wrong on a small input, and the prover would only waste its time on them.
bool Judge::is_quickly_refuted(const std::vector<Task>& tasks) {
  const Log silent;
  for (std::size_t position = 0; position < tasks.size(); ++position) {
    refute::Refuter refuter(tasks[position], solver_, *budget_, silent);
    refuter.run(tuning::synth::kQuickRefutation);
    if (const auto& run = refuter.fault() ? refuter.fault() : refuter.endless()) {
      learn(*run, tasks, position);
      return true;
    }
  }
  return false;
}

Judge::Ruling Judge::verify_all(const std::vector<Task>& tasks, std::uint64_t effort) {
  bool proved = true;
  for (std::size_t position = 0; position < tasks.size(); ++position) {
    const verify::Verdict verdict = verify::verify(tasks[position], *budget_, {}, effort);
    const verify::Outcome& outcome = verdict.outcome;
    if (verdict.vacuous) vacuous_.insert(position);
    if (const auto* spent = std::get_if<verify::OutOfBudget>(&outcome)) throw Exhausted(spent->resource);
    if (const interpret::Replayed* run = counterexample_in(outcome)) {
      learn(*run, tasks, position);
      return Ruling::refuted;
    }
    proved = proved && std::holds_alternative<verify::Proved>(outcome);
  }
  return proved ? Ruling::proved : Ruling::undecided;
}

void Judge::learn(const interpret::Replayed& run, const std::vector<Task>& tasks, std::size_t position) {
  examples_.push_back(example_from(run, tasks[position], position));
  ++statistics_->counterexamples;
}

}  // namespace wp::synth
