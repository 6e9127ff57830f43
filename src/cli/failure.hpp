// cli/failure.hpp: a run that ends without an answer.
#pragma once

#include <string>

#include "cli/session.hpp"
#include "support/source.hpp"

namespace wp::cli {

struct Failure {
  Status status = Status::internal_error;
  std::string text;  // For standard error.
  std::string json;  // For standard output, under --json.
};

Failure bad_input(const std::string& tool, const InputError& error);
Failure bad_usage(const std::string& tool, const std::string& message);
Failure defect(const std::string& tool, const std::string& message);
Failure exhaustion(const std::string& tool, Resource resource);

}  // namespace wp::cli
