// cli/while_explore/answers.hpp: gathers the answer for each specification, as text or as JSON.
#pragma once

#include <nlohmann/json.hpp>
#include <string>
#include <string_view>

#include "cli/session.hpp"
#include "interpret/replay.hpp"
#include "render/json/envelope.hpp"

namespace wp::cli {

class Answers {
 public:
  explicit Answers(Session& session) : session_(session) {}

  // Prints the text at once, or keeps the details, an object, for the report.
  void add(const Task& task, Status status, std::string_view verdict, const std::string& text,
           const render::Json& details);
  [[noreturn]] void finish(const std::string& last_text = "");

 private:
  Session& session_;
  Status status_ = Status::success;
  render::Json results_ = render::Json::array();
};

std::string limit_verdict(Resource resource);
std::string limit_words(Resource resource);

// What is wrong with a run that faults or never ends, with the source lines concerned.
std::string finding_text(const Task& task, const interpret::Replayed& run);
render::Json finding_json(const Task& task, const interpret::Replayed& run);
std::string steps_text(const Task& task, const interpret::Replayed& run);
render::Json witness_json(const Task& task, const interpret::Replayed& run);

}  // namespace wp::cli
