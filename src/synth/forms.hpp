// synth/forms.hpp: what the holes of a sketch range over, in words. "No solution" speaks of nothing else.
#pragma once

#include <string>
#include <vector>

#include "syntax/module.hpp"

namespace wp::synth {

struct Forms {
  struct OfHole {
    std::string hole;  // "command", "value", "target", "field", "condition" or "list".
    std::string forms;
  };
  std::vector<OfHole> holes;  // One for each kind that the sketch has.
  std::vector<std::string> variables;
};

Forms forms_of(const syntax::Module& sketch);

}  // namespace wp::synth
