// render/json/envelope.hpp: the frame of every executable's --json output, and the pieces that they share.
//
//   {"format": "while_prove-report", "version": 1, "tool": ..., "exit": ..., "results": [...], "error": ...}
//
// Fields may be added within a version. None is removed, renamed or given another meaning.
#pragma once

#include <nlohmann/json_fwd.hpp>
#include <string>
#include <string_view>

#include "program/task.hpp"
#include "support/source.hpp"

namespace wp::render {

using Json = nlohmann::ordered_json;

inline constexpr int kReportVersion = 1;

// `results` is an array with one object per specification. Each should have "spec" (its name, or null) and
// "verdict" (a lower-case word).
std::string json_report(std::string_view tool, int exit_status, Json results);

std::string json_error(std::string_view tool, const InputError& error);  // Exit status 3.
// Any other end without results. The kinds are "usage" (3), "internal" (4), "timeout" and "memory" (2).
std::string json_error(std::string_view tool, int exit_status, std::string_view kind,
                       std::string_view message);

// {"file", "line", "column", "end_line", "end_column"}; the end is exclusive.
// How a result starts: with "spec", and with "procedure" if the claim is a contract.
Json claim_identity(const Specification& specification);

Json json_location(Span span, const Sources& sources);

// Indented, with a final newline. Bytes that are not UTF-8 become U+FFFD.
std::string json_text(const Json& value);

}  // namespace wp::render
