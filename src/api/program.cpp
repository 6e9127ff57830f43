#include "api/access.hpp"

namespace while_prove {
namespace {

wp::syntax::Input input_of(Source&& source) { return {std::move(source.name), std::move(source.text)}; }

}  // namespace

Source read_source(const std::string& path) {
  wp::syntax::Input input = with_public_errors([&] { return wp::syntax::read_input(path); });
  return {std::move(input.name), std::move(input.text)};
}

Program::Program(Source program, std::optional<Source> definitions) {
  std::optional<wp::syntax::Input> library;
  if (definitions) library = input_of(std::move(*definitions));
  state_ = with_public_errors([&] {
    return std::make_shared<const State>(
        State{wp::syntax::Module(input_of(std::move(program)), std::move(library))});
  });
}

std::vector<Message> Program::warnings() const {
  const wp::Sources& sources = *state_->module.sources();
  std::vector<Message> all;
  for (const wp::Diagnostic& warning : state_->module.warnings())
    all.push_back({sources.name(warning.span.file), range_of(warning.span, sources),
                   warning.message + "; " + warning.hint});
  return all;
}

std::vector<Specification> Program::specifications() const {
  std::vector<Specification> all;
  for (const wp::syntax::Claim& claim : state_->module.claims()) {
    const wp::syntax::ast::Specification& written = *claim.written;
    all.push_back({claim.name, std::nullopt, range_of(written.span, *state_->module.sources()),
                   claim.procedure(), claim.lemma()});
    if (written.property) all.back().property = property_of(*written.property);
  }
  return all;
}

}  // namespace while_prove
