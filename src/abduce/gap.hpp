// abduce/gap.hpp: fills one gap of a draft: takes the best guesses that the prover confirms.
#pragma once

#include <map>

#include "abduce/probe.hpp"
#include "support/log.hpp"
#include "syntax/draft.hpp"

namespace wp::abduce {

struct Filled {
  syntax::Filling filling;
  std::vector<Span> unreached;  // Commands that no run from the precondition was seen to reach.
};

struct Question {
  const syntax::Draft& draft;
  const syntax::Gap& gap;
  Property property = Property::safety;
  std::function<bool(const syntax::Filling&)> is_proved;
  const std::map<std::string, std::string>&
      defined;  // By name, the text of what earlier answers have defined.
};

std::optional<Filled> fill(const Question& question, smt::Solver& solver, Budget& budget);

}  // namespace wp::abduce
