#include <array>
#include <catch2/catch.hpp>

#include "support/files.hpp"
#include "syntax/ebnf.hpp"
#include "syntax/parser.hpp"

namespace wp::testing {
namespace {

std::string spelled(const Tokens& tokens, std::mt19937& random) {
  constexpr std::array kGaps{" ", " ", " ", "\n", "\r\n\t", " /* ; od \xFF */ ", " // fi\n"};
  std::string text;
  for (const std::string& token : tokens)
    text += (token[0] == '^' ? "" : kGaps.at(random() % kGaps.size())) + token;
  return text;
}

// Empty if the text parses.
std::string objection_to(const std::string& text, const std::string& rule) {
  Sources sources;
  const FileId file = sources.add("input", text);
  try {
    rule == "program" ? syntax::parse_program(sources, file) : syntax::parse_definitions(sources, file);
    return "";
  } catch (const InputError& error) {
    return error.details().message;
  }
}

bool is_side_condition(const std::string& objection) {
  return objection == "the fields are declared twice" || objection.ends_with("stands outside any loop");
}

void mutate(Tokens& tokens, const Tokens& vocabulary, std::mt19937& random) {
  const auto place = [&] { return tokens.begin() + static_cast<std::ptrdiff_t>(random() % tokens.size()); };
  const std::string& word = vocabulary[random() % vocabulary.size()];
  const auto how = random() % 3;
  if (tokens.empty()) return tokens.push_back(word);
  if (how != 0) tokens.insert(how == 1 ? place() : tokens.erase(place()), word);
  if (how == 0) tokens.erase(place());
}

TEST_CASE("The parser accepts what the grammar describes, and nothing else", "[grammar]") {
  const Ebnf grammar(read_file(WP_SOURCE_DIR "/grammar/while.ebnf"));
  const std::string rule = GENERATE("program", "definitions_file");
  const Tokens callee{"proc", "f", "(", ")", "precondition", ":", "emp", ";", "{", "}"};
  std::mt19937 random(1);
  std::array<int, 2> seen{};  // Refused, accepted.
  for (int round = 0; round < 4000; ++round) {
    Tokens tokens = grammar.sentence(rule, random);
    const bool mutated = round % 2 == 0;
    if (mutated) mutate(tokens, grammar.vocabulary(), random);
    if (rule == "program") tokens.insert(tokens.begin(), callee.begin(), callee.end());
    const std::string text = spelled(tokens, random);
    const std::string objection = objection_to(text, rule);
    if (is_side_condition(objection)) continue;
    CAPTURE(text, objection);
    REQUIRE(objection.empty() == (!mutated || grammar.describes(rule, tokens)));
    ++seen.at(objection.empty() ? 1 : 0);
  }
  CHECK(seen[0] > 400);
  CHECK(seen[1] > 400);
}

}  // namespace
}  // namespace wp::testing
