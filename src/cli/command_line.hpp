// cli/command_line.hpp: what all the executables share: the common options, the help, and how errors end.
//
// It hides CLI11, which is slow to compile. A main declares its own options and hands over its work:
//
//   CommandLine command("while_explore", "Writes one test for each path of a program.");
//   command.number("--bound", bound, "N", "Iterations of each loop");
//   return command.run(argc, argv, [&](Session& session) { ... return Status::success; });
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "cli/session.hpp"

namespace wp::cli {

class CommandLine {
 public:
  // Declares -P (or a bare path), -D, -t, --memory, --spec, --json, --help and --version.
  CommandLine(const std::string& name, const std::string& summary, const std::string& footer = "");
  CommandLine(const CommandLine&) = delete;
  CommandLine& operator=(const CommandLine&) = delete;
  ~CommandLine();

  // `names` is as in "-T,--termination". Of an option that is given twice, the last value counts.
  void flag(const std::string& names, bool& target, const std::string& help);
  void text(const std::string& names, std::optional<std::string>& target, const std::string& placeholder,
            const std::string& help);
  // Decimal and not negative. The target's present value is the default, and the help shows it.
  void number(const std::string& names, std::uint64_t& target, const std::string& placeholder,
              const std::string& help);
  // A required last argument with no flag.
  void operand(const std::string& name, std::string& target, const std::string& help);
  // The options declared from now on stand under this heading in the help.
  void heading(const std::string& title);
  // Refuses the two together. Each is one name of an option declared before.
  void exclude(const std::string& first, const std::string& second);

  // Parses the arguments, runs the work under the watchdog and ends the process with its status. Exhausted
  // and bad_alloc end it with 2, InputError with 3, and any other exception with 4. It returns only if no
  // work was started: after the help, the version or a mistake in the arguments.
  int run(int argc, const char* const* argv, const std::function<Status(Session&)>& work);

 private:
  struct Parser;
  std::unique_ptr<Parser> parser_;
};

}  // namespace wp::cli
