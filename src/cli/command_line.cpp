#include "cli/command_line.hpp"

#include <CLI/CLI.hpp>
#include <algorithm>
#include <charconv>
#include <cmath>
#include <iostream>
#include <span>

#include "cli/failure.hpp"

namespace wp::cli {
namespace {

// CLI11 would read 010 as eight, and wrap -1 round.
template <typename Number>
Number decimal(const std::string& option, const std::string& text) {
  Number value{};
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc{} || end != text.data() + text.size() || text.starts_with('-') ||
      !std::isfinite(value)) {
    const std::string kind = std::is_integral_v<Number> ? "whole number" : "number";
    throw CLI::ValidationError(option, "expected a " + kind + ", 0 or more, but got '" + text + "'");
  }
  return value;
}

[[noreturn]] void end_with(Session& session, const Failure& failure) {
  const auto lock = session.uninterrupted();
  session.print_error(failure.text);
  session.finish(failure.status, session.options().json ? failure.json : "");
}

}  // namespace

struct CommandLine::Parser {
  Parser(const std::string& name, const std::string& summary) : app(summary, name) {}

  CLI::Option* option(const std::string& names, const std::string& placeholder, const std::string& help,
                      const std::function<void(const std::string&)>& take) {
    return app.add_option_function(names, take, help)->type_name(placeholder)->take_last();
  }

  template <typename Number>
  void number(const std::string& names, Number& target, const std::string& placeholder,
              const std::string& help) {
    const std::string shown = std::to_string(static_cast<std::uint64_t>(target));
    option(names, placeholder, help + " (default " + shown + ")", [&target, names](const std::string& text) {
      target = decimal<Number>(names.substr(0, names.find(',')), text);
    });
  }

  // CLI11's own exclusions would clutter the help, from which the man page is made.
  void check_exclusions() const {
    for (const auto& [first, second] : exclusions) {
      if (app.count(first) != 0 && app.count(second) != 0) {
        throw CLI::ValidationError(first + " and " + second + " cannot be used together");
      }
    }
  }

  // The arguments with no flag are the program, unless -P names it, and then the operand.
  void place_arguments() {
    std::vector<std::string> rest;
    for (const std::optional<std::string>& argument : {bare_program, bare_operand}) {
      if (argument) rest.push_back(*argument);
    }
    if (program) rest.insert(rest.begin(), *program);
    if (rest.empty()) throw CLI::ValidationError("no program is given; name one with -P FILE");
    if (operand != nullptr && rest.size() == 1)
      throw CLI::ValidationError("no " + operand_name + " is given");
    if (rest.size() > (operand != nullptr ? 2U : 1U)) {
      throw CLI::ValidationError("one program at a time: both '" + rest[0] + "' and '" + rest[1] +
                                 "' are given");
    }
    common.program = rest.front();
    if (operand != nullptr) *operand = rest.back();
    if (std::ranges::count(rest, "-") + (common.definitions == "-" ? 1 : 0) > 1) {
      throw CLI::ValidationError("only one file can come from standard input");
    }
  }

  CLI::App app;
  CommonOptions common;
  std::optional<std::string> program, bare_program, bare_operand;
  std::string* operand = nullptr;
  std::string operand_name;
  std::vector<std::pair<std::string, std::string>> exclusions;
};

CommandLine::CommandLine(const std::string& name, const std::string& summary, const std::string& footer)
    : parser_(std::make_unique<Parser>(name, summary)) {
  CLI::App& app = parser_->app;
  CommonOptions& common = parser_->common;
  app.footer(footer);
  app.set_help_flag("-h,--help", "Print this help");
  app.set_version_flag("--version", name + " " WP_VERSION, "Print the version");
  app.add_option_function<std::string>(
         "PROGRAM", [this](const std::string& path) { parser_->bare_program = path; },
         "The same as -P PROGRAM")
      ->type_name("");
  text("-P,--program", parser_->program, "FILE", "The program; - is standard input");
  text("-D,--definitions", common.definitions, "FILE",
       "Predicate definitions, in place of the built-in library");
  text("--spec", common.specification, "NAME", "Only the specification of this name");
  parser_->number("-t,--timeout", common.seconds, "SECONDS", "Time limit of the whole run, 0 for none");
  number("--memory", common.memory_mib, "MIB", "Memory limit, 0 for none");
  flag("--json", common.json, "Print the answer, or the error, as JSON");
}

CommandLine::~CommandLine() = default;

void CommandLine::flag(const std::string& names, bool& target, const std::string& help) {
  parser_->app
      .add_flag_callback(
          names, [&target] { target = true; }, help)
      ->take_last();
}

void CommandLine::text(const std::string& names, std::optional<std::string>& target,
                       const std::string& placeholder, const std::string& help) {
  parser_->option(names, placeholder, help, [&target](const std::string& text) { target = text; });
}

void CommandLine::number(const std::string& names, std::uint64_t& target, const std::string& placeholder,
                         const std::string& help) {
  parser_->number(names, target, placeholder, help);
}

void CommandLine::operand(const std::string& name, std::string& target, const std::string& help) {
  parser_->operand = &target;
  parser_->operand_name = name;
  parser_->app
      .add_option_function<std::string>(
          name, [this](const std::string& text) { parser_->bare_operand = text; }, help)
      ->type_name("");
}

void CommandLine::heading(const std::string& title) { parser_->app.option_defaults()->group(title); }

void CommandLine::exclude(const std::string& first, const std::string& second) {
  parser_->exclusions.emplace_back(first, second);
}

int CommandLine::run(int argc, const char* const* argv, const std::function<Status(Session&)>& work) {
  CLI::App& app = parser_->app;
  try {
    if (argc <= 1) throw CLI::CallForHelp();
    app.parse(argc, argv);
    parser_->check_exclusions();
    parser_->place_arguments();
  } catch (const CLI::Success& request) {
    return app.exit(request);
  } catch (const CLI::ParseError& error) {
    const Failure failure = bad_usage(app.get_name(), error.what());
    std::cerr << failure.text;
    const std::span arguments(argv, static_cast<std::size_t>(argc));
    if (std::ranges::count(arguments, std::string_view("--json")) != 0) std::cout << failure.json;
    return static_cast<int>(failure.status);
  }
  Session session(app.get_name(), parser_->common);
  try {
    session.finish(work(session));
  } catch (const Exhausted& exhausted) {
    session.give_up(exhausted.resource());
  } catch (const std::bad_alloc&) {
    session.give_up(Resource::memory);
  } catch (const InputError& error) {
    end_with(session, bad_input(app.get_name(), error));
  } catch (const std::exception& error) {
    end_with(session, defect(app.get_name(), error.what()));
  }
}

}  // namespace wp::cli
