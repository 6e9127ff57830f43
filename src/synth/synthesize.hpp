// synth/synthesize.hpp: the front door: a sketch in, a proved program or the reason for none out.
#pragma once

#include <functional>
#include <optional>
#include <string>

#include "support/budget.hpp"
#include "support/log.hpp"
#include "syntax/module.hpp"
#include "synth/fill.hpp"
#include "synth/forms.hpp"

namespace wp::synth {

struct Problem {
  syntax::Input sketch;
  std::optional<syntax::Input> definitions;
  Property property = Property::safety;
  std::optional<std::string> only;       // The one specification to meet.
  std::optional<std::string> procedure;  // The one whose contracts to meet.
};

struct Statistics {
  std::uint64_t candidates = 0;  // Fillings, whole or partial, that were run on examples or verified.
  std::uint64_t verified = 0;    // Whole programs that went to the refuter and the prover.
  std::uint64_t counterexamples = 0;
};

struct Result {
  enum class Kind : std::uint8_t { solved, no_solution, unknown, out_of_time, out_of_memory };
  Kind kind = Kind::unknown;
  // If solved, the kernel has accepted a proof of each specification for exactly this text. If unknown, it
  // may be a filling that was neither proved nor refuted.
  std::optional<Filled> program;
  bool terminates = false;      // That was proved too, for every specification.
  std::vector<Span> vacuous;    // If solved, the preconditions that no state satisfies.
  std::vector<Span> unreached;  // The holes that none of the chosen claims reaches. They stay.
  Forms forms;
  Statistics statistics;
};

// `progress` is called now and then. Throws InputError.
Result synthesize(const Problem& problem, Budget& budget,
                  const std::function<void(const Statistics&)>& progress = {}, const Log& log = {});

}  // namespace wp::synth
