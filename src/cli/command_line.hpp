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
#include <span>
#include <string>
#include <vector>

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
  // One of a few words.
  void choice(const std::string& names, std::optional<std::string>& target,
              const std::vector<std::string>& words, const std::string& help);
  // A file to write, or - for standard output. See cli/destinations.hpp for what is refused.
  void output(const std::string& names, std::optional<std::string>& target, const std::string& help);
  // A flag that makes standard output a document, as --json does, so that no output can go there too.
  void document_flag(const std::string& names, bool& target, const std::string& help);
  // An option with no effect. It takes a value if it has a placeholder, and may if that is in brackets.
  void ignored(const std::string& name, const std::string& placeholder, const std::string& help);
  // A required last argument with no flag.
  void operand(const std::string& name, std::string& target, const std::string& help);
  // The options declared from now on stand under this heading in the help.
  void heading(const std::string& title);
  // Refuses the two together. Each is one name of an option declared before.
  void exclude(const std::string& first, const std::string& second);

  // Declares the options for C files, and lets those be given. `further` are the tool's own that need them.
  void accept_c(const std::vector<std::string>& further = {});
  void accept_property();  // After accept_c().

  // Lets the user name several programs, or a folder. `work` then runs with no session, in place of run()'s.
  // It goes with the common options and those named here, and with those in `for_json` under --json.
  using ManyWork = std::function<Status(const CommonOptions&, std::span<const std::string> paths)>;
  void accept_many(const std::vector<std::string>& allowed, const std::vector<std::string>& for_json,
                   ManyWork work);

  // Parses the arguments and hands the work to run_session, which ends the process. It returns only if no
  // session was started, as after the help, the version or a mistake in the arguments.
  int run(int argc, const char* const* argv, const Work& work);

 private:
  struct Parser;
  std::unique_ptr<Parser> parser_;
};

}  // namespace wp::cli
