// cli/session.hpp: one run of an executable: its limits, its output, and a watchdog of last resort.
//
// Work that spends a Budget ends by itself. Parsing, rendering and freeing memory do not, so a second thread
// ends the process just past the limits. All output goes through the session, so that it never does so in
// the middle of a line or a file.
#pragma once

#include <cstdint>
#include <functional>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>
#include <thread>

#include "c/translation.hpp"
#include "support/budget.hpp"
#include "support/files.hpp"
#include "syntax/module.hpp"

namespace wp::cli {

// The exit status. Of several, the highest counts.
enum class Status : std::uint8_t { success, failure, exhausted, bad_input, internal_error };

struct CommonOptions {
  std::string program;
  std::vector<std::string> c_files;  // All of them, if the program is in C.
  c::Options c;
  std::optional<std::string> property_file;
  std::optional<std::string> definitions;
  std::optional<std::string> specification;  // --spec
  std::optional<std::string> procedure;      // --proc
  double seconds = 30;
  std::uint64_t memory_mib = 4096;
  bool json = false;
  bool seconds_given = false;  // Only then does the limit cut short a reader of our streams, such as a pager.
  bool prints_document = false;  // An output goes to standard output, so the answer goes to standard error.
  bool is_one_of_many = false;   // Its errors and warnings are read from the report, and not printed.

  bool selects_claims() const { return specification || procedure; }
};

class Session {
 public:
  Session(std::string tool, CommonOptions options);

  const CommonOptions& options() const { return options_; }
  c::Translation translate() const;  // The program must be in C.
  syntax::Module load();             // The program and its definitions. Prints the warnings about them.
  std::vector<Task> load_tasks(Property property);  // Likewise. Only those that --spec and --proc select.

  // What is left of the limits, less a little time for each of the tasks that are to follow this one.
  Budget budget(std::size_t later_tasks = 0) const;

  int answer_stream() const;                // Standard output, unless a document goes there.
  void print(std::string_view text);        // To that stream.
  void print_error(std::string_view text);  // To standard error.
  // Throws InputError if that would replace a program or definitions.
  void write(const std::string& path, std::string_view text);

  // After a second, a terminal shows this in the progress line. Nothing hides the line.
  void set_activity(std::optional<std::string> activity);

  // What to print as the answer if a limit ends the run from now on, in place of a plain message.
  // Another thread may call it, so it owns what it reads.
  using LastWords = std::function<std::string(Resource)>;
  void set_last_words(LastWords last_words);
  // What to print if there are no such words yet, or if they take too long to put together.
  void set_brief_last_words(LastWords last_words);

  // Holds the watchdog off while output and the last words that follow it change together.
  [[nodiscard]] std::unique_lock<std::recursive_mutex> uninterrupted() { return std::unique_lock(mutex_); }

  // These end the process at once, without freeing what it holds.
  [[noreturn]] void finish(Status status, std::string_view last_output = "");
  [[noreturn]] void give_up(Resource resource);

 private:
  void watch(const std::stop_token& stop);
  double elapsed() const;
  WriteDeadline stream_deadline() const;
  void to_standard_error(std::string_view text) const;
  void show_progress(std::uint64_t resident_mib);
  void clear_progress();

  std::string tool_;
  CommonOptions options_;
  Budget::Clock::time_point start_ = Budget::Clock::now();
  WriteDeadline deadline_;

  std::recursive_mutex mutex_;  // Guards the output and the members below.
  std::optional<std::string> activity_ = "working";
  LastWords last_words_;
  LastWords brief_last_words_;
  bool progress_shown_ = false;
  std::jthread watchdog_;
};

// Runs the work under the watchdog and ends the process with its status. Exhausted and bad_alloc end it with
// 2, InputError with 3, and any other exception with 4.
using Work = std::function<Status(Session&)>;
[[noreturn]] void run_session(const std::string& tool, const CommonOptions& options, const Work& work);

}  // namespace wp::cli
