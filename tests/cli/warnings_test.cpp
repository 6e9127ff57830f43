#include <catch2/catch.hpp>
#include <nlohmann/json.hpp>

#include "cli/examples.hpp"

namespace wp::test {
namespace {

constexpr const char* kUsesNull =
    R"(spec "a" { precondition: emp } spec "b" { precondition: emp } x := NULL)";

TEST_CASE("Each tool warns once on standard error, and goes on", "[cli]") {
  const std::string warning = prove(kUsesNull).err;
  CHECK(line_of(warning, 1).starts_with("<stdin>:1:68: warning: 'NULL' is a variable"));
  CHECK(line_of(warning, 3).ends_with("did you mean 'nil'?"));
  CHECK(line_of(warning, 4).empty());
  CHECK(prove(kUsesNull).status == 0);
  const Scratch scratch;
  CHECK(run("while_explore", {"--out", scratch.path("tests"), "-"}, kUsesNull).err.starts_with(warning));
  CHECK(run("while_synth", {"-"}, kUsesNull).err.starts_with(warning));
  CHECK(run("while_check", {"-", "no-such-certificate.json"}, kUsesNull).err.starts_with(warning));
}

TEST_CASE("Warnings are in the JSON report and in SARIF", "[cli]") {
  const auto report = nlohmann::json::parse(prove(kUsesNull, {"--json"}).out);
  CHECK(report["results"][1]["warnings"][0]["hint"] == "did you mean 'nil'?");
  CHECK(report["results"][1]["warnings"][0]["location"]["column"] == 68);
  std::istringstream log(prove(kUsesNull, {"--sarif", "-"}).out);
  nlohmann::json sarif;
  log >> sarif;
  CHECK(sarif["runs"][0]["results"].size() == 3);
  CHECK(sarif["runs"][0]["results"][2]["ruleId"] == "suspicious-name");
}

}  // namespace
}  // namespace wp::test
