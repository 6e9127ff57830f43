#include <catch2/catch.hpp>
#include <nlohmann/json.hpp>

#include "cli/examples.hpp"

namespace wp::test {
namespace {

constexpr const char* kDraft = "// Walks.\nfields: next;\nwhile x != nil do x := x.next od\n";

TEST_CASE("while_abduce prints the completed file and nothing else", "[cli]") {
  using Words = std::vector<std::string>;
  const Finished done = run(
      "while_abduce", GENERATE(Words{"-T", "-"}, Words{"-pd", "-sd", "-M", "20", "-s", "-P", "-"}), kDraft);
  CHECK(done.status == 0);
  CHECK(done.out ==
        "// Walks.\nfields: next;\nprecondition: ls(x, nil);\nwhile x != nil do x := x.next od\n");
}

TEST_CASE("while_abduce says what it cannot do on standard error", "[cli]") {
  const Finished unknown = run("while_abduce", {"-"}, "fields: next; x := nil; y := x.next");
  CHECK(unknown.status == 1);
  CHECK(unknown.out.empty());
  CHECK(unknown.err.starts_with("Unknown: "));
  CHECK(run("while_abduce", {"-"}, "x := ").status == 3);
  CHECK_THAT(
      run("while_abduce", {"-"}, "x := nil;\nif x != nil then y := x fi").err,
      Catch::Contains("<stdin>:2:18: note: no state of the precondition was seen to reach this command"));
}

TEST_CASE("while_abduce reports as JSON", "[cli]") {
  const auto result = nlohmann::json::parse(run("while_abduce", {"--json", "-"}, kDraft).out)["results"][0];
  CHECK(result["verdict"] == "proved");
  CHECK(result["inferred"][0]["precondition"] == "ls(x, nil)");
  CHECK(prove(result["program"]).status == 0);
}

}  // namespace
}  // namespace wp::test
