#include "support/log.hpp"

#include <spdlog/logger.h>
#include <spdlog/sinks/stdout_sinks.h>

#include <memory>

namespace wp {

// A logger of our own: spdlog's default one is global, and writes to standard output.
Log standard_error_log() {
  auto logger = std::make_shared<spdlog::logger>("trace", std::make_shared<spdlog::sinks::stderr_sink_mt>());
  logger->set_pattern("%v");
  return [logger = std::move(logger)](const std::string& message) {
    logger->log(spdlog::level::info, spdlog::string_view_t(message));
  };
}

}  // namespace wp
