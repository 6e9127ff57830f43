#include "cli/session.hpp"

#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <future>
#include <system_error>

#include "cli/destinations.hpp"
#include "cli/failure.hpp"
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

std::size_t terminal_width() {
  winsize size{};
  return ::ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col : 80;
}

}  // namespace

Session::Session(std::string tool, CommonOptions options)
    : tool_(std::move(tool)),
      options_(std::move(options)),
      deadline_(Budget(options_.seconds, 0).deadline()) {
  const SignalsBlocked blocked;
  watchdog_ = std::jthread([this](const std::stop_token& stop) { watch(stop); });
}

c::Translation Session::translate() const { return c::translate(options_.c_files, options_.c); }

syntax::Module Session::load() {
  if (!options_.c_files.empty()) {
    const c::Translation translation = translate();
    return options_.definitions ? translation.module(syntax::read_input(*options_.definitions))
                                : translation.module();
  }
  syntax::Module module = syntax::load_module(options_.program, options_.definitions);
  print_error(module.warnings_text());
  return module;
}

std::vector<Task> Session::load_tasks(Property property) {
  return load().tasks(options_.c.termination ? Property::termination : property, options_.specification,
                      options_.procedure);
}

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

WriteDeadline Session::stream_deadline() const { return options_.seconds_given ? deadline_ : std::nullopt; }

void Session::to_standard_error(std::string_view text) const {
  try {
    write_descriptor(STDERR_FILENO, text, stream_deadline());
  } catch (const Exhausted&) {
    return;  // There is nowhere to say so, and the watchdog is about to end the run.
  }
}

int Session::answer_stream() const { return options_.prints_document ? STDERR_FILENO : STDOUT_FILENO; }

void Session::print(std::string_view text) {
  if (options_.prints_document) return print_error(text);
  write("-", text);
}

void Session::print_error(std::string_view text) {
  const auto lock = uninterrupted();
  clear_progress();
  if (!options_.is_one_of_many) to_standard_error(text);
}

void Session::write(const std::string& path, std::string_view text) {
  protect_sources(options_, path);
  const auto lock = uninterrupted();
  clear_progress();
  try {
    write_file(path, text, is_standard_output(path) ? stream_deadline() : deadline_);
  } catch (const Exhausted&) {
    print_error((path == "-" ? "<stdout>" : path) +
                ": note: not written in full, since nothing read it in time\n");
    throw;
  }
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
  } catch (const Exhausted&) {
    status = std::max(status, Status::exhausted);
  }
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

void run_session(const std::string& tool, const CommonOptions& options, const Work& work) {
  Session session(tool, options);
  try {
    session.finish(work(session));
  } catch (const Exhausted& exhausted) {
    session.give_up(exhausted.resource());
  } catch (const std::bad_alloc&) {
    session.give_up(Resource::memory);
  } catch (const std::exception& error) {
    const Failure failure = failure_of(tool, error);
    const auto lock = session.uninterrupted();
    session.print_error(failure.text);
    session.finish(failure.status, options.json ? failure.json : "");
  }
}

}  // namespace wp::cli
