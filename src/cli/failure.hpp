// cli/failure.hpp: a run that ends without an answer.
#pragma once

#include <stdexcept>
#include <string>

#include "cli/session.hpp"
#include "support/source.hpp"

namespace wp::cli {

// A mistake on the command line.
class UsageError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

struct Failure {
  Status status = Status::internal_error;
  std::string text;  // For standard error.
  std::string json;  // For standard output, under --json.
};

Failure bad_input(const std::string& tool, const InputError& error);
Failure defect(const std::string& tool, const std::string& message);
Failure exhaustion(const std::string& tool, Resource resource);
// For any exception but a limit's.
Failure failure_of(const std::string& tool, const std::exception& error);

}  // namespace wp::cli
