// while_prove/abduce.hpp: a program that lacks preconditions in, and out a complete one that is proved.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "while_prove/verify.hpp"

namespace while_prove {

// What was put in at one place.
struct Inferred {
  std::optional<std::string> procedure;  // Absent for the main program.
  Range range;
  std::string precondition;
  std::optional<std::string> postcondition;  // Of a contract, if one was found.
  std::vector<std::string> definitions;      // Of the predicates that were learned for it.
  std::vector<Range> unreached;              // Commands that no run from the precondition was seen to reach.
};

struct Abduction {
  Outcome outcome = Outcome::unknown;  // Never unsafe or diverges.
  std::optional<std::string> program;  // The completed text, if proved.
  std::vector<Inferred> inferred;
  std::optional<Message> obstacle;  // The cause, if unknown.
};

// Does what while_abduce does. `definitions` takes the place of the built-in predicates. Throws InputError
// and InternalError.
Abduction abduce(Source draft, const Options& options = {}, std::optional<Source> definitions = std::nullopt);

}  // namespace while_prove
