// abduce/abduce.hpp: the front door: a draft in, and out a complete file that the prover proves.
#pragma once

#include "support/budget.hpp"
#include "support/log.hpp"
#include "syntax/draft.hpp"

namespace wp::abduce {

struct Inferred {
  std::optional<std::string> procedure;
  Span place;
  std::string precondition;
  std::optional<std::string> postcondition;
  std::vector<std::string> definitions;
  std::vector<Span> unreached;  // Commands that no run from the precondition was seen to reach.
};

struct Result {
  std::optional<std::string> text;  // The kernel has checked each of its claims.
  std::vector<Inferred> inferred;
  std::optional<Diagnostic> obstacle;  // Why there is no text. Its span is in the draft.
  std::string warnings;                // About the text, as standard error shows them.
  std::size_t proofs_tried = 0;
};

// Throws Exhausted.
Result abduce(const syntax::Draft& draft, Property property, Budget& budget, const Log& log = {});

}  // namespace wp::abduce
