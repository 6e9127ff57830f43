#include "verify/verify.hpp"

#include <algorithm>
#include <array>

#include "api/access.hpp"
#include "certificate/writer.hpp"
#include "render/verdict/summary.hpp"

namespace while_prove {

struct Verdict::State {
  wp::Task task;
  wp::verify::Verdict verdict;
};

Verdict Access::verify(const Program& program, const Specification& specification, const Options& options) {
  std::vector<wp::Task> tasks = module(program).tasks(
      property_of(options.property),
      wp::Specification{
          .name = specification.name, .procedure = specification.procedure, .lemma = specification.lemma}
          .key(),
      specification.procedure);
  const auto task = std::ranges::find_if(tasks, [&](const wp::Task& each) {
    return each.specification.name == specification.name &&
           each.specification.procedure == specification.procedure &&
           each.specification.lemma == specification.lemma;
  });
  if (task == tasks.end()) {
    throw wp::InputError(module(program).sources()->name(wp::FileId{}),
                         "the specifications have names, and none was chosen");
  }
  auto state = std::make_shared<Verdict::State>(Verdict::State{std::move(*task), {}});
  state->verdict = wp::verify::verify(state->task, {options.seconds, options.memory_mib}, options.trace);
  return Verdict(std::move(state));
}

Verdict verify(const Program& program, const Specification& specification, const Options& options) {
  return with_public_errors([&] { return Access::verify(program, specification, options); });
}

std::string_view to_string(Outcome outcome) {
  constexpr std::array kNames{"proved", "unsafe", "diverges", "unknown", "timeout", "out_of_memory"};
  return kNames.at(static_cast<std::size_t>(outcome));
}

Outcome Verdict::outcome() const {
  const wp::verify::Outcome& outcome = state_->verdict.outcome;
  if (std::holds_alternative<wp::verify::Proved>(outcome)) return Outcome::proved;
  if (std::holds_alternative<wp::verify::Unsafe>(outcome)) return Outcome::unsafe;
  if (std::holds_alternative<wp::verify::Diverges>(outcome)) return Outcome::diverges;
  const auto* stopped = std::get_if<wp::verify::OutOfBudget>(&outcome);
  return stopped == nullptr ? Outcome::unknown : outcome_of(stopped->resource);
}

Property Verdict::property() const { return property_of(state_->task.property); }

bool Verdict::is_safe() const { return outcome() == Outcome::proved || state_->verdict.safety.has_value(); }

bool Verdict::is_vacuous() const { return state_->verdict.vacuous; }

std::optional<Finding> Verdict::finding() const {
  const auto summary = with_public_errors([&] {
    return wp::render::summary_of({state_->task, state_->verdict});
  });
  if (!summary.finding) return std::nullopt;
  const wp::Sources& sources = *state_->task.sources;
  Finding finding{
      summary.finding->kind, message_of(summary.finding->span, summary.finding->message, sources), {}};
  for (const wp::Note& note : summary.finding->notes)
    finding.notes.push_back(message_of(note.span, note.message, sources));
  return finding;
}

std::string Verdict::render(Format format) const {
  const wp::render::Result result{state_->task, state_->verdict};
  return with_public_errors([&] {
    switch (format) {
      case Format::text:
        break;
      case Format::proof:
        return wp::render::text(result, {.proof = true});
      case Format::explanation:
        return wp::render::text(result, {.explain = true});
      case Format::dot:
        return wp::render::dot(result, {.proof = true});
      case Format::latex:
        return wp::render::latex({&result, 1});
      case Format::html:
        return wp::render::html({&result, 1});
      case Format::json:
        return wp::render::json({&result, 1});
      case Format::sarif:
        return wp::render::sarif({&result, 1});
    }
    return wp::render::text(result);
  });
}

std::optional<std::string> Verdict::certificate() const {
  const auto document = [&](const auto& evidence) {
    return wp::certificate::document(std::array{wp::certificate::entry(state_->task, evidence)});
  };
  const wp::verify::Outcome* outcome = &state_->verdict.outcome;
  if (const auto* proved = std::get_if<wp::verify::Proved>(outcome)) return document(proved->theorem.proof());
  if (const auto* unsafe = std::get_if<wp::verify::Unsafe>(outcome)) return document(unsafe->run.witness());
  if (const auto* endless = std::get_if<wp::verify::Diverges>(outcome))
    return document(endless->run.witness());
  return std::nullopt;
}

}  // namespace while_prove
