// cli/while_prove/prove.hpp: proves every specification of a file, and writes every output asked for.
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
  bool outline = false;
  bool no_passes = false;
  bool statistics = false;
  bool trace = false;
  std::optional<std::string> latex, html, sarif, certificate, harness;

  Property property() const { return termination ? Property::termination : Property::safety; }
};

Status prove(Session& session, const ProveOptions& options);

}  // namespace wp::cli
