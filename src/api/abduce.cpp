#include "abduce/abduce.hpp"

#include <while_prove/abduce.hpp>

#include "api/access.hpp"

namespace while_prove {
namespace {

Abduction abduction_of(const wp::abduce::Result& result, const wp::Sources& sources) {
  Abduction abduction{result.text ? Outcome::proved : Outcome::unknown, result.text};
  for (const wp::abduce::Inferred& each : result.inferred) {
    abduction.inferred.push_back({each.procedure, range_of(each.place, sources), each.precondition,
                                  each.postcondition, each.definitions});
    for (const wp::Span command : each.unreached)
      abduction.inferred.back().unreached.push_back(range_of(command, sources));
  }
  if (result.obstacle)
    abduction.obstacle = message_of(result.obstacle->span, result.obstacle->message, sources);
  return abduction;
}

}  // namespace

Abduction abduce(Source draft, const Options& options, std::optional<Source> definitions) {
  return with_public_errors([&] {
    const wp::syntax::Draft parsed(input_of(std::move(draft)), input_of(std::move(definitions)));
    wp::Budget budget(options.seconds, options.memory_mib);
    try {
      return abduction_of(wp::abduce::abduce(parsed, property_of(options.property), budget, options.trace),
                          parsed.sources());
    } catch (const wp::Exhausted& stopped) {
      return Abduction{outcome_of(stopped.resource())};
    }
  });
}

}  // namespace while_prove
