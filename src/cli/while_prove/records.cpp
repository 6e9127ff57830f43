#include "cli/while_prove/records.hpp"

#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>

#include "render/words.hpp"

namespace wp::cli {
namespace {

using render::Json;

// The last that any of its specifications has is the verdict of a file. The exit status rises with it.
constexpr std::array<std::string_view, 7> kVerdicts{"proved",  "unknown", "diverges", "unsafe",
                                                    "timeout", "memory",  "error"};

const Json& worst_of(const Json& results) {
  return *std::max_element(results.begin(), results.end(), [](const Json& left, const Json& right) {
    return std::ranges::find(kVerdicts, left.at("verdict").get<std::string>()) <
           std::ranges::find(kVerdicts, right.at("verdict").get<std::string>());
  });
}

std::size_t count_of(const Json& results, std::string_view verdict) {
  return static_cast<std::size_t>(std::count_if(results.begin(), results.end(), [&](const Json& result) {
    return result.at("verdict").get<std::string>() == verdict;
  }));
}

std::string verdict_of(const Json& report) {
  const Json& error = report.at("error");
  if (error.is_null()) return worst_of(report.at("results")).at("verdict");
  const std::string kind = error.at("kind");
  return kind == "timeout" || kind == "memory" ? kind : "error";
}

// An error or a warning, after its place if it has one.
std::string remark_text(const Json& remark, const std::string& file) {
  const std::string home = remark.value("/location/file"_json_pointer, remark.value("file", file));
  std::string text = home == file ? "" : home + ": ";
  if (remark.contains("location")) text += "line " + remark.at("location").at("line").dump() + ": ";
  return text + remark.at("message").get<std::string>();
}

std::string details_of(const Json& results, const std::string& file) {
  std::string text;
  const Json& worst = worst_of(results);
  if (worst.at("verdict") != "proved" && !worst.at("spec").is_null()) {
    const std::string key = worst.at("spec");
    text += worst.contains("procedure") ? ": " + key : ": \"" + key + '"';
  }
  if (!worst.at("finding").is_null()) text += ": " + worst.at("finding").at("message").get<std::string>();
  if (results.size() > 1) {
    text += " (" + std::to_string(count_of(results, "proved")) + " of " + std::to_string(results.size()) +
            " specifications proved)";
  }
  for (const Json& result : results) {
    if (!result.at("warnings").empty())
      return text + "; warning: " + remark_text(result.at("warnings")[0], file);
  }
  return text;
}

}  // namespace

Json file_record(const std::string& file, const Json& report) {
  return {{"file", file},
          {"verdict", verdict_of(report)},
          {"exit", report.at("exit")},
          {"error", report.at("error")},
          {"specifications", report.at("results")}};
}

std::string record_line(const Json& record) {
  const std::string file = record.at("file");
  const Json& error = record.at("error");
  return render::one_line(file + ": " + render::capitalised(record.at("verdict")) +
                          (error.is_null() ? details_of(record.at("specifications"), file)
                                           : ": " + remark_text(error, file))) +
         "\n";
}

std::string summary_line(const Json& records) {
  render::Words counts;
  for (const std::string_view verdict : kVerdicts) {
    const std::size_t count = count_of(records, verdict);
    if (count != 0 || verdict == "proved")
      counts.push_back(std::to_string(count) + " " + std::string(verdict));
  }
  return render::counted(records.size(), "file") + ": " + render::join(counts, ", ") + "\n";
}

}  // namespace wp::cli
