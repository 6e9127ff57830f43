#include "cli/session.hpp"

#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <future>
#include <system_error>

#include "cli/failure.hpp"
#include "support/files.hpp"
#include "support/memory.hpp"
#include "support/signals.hpp"

namespace wp::cli {
namespace {

constexpr std::chrono::milliseconds kWatchPeriod{10};
constexpr std::chrono::milliseconds kTimeForLastWords{40};
// The system takes about this long to take back a process's memory, and the caller waits for that too.
constexpr double kExitSecondsPerMib = 0.0002;
// Work that spends a Budget gets the first chance to stop, since it can say more and go on to other tasks.
constexpr double kGraceSeconds = 0.06;
constexpr std::uint64_t kGraceMib = 8;
constexpr double kQuietSeconds = 1;
constexpr double kProgressPeriodSeconds = 0.25;
constexpr double kShareOfLaterTasks = 0.25;
constexpr double kLeastSeconds = 1e-9;  // To a Budget, 0 would mean no limit.

void to_standard_error(std::string_view text) { std::fwrite(text.data(), 1, text.size(), stderr); }

std::size_t terminal_width() {
  winsize size{};
  return ::ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col : 80;
}

}  // namespace

Session::Session(std::string tool, CommonOptions options)
    : tool_(std::move(tool)), options_(std::move(options)) {
  const SignalsBlocked blocked;
  watchdog_ = std::jthread([this](const std::stop_token& stop) { watch(stop); });
}

syntax::Module Session::load() const { return syntax::load_module(options_.program, options_.definitions); }

double Session::elapsed() const {
  return std::chrono::duration<double>(Budget::Clock::now() - start_).count();
}

Budget Session::budget(std::size_t later_tasks) const {
  if (options_.seconds == 0) return {0, options_.memory_mib};
  const double left = options_.seconds - elapsed();
  const auto later = static_cast<double>(later_tasks);
  const double reserve = std::min(left, kShareOfLaterTasks * options_.seconds) * later / (later + 1);
  return {std::max(left - reserve, kLeastSeconds), options_.memory_mib};
}

void Session::print(std::string_view text) { write("-", text); }

void Session::print_error(std::string_view text) {
  const auto lock = uninterrupted();
  clear_progress();
  to_standard_error(text);
}

void Session::write(const std::string& path, std::string_view text) {
  const auto lock = uninterrupted();
  clear_progress();
  write_file(path, text);
}

void Session::set_activity(std::optional<std::string> activity) {
  const auto lock = uninterrupted();
  activity_ = std::move(activity);
}

void Session::set_last_words(LastWords last_words) {
  const auto lock = uninterrupted();
  last_words_ = std::move(last_words);
}

void Session::set_brief_last_words(LastWords last_words) {
  const auto lock = uninterrupted();
  brief_last_words_ = std::move(last_words);
}

void Session::finish(Status status, std::string_view last_output) {
  const auto lock = uninterrupted();
  try {
    print(last_output);
  } catch (const InputError& error) {
    print_error(error.what());
    status = std::max(status, Status::bad_input);
  }
  std::fflush(stdout);
  std::_Exit(static_cast<int>(status));
}

void Session::give_up(Resource resource) {
  const auto lock = uninterrupted();
  std::future<std::string> words;  // Never destroyed, since that would wait for them.
  try {
    if (last_words_) {
      const SignalsBlocked blocked;
      words = std::async(std::launch::async, last_words_, resource);
    }
    if (words.valid() && words.wait_for(kTimeForLastWords) == std::future_status::ready)
      finish(Status::exhausted, words.get());
  } catch (const std::bad_alloc&) {
    resource = Resource::memory;
  } catch (const std::system_error&) {  // No room for another thread.
    resource = Resource::memory;
  }
  if (brief_last_words_) finish(Status::exhausted, brief_last_words_(resource));
  const Failure failure = exhaustion(tool_, resource);
  print_error(failure.text);
  finish(failure.status, options_.json ? failure.json : "");
}

void Session::watch(const std::stop_token& stop) {
  double next_progress = kQuietSeconds;
  while (!stop.stop_requested()) {
    std::this_thread::sleep_for(kWatchPeriod);
    const auto lock = uninterrupted();
    const std::uint64_t mib = resident_bytes() >> 20U;
    const double earliest_end = elapsed() + kExitSecondsPerMib * static_cast<double>(mib);
    if (options_.seconds != 0 && earliest_end > options_.seconds + kGraceSeconds) give_up(Resource::time);
    if (options_.memory_mib != 0 && mib - std::min(mib, kGraceMib) > options_.memory_mib)
      give_up(Resource::memory);
    if (elapsed() >= next_progress) {
      next_progress = elapsed() + kProgressPeriodSeconds;
      show_progress(mib);
    }
  }
}

void Session::show_progress(std::uint64_t resident_mib) {
  if (!activity_ || ::isatty(STDERR_FILENO) == 0) return;
  std::string line = tool_ + ": " + std::to_string(static_cast<std::uint64_t>(elapsed())) + " s, " +
                     std::to_string(resident_mib) + " MiB, " + *activity_;
  // One byte a column, so that the line cannot wrap, and the user's names cannot steer the terminal.
  std::ranges::replace_if(
      line, [](unsigned char byte) { return byte < ' ' || byte > '~'; }, '?');
  line.resize(std::min(line.size(), terminal_width() - 1));
  to_standard_error("\r" + line + "\033[K");
  progress_shown_ = true;
}

void Session::clear_progress() {
  if (progress_shown_) to_standard_error("\r\033[K");
  progress_shown_ = false;
}

}  // namespace wp::cli
