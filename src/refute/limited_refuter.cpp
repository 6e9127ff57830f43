#include "refute/limited_refuter.hpp"

namespace wp::refute {

LimitedRefuter::LimitedRefuter(const Task& task, smt::Solver& solver, Budget& budget, const Log& log,
                               Refuter::Manner manner)
    : task_(task), solver_(solver), budget_(budget), log_(log), manner_(manner) {
  if (!task.program.limits.empty()) view_.emplace(task).program.limits.clear();
  refuter_.emplace(view_ ? *view_ : task, solver, budget, log, manner);
}

void LimitedRefuter::run(std::uint64_t steps) {
  refuter_->run(steps);
  if (!view_) return;
  const bool has_endless = confirm(refuter_->endless(), endless_);
  if (!confirm(refuter_->fault(), fault_)) return start_within(RunKind::finite);
  if (!has_endless && !fault_) start_within(RunKind::endless);
}

// Says whether all is well: nothing was found, or it keeps the limits.
bool LimitedRefuter::confirm(const std::optional<interpret::Replayed>& found,
                             std::optional<interpret::Replayed>& confirmed) {
  if (!found || confirmed) return true;
  auto result = interpret::replay(task_, found->witness(), solver_, budget_);
  if (auto* run = std::get_if<interpret::Replayed>(&result)) confirmed = std::move(*run);
  return confirmed.has_value();
}

void LimitedRefuter::start_within(RunKind kind) {
  if (log_) log_("refuter: a run breaks a limit");
  earlier_steps_ += refuter_->steps();
  refuter_.reset();
  view_ = within_limits(task_, kind);
  refuter_.emplace(*view_, solver_, budget_, log_, manner_);
}

}  // namespace wp::refute
