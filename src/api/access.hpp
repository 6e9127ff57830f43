// api/access.hpp: what lies behind the installed headers, and the translation into their types.
//
// The installed headers name no type of the layers, so the layers can change without breaking users.
#pragma once

#include <while_prove/verify.hpp>

#include "support/budget.hpp"
#include "syntax/module.hpp"

namespace while_prove {

struct Program::State {
  wp::syntax::Module module;
};

struct Access {
  static const wp::syntax::Module& module(const Program& program) { return program.state_->module; }
  static Verdict verify(const Program& program, const Specification& specification, const Options& options);
};

inline Position position_of(wp::Position position) { return {position.line, position.column}; }

inline Range range_of(wp::Span span, const wp::Sources& sources) {
  return {position_of(sources.position(span)), position_of(sources.position(span.file, span.end))};
}

inline Message message_of(wp::Span span, const std::string& text, const wp::Sources& sources) {
  return {sources.name(span.file), range_of(span, sources), text};
}

inline wp::syntax::Input input_of(Source source) { return {std::move(source.name), std::move(source.text)}; }

inline std::optional<wp::syntax::Input> input_of(std::optional<Source> source) {
  return source ? std::optional(input_of(std::move(*source))) : std::nullopt;
}

inline Outcome outcome_of(wp::Resource resource) {
  return resource == wp::Resource::time ? Outcome::timeout : Outcome::out_of_memory;
}

inline wp::Property property_of(Property property) {
  return property == Property::safety ? wp::Property::safety : wp::Property::termination;
}

inline Property property_of(wp::Property property) {
  return property == wp::Property::safety ? Property::safety : Property::termination;
}

// Runs work that calls the layers, and turns their exceptions into the public ones.
template <typename Work>
auto with_public_errors(Work work) {
  try {
    return work();
  } catch (const wp::InputError& error) {
    const auto& [file, message, hint, begin, end] = error.details();
    throw InputError(error.what(), {file, {position_of(begin), position_of(end)}, message}, hint);
  } catch (const wp::InternalError& error) {
    throw InternalError(error.what());
  }
}

}  // namespace while_prove
