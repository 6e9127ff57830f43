// support/log.hpp: where a task writes its trace (-d). It hides spdlog, whose headers are slow to compile.
#pragma once

#include <functional>
#include <string>

namespace wp {

// Empty when nobody listens, so callers write `if (log) log(...)` and pay nothing for the message.
using Log = std::function<void(const std::string&)>;

Log standard_error_log();

}  // namespace wp
