// certificate/check.hpp: whether a certificate settles a task, decided with no search.
#pragma once

#include <optional>
#include <string>

#include "certificate/reader.hpp"

namespace wp::certificate {

struct Finding {
  enum class Kind : std::uint8_t { proved, unsafe, diverges, invalid };
  Kind kind = Kind::invalid;
  std::string message;                 // What the certificate shows, or why it shows nothing. No full stop.
  std::optional<kernel::NodeId> node;  // Where a proof goes wrong.
};

// The program, the definitions, the specification and the property are the task's, never the certificate's.
Finding check(const Certificate& certificate, const Task& task, Budget& budget);

}  // namespace wp::certificate
