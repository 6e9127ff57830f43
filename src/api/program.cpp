#include "api/access.hpp"

namespace while_prove {

Source read_source(const std::string& path) {
  wp::syntax::Input input = with_public_errors([&] { return wp::syntax::read_input(path); });
  return {std::move(input.name), std::move(input.text)};
}

Program::Program(Source program, std::optional<Source> definitions) {
  state_ = with_public_errors([&] {
    return std::make_shared<const State>(
        State{wp::syntax::Module(input_of(std::move(program)), input_of(std::move(definitions)))});
  });
}

std::vector<Message> Program::warnings() const {
  const wp::Sources& sources = *state_->module.sources();
  std::vector<Message> all;
  for (const wp::Diagnostic& warning : state_->module.warnings())
    all.push_back(message_of(warning.span, warning.message + "; " + warning.hint, sources));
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
