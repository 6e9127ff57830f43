// JSON, SARIF and escaping. tests/outputs/ hands the other formats to the programs that read them.
#include <catch2/catch.hpp>
#include <nlohmann/json.hpp>
#include <random>

#include "common/process.hpp"
#include "render/escape.hpp"
#include "render/latex/latex_math.hpp"
#include "render/proof/proof_view.hpp"
#include "render/results.hpp"
#include "syntax/module.hpp"

namespace wp::test {
namespace {

using nlohmann::json;

Answer double_free() {
  return replayed("fields: next;\nprecondition: x->nil;\nfree(x);\nfree(x)", {{0}}, 1,
                  interpret::ending::Faults{interpret::FaultKind::double_free});
}

TEST_CASE("Every field of version 1 of the report keeps its name and its value", "[render]") {
  const Answer proof = proved(traversal_proof());
  const Answer fault = double_free();
  const std::vector<render::Result> results{proof.result(), fault.result()};
  const json report =
      json::parse(render::json(results, {.proof = true, .explain = true, .statistics = true}));
  const json sample = json::parse(contents(WP_SOURCE_DIR "/tests/render/report-1.json"));
  for (const json& change : json::diff(sample, report)) {
    CAPTURE(change.dump());
    CHECK(change.at("op") == "add");
  }
  CHECK(report.at("exit") == 1);
}

TEST_CASE("SARIF gives the witness as a code flow", "[render]") {
  const json result =
      json::parse(render::sarif(double_free().results())).at("/runs/0/results/0"_json_pointer);
  CHECK(result.at("ruleId") == "unsafe");
  CHECK(result.at("/relatedLocations/0/message/text"_json_pointer) == "freed here");
  std::vector<int> lines;
  for (const json& step : result.at("/codeFlows/0/threadFlows/0/locations"_json_pointer)) {
    lines.push_back(step.at("/location/physicalLocation/region/startLine"_json_pointer));
  }
  CHECK(lines == std::vector{2, 3, 4});
}

TEST_CASE("SARIF suits code scanning, which makes an alert of every result", "[render]") {
  const Answer proof = proved(traversal_proof());
  const Answer fault = double_free();
  const std::vector<render::Result> results{proof.result(), fault.result()};
  const json all = json::parse(render::sarif(results)).at("/runs/0"_json_pointer);
  CHECK(all.at("/results/0/kind"_json_pointer) == "pass");
  CHECK(all.at("/results/0/level"_json_pointer) == "none");
  for (const json& rule : all.at("/tool/driver/rules"_json_pointer)) {
    CHECK(rule.at("/defaultConfiguration/level"_json_pointer) != "none");
    CHECK_FALSE(rule.at("/fullDescription/text"_json_pointer).get<std::string>().empty());
    CHECK_FALSE(rule.at("/help/text"_json_pointer).get<std::string>().empty());
  }
  CHECK(json::parse(render::sarif(results, false)).at("/runs/0/results"_json_pointer) ==
        json::array({all.at("/results/1"_json_pointer)}));
}

TEST_CASE("Every file says that a limit was reached", "[render]") {
  Answer answer = double_free();
  answer.verdict = {verify::OutOfBudget{Resource::time}};
  CHECK(json::parse(render::sarif(answer.results())).at("/runs/0/results/0/ruleId"_json_pointer) ==
        "timeout");
  CHECK_THAT(render::latex(answer.results()), Catch::Contains("The time limit was reached."));
  CHECK_THAT(render::html(answer.results()), Catch::Contains(R"("verdict":"timeout")"));
}

TEST_CASE("Formulas are set as mathematics", "[render]") {
  const Task task = syntax::parse_task(
      "lseg { a=b => lseg(a, b, 0) }; precondition: x!=nil * lseg(a_b', x, (n * 2)) * ls(x, nil); skip");
  CHECK(
      render::latex_formula(render::precondition_tokens(task)) ==
      R"(\mathsf{nil}\neq \mathit{x}\wedge \mathsf{lseg}^{1}(\mathit{a\_b}',\mathit{x},(\mathit{n}\cdot {2})))"
      R"(\ast \mathsf{ls}^{2}(\mathit{x},\mathsf{nil}))");
}

TEST_CASE("Escaped text holds nothing that its format would act on", "[render]") {
  CHECK(render::xml_escaped("</script>&\"") == "&#60;/script&#62;&#38;&#34;");
  CHECK(render::latex_escaped("\\input{x} 5%_&\xC3\xA9") ==
        "\\symbol{92}input\\{x\\}\\ 5\\%\\_\\&\\wpchar{\xC3\xA9}{00E9}");
  CHECK(render::uri_escaped("a b/c#d:\xC3\xA9.wl") == "a%20b/c%23d%3A%C3%A9.wl");

  std::mt19937 random(1);
  for (int round = 0; round < 1000; ++round) {
    std::string bytes(16, ' ');
    for (char& byte : bytes) byte = static_cast<char>(random());
    CAPTURE(round);
    const std::string escaped = render::xml_escaped(bytes);
    REQUIRE(escaped.find_first_of(std::string("<>\"'\x1b\0", 6)) == std::string::npos);
    REQUIRE_NOTHROW(json(escaped).dump());  // It throws on bytes that are not UTF-8.
  }
}

}  // namespace
}  // namespace wp::test
