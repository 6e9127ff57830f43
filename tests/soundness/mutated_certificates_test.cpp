// A changed certificate, or one that is checked against a changed task, is valid only if it is still right.
#include <catch2/catch.hpp>
#include <map>
#include <nlohmann/json.hpp>

#include "soundness/evidence.hpp"
#include "soundness/oracle.hpp"
#include "soundness/programs.hpp"
#include "syntax/module.hpp"

namespace wp::test {
namespace {

using Json = nlohmann::json;
using Kind = certificate::Finding::Kind;

// Between them they need derived predicates, lemmas, disjuncts and every kind of measure.
const std::array kCorrect{
    "seg { x=y => seg(x,y) | x!=y * x->z' * seg(z',y) => seg(x,y) }; fields: next;"
    "precondition: seg(x,nil); postcondition: seg(y,nil);"
    "y := nil; while x!=nil do t := x.next; x.next := y; y := x; x := t od",

    "chain { x=nil => chain(x) | x->z' * chain(z') => chain(x) }; fields: next;"
    "precondition: chain(x) * chain(y) \\/ x=nil * y=nil; postcondition: chain(x);"
    "if x=nil then x := y else t := x; while t.next!=nil do t := t.next od; t.next := y fi",

    "fields: left, right; precondition: bt(x); postcondition: emp;"
    "while x!=nil do y := x.left; if y=nil then t := x.right; free(x); x := t "
    "else x.left := y.right; y.right := x; x := y fi od",

    "len { x=nil * n=0 => len(x,n) | n>0 * x->y' * len(y',n-1) => len(x,n) }; fields: next;"
    "precondition: len(x,n); while n > 0 do x := x.next; n := n - 1 od; assert(x = nil)",

    "precondition: n >= 0; postcondition: i = n;"
    "i := 0; while i < n do m := i; while m > 0 do m := m - 1 od; i := i + 1 od",
};

const std::array kIncorrect{
    "fields: next; precondition: ls(x,nil); while x!=nil do y := x.next; x := y.next od",
    "fields: next; precondition: x->y * ls(y,x); while x!=nil do x := x.next od",
    "precondition: n >= 0; m := 0; while n != 0 do n := n - 2; m := m + 1 od",
};

std::string certificate_for(const Task& task) {
  std::string text = certificate_of(task, verify::verify(task, {.seconds = 0}));
  REQUIRE_FALSE(text.empty());
  return text;
}

// Every value at or under a field of this name.
void collect(Json& value, const std::string& key, bool inside, std::vector<Json*>& places) {
  if (inside) places.push_back(&value);
  if (!value.is_structured()) return;
  for (const auto& item : value.items()) collect(item.value(), key, inside || item.key() == key, places);
}

// Drops or repeats an item of a list, or swaps a word or number for another that stands under such a field.
bool mutate(Json& document, const std::string& key, Dice& dice) {
  std::vector<Json*> places;
  collect(document, key, false, places);
  if (places.empty()) return false;
  Json& place = *dice.pick(places);
  const Json& other = *dice.pick(places);
  if (place.is_array() && !place.empty()) {
    const std::size_t position = dice.below(place.size());
    if (dice.percent(30)) place.push_back(Json(place[position]));
    if (dice.percent(80)) place.erase(position);
  } else if (place.is_number()) {
    place = other.is_number() && other != place ? other.get<int>() : place.get<int>() + 1;
  } else if (place.is_string() && other.is_string()) {
    place = other;
  }
  return true;
}

TEST_CASE("A changed proof is valid only if each of its sequents is still true", "[soundness]") {
  const std::string key = GENERATE("atoms", "equal", "unequal", "facts", "premises", "rule", "point",
                                   "measures", "substitution", "consumed", "definitions", "conclusions");
  Dice dice(Catch::rngSeed());
  Oracle oracle(Catch::rngSeed());
  int rejected = 0;
  static std::map<const char*, Json> originals;
  for (const char* text : kCorrect) {
    const Task task = syntax::parse_task(text, Property::termination);
    Json& original = originals[text];
    if (original.is_null()) original = Json::parse(certificate_for(task));
    for (int i = 0; i < 12; ++i) {
      Json changed = original;
      if (!mutate(changed, key, dice) || changed == original) continue;
      if (finding_on(changed.dump(), task) == Kind::invalid) {
        ++rejected;
        continue;
      }
      Budget budget;
      const auto proof =
          std::get<kernel::Proof>(certificate::Certificate("", changed.dump()).read(task, budget));
      const std::string found = oracle.refute(task, proof);
      INFO(text << "\n" << Json::diff(original, changed) << "\n" << found);
      CHECK(found.empty());
    }
  }
  CAPTURE(key);
  CHECK(rejected > 0);
}

TEST_CASE("A proof that drops a case, or its measures, is invalid", "[soundness]") {
  const Task task = syntax::parse_task(GENERATE(from_range(kCorrect)), Property::termination);
  Json document = Json::parse(certificate_for(task));
  Json& nodes = document["entries"][0]["proof"]["nodes"];
  for (Json& node : nodes) {
    if (node.value("premises", Json::array()).size() < 2) continue;
    const Json premises = node["premises"];
    node["premises"].erase(premises.size() - 1);
    CHECK(finding_on(document.dump(), task) == Kind::invalid);
    node["premises"] = premises;
  }
  CHECK(finding_on(document.dump(), task) == Kind::proved);
  for (Json& node : nodes) node.erase("measures");
  CHECK(finding_on(document.dump(), task) == Kind::invalid);
}

TEST_CASE("A proof of safety does not show termination, nor an endless run a fault", "[soundness]") {
  for (const char* text : {kIncorrect[1], kIncorrect[2]}) {
    const Task safety = syntax::parse_task(text, Property::safety);
    const Task termination = syntax::parse_task(text, Property::termination);
    CHECK(finding_on(certificate_for(safety), safety) == Kind::proved);
    CHECK(finding_on(certificate_for(safety), termination) == Kind::invalid);
    CHECK(finding_on(certificate_for(termination), termination) == Kind::diverges);
    CHECK(finding_on(certificate_for(termination), safety) == Kind::invalid);
  }
}

// The same program, definitions and specification but for one slip.
Task slipped(std::string& text, Dice& dice) {
  for (const std::string original = text;;) {
    try {
      text = with_a_slip(original, dice);
      return syntax::parse_task(text, Property::termination);
    } catch (const InputError&) {
      continue;
    }
  }
}

TEST_CASE("A proof does not carry over to a false claim", "[soundness]") {
  const std::string original = GENERATE(from_range(kCorrect));
  const std::string written = certificate_for(syntax::parse_task(original, Property::termination));
  Dice dice(Catch::rngSeed());
  Oracle oracle(Catch::rngSeed());
  int false_claims = 0;
  for (int i = 0; i < 30; ++i) {
    std::string text = original;
    const Task task = slipped(text, dice);
    const std::string found = oracle.refute(task);
    if (found.empty()) continue;
    ++false_claims;
    CAPTURE(text, found);
    CHECK(finding_on(written, task) == Kind::invalid);
  }
  CHECK(false_claims >= 5);
}

TEST_CASE("A witness does not carry over to a true claim, even if it is changed", "[soundness]") {
  const std::string original = GENERATE(from_range(kIncorrect));
  const Json written = Json::parse(certificate_for(syntax::parse_task(original, Property::termination)));
  Dice dice(Catch::rngSeed());
  int true_claims = 0;
  for (int i = 0; i < 200 && true_claims < 5; ++i) {
    std::string text = original;
    const Task task = slipped(text, dice);
    if (!std::holds_alternative<verify::Proved>(quick_verdict(task).outcome)) continue;
    ++true_claims;
    Json changed = written;
    for (int round = 0; round < 20; ++round) {
      CAPTURE(text, changed.dump());
      CHECK(finding_on(changed.dump(), task) == Kind::invalid);
      changed = written;
      mutate(changed, "witness", dice);
    }
  }
  CHECK(true_claims > 0);
}

}  // namespace
}  // namespace wp::test
