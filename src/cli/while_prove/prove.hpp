// cli/while_prove/prove.hpp: one run of while_prove: every specification of a file, and every output asked
// for.
#pragma once

#include <optional>
#include <string>

#include "cli/session.hpp"

namespace wp::cli {

struct ProveOptions {
  bool termination = false;
  bool proof = false;
  bool dot = false;
  bool explain = false;
  bool statistics = false;
  bool trace = false;
  bool list_specifications = false;
  bool ast = false;
  std::optional<std::string> latex, html, sarif, certificate;
};

Status prove(Session& session, const ProveOptions& options);

}  // namespace wp::cli
