#include "render/json/envelope.hpp"

#include <nlohmann/json.hpp>

namespace wp::render {
namespace {

constexpr int kBadInputStatus = 3;

std::string enveloped(std::string_view tool, int exit_status, Json results, Json error) {
  return json_text({{"format", "while_prove-report"},
                    {"version", kReportVersion},
                    {"tool", tool},
                    {"exit", exit_status},
                    {"results", std::move(results)},
                    {"error", std::move(error)}});
}

Json range_of(const std::string& file, Position begin, Position end) {
  return {{"file", file},
          {"line", begin.line},
          {"column", begin.column},
          {"end_line", end.line},
          {"end_column", end.column}};
}

}  // namespace

std::string json_report(std::string_view tool, int exit_status, Json results) {
  return enveloped(tool, exit_status, std::move(results), nullptr);
}

std::string json_error(std::string_view tool, const InputError& error) {
  const InputError::Details& details = error.details();
  Json object{{"kind", "input"}, {"message", details.message}, {"file", details.file}};
  if (details.begin.line != 0) object["location"] = range_of(details.file, details.begin, details.end);
  if (!details.hint.empty()) object["hint"] = details.hint;
  return enveloped(tool, kBadInputStatus, Json::array(), std::move(object));
}

std::string json_error(std::string_view tool, int exit_status, std::string_view kind,
                       std::string_view message) {
  return enveloped(tool, exit_status, Json::array(), {{"kind", kind}, {"message", message}});
}

Json claim_identity(const Specification& specification) {
  const std::optional<std::string> key = specification.key();
  Json object{{"spec", key ? Json(*key) : Json()}};
  if (specification.procedure) object["procedure"] = *specification.procedure;
  if (specification.lemma) object["lemma"] = *specification.lemma;
  return object;
}

Json json_location(Span span, const Sources& sources) {
  return range_of(sources.name(span.file), sources.position(span), sources.position(span.file, span.end));
}

std::string json_text(const Json& value) {
  return value.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

}  // namespace wp::render
