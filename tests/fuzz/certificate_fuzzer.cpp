// Any bytes, as a certificate for the sample programs: they give a finding or an InputError, and never show
// the opposite of what the sample's own certificate does.
#include <cstdint>
#include <cstdlib>
#include <filesystem>

#include "certificate/check.hpp"
#include "syntax/module.hpp"

namespace wp::certificate {
namespace {

struct Sample {
  Task task;
  bool is_true = false;
};

std::vector<Sample> load_samples() {
  std::vector<Sample> samples;
  for (const auto& file : std::filesystem::directory_iterator(WP_SOURCE_DIR "/tests/certificate/v1")) {
    std::filesystem::path path = file.path();
    if (path.extension() != ".wl") continue;
    const std::vector<Task> tasks = syntax::load_module(path).tasks(Property::termination);
    const Certificate own = Certificate::load(path.replace_extension(".json"));
    Budget budget;
    for (const Task& task : tasks)
      samples.push_back({task, check(own, task, budget).kind == Finding::Kind::proved});
  }
  return samples;
}

void exercise(const std::string& text) {
  static const std::vector<Sample> kSamples = load_samples();
  const Certificate certificate("fuzz.json", text);
  for (const Sample& sample : kSamples) {
    Budget budget(2, 0);
    const Finding::Kind kind = check(certificate, sample.task, budget).kind;
    if (kind != Finding::Kind::invalid && (kind == Finding::Kind::proved) != sample.is_true) std::abort();
  }
}

}  // namespace
}  // namespace wp::certificate

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  try {
    wp::certificate::exercise(std::string(data, data + size));
  } catch (const wp::InputError&) {
    return 0;
  } catch (const wp::Exhausted&) {
    return 0;
  }
  return 0;
}
