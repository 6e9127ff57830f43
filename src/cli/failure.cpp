#include "cli/failure.hpp"

#include "render/json/envelope.hpp"

namespace wp::cli {
namespace {

Failure plain(const std::string& tool, Status status, std::string_view kind, const std::string& label,
              const std::string& message) {
  return {status, tool + ": " + label + message + "\n",
          render::json_error(tool, static_cast<int>(status), kind, message)};
}

}  // namespace

Failure bad_input(const std::string& tool, const InputError& error) {
  return {Status::bad_input, error.what(), render::json_error(tool, error)};
}

Failure defect(const std::string& tool, const std::string& message) {
  return plain(tool, Status::internal_error, "internal", "internal error: ", message);
}

Failure exhaustion(const std::string& tool, Resource resource) {
  return resource == Resource::time
             ? plain(tool, Status::exhausted, "timeout", "", "the time limit was reached [TIMEOUT]")
             : plain(tool, Status::exhausted, "memory", "", "the memory limit was reached [MEMORY]");
}

Failure failure_of(const std::string& tool, const std::exception& error) {
  if (const auto* mistake = dynamic_cast<const InputError*>(&error)) return bad_input(tool, *mistake);
  if (dynamic_cast<const UsageError*>(&error) == nullptr) return defect(tool, error.what());
  Failure failure = plain(tool, Status::bad_input, "usage", "error: ", error.what());
  failure.text += "Run '" + tool + " --help' for the options.\n";
  return failure;
}

}  // namespace wp::cli
