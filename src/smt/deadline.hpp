// smt/deadline.hpp: keeping a deadline while Z3 cannot be interrupted.
//
// Z3 looks for an interrupt between its steps, and one step on huge numbers can take minutes.
#pragma once

#include <future>
#include <system_error>
#include <thread>

#include "support/budget.hpp"
#include "support/signals.hpp"

namespace wp::smt {

// Gives what the work gives, or throws Exhausted at the deadline. The work then goes on in a thread of its
// own until it notices, so it must own all that it touches.
template <typename Work>
auto by_deadline(const Budget& budget, Work work) {
  const auto deadline = budget.deadline();
  if (!deadline) return work();
  // Time for an interrupted Z3 to return, as it nearly always does.
  constexpr std::chrono::milliseconds kGrace{20};
  std::packaged_task<decltype(work())()> task(std::move(work));
  auto result = task.get_future();
  std::thread worker;
  try {
    const SignalsBlocked blocked;
    worker = std::thread(std::move(task));
  } catch (const std::system_error&) {  // No room for another thread.
    throw Exhausted(Resource::memory);
  }
  if (result.wait_until(*deadline + kGrace) == std::future_status::timeout) {
    worker.detach();
    throw Exhausted(Resource::time);
  }
  worker.join();
  return result.get();
}

}  // namespace wp::smt
