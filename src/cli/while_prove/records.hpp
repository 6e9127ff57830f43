// cli/while_prove/records.hpp: what is said about one file among many, and about all of them.
#pragma once

#include <string>

#include "render/json/envelope.hpp"

namespace wp::cli {

// From the report that --json gives for the file alone: {file, verdict, exit, error, specifications}.
render::Json file_record(const std::string& file, const render::Json& report);

std::string record_line(const render::Json& record);
std::string summary_line(const render::Json& records);

}  // namespace wp::cli
