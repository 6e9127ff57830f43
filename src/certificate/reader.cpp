#include "certificate/reader.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "certificate/decoder.hpp"
#include "certificate/vocabulary.hpp"
#include "support/files.hpp"

namespace wp::certificate {
namespace {

constexpr std::size_t kLargestCertificateMib = 1024;

nlohmann::json parse_document(const std::string& name, const std::string& text) {
  try {
    return nlohmann::json::parse(text);
  } catch (const nlohmann::json::parse_error& error) {
    if (text.empty()) throw InputError(name, "not a certificate: the file is empty");
    if (error.byte > text.size())
      throw InputError(name, "the certificate is truncated: its JSON ends too early");
    const auto line = 1 + std::ranges::count(std::string_view(text).substr(0, error.byte - 1), '\n');
    throw InputError(name, "not a certificate: line " + std::to_string(line) + " is not valid JSON");
  } catch (const nlohmann::json::out_of_range&) {
    throw InputError(name, "not a certificate: it holds a number that is too large");
  }
}

}  // namespace

struct Certificate::Document {
  nlohmann::json entries;
};

Certificate::Certificate(const std::string& name, const std::string& text) {
  nlohmann::json root = parse_document(name, text);
  if (!root.is_object() || root["format"] != kFormat) {
    throw InputError(name, R"(not a certificate: it lacks "format": ")" + std::string(kFormat) + '"');
  }
  if (!root["version"].is_number_integer()) throw InputError(name, "the certificate has no version number");
  if (root["version"] < 1 || root["version"] > kVersion) {
    throw InputError(name, "the certificate has version " + root["version"].dump() +
                               ", and this release reads versions 1 to " + std::to_string(kVersion));
  }
  if (!root["entries"].is_array()) throw InputError(name, "the certificate has no list of entries");
  for (nlohmann::json& entry : root["entries"]) {
    if (!entry.is_object() || !(entry["spec"].is_null() || entry["spec"].is_string())) {
      throw InputError(name, "an entry of the certificate does not name its specification");
    }
    specifications_.push_back(entry["spec"].is_null() ? std::nullopt
                                                      : std::optional(entry["spec"].get<std::string>()));
  }
  document_ = std::make_shared<const Document>(Document{std::move(root["entries"])});
}

Certificate Certificate::load(const std::string& path) {
  return {input_name(path), read_file(path, kLargestCertificateMib)};
}

Evidence Certificate::read(const Task& task, Budget& budget) const {
  std::optional<std::string> name = task.specification.key();
  if (name) {  // JSON holds only UTF-8, so the writer has replaced any other bytes.
    const std::string written =
        nlohmann::json(*name).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
    name = nlohmann::json::parse(written).get<std::string>();
  }
  const auto found = std::ranges::find(specifications_, name);
  if (found == specifications_.end()) return Misfit{"the certificate has no entry for this specification"};
  return decode(document_->entries[static_cast<std::size_t>(found - specifications_.begin())], task, budget);
}

}  // namespace wp::certificate
