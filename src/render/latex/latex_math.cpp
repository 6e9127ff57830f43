#include "render/latex/latex_math.hpp"

#include <array>
#include <boost/algorithm/string/split.hpp>
#include <boost/algorithm/string/trim.hpp>

#include "render/escape.hpp"
#include "render/formula/layout.hpp"

namespace wp::render {
namespace {

constexpr std::size_t kSourceLineWidth = 125;  // TeX reads lines of bounded length.
constexpr std::size_t kWidestWord = 70;

constexpr std::array<std::pair<std::string_view, std::string_view>, 14> kMathSigns{{
    {"->", "\\mapsto "},
    {"=>", "\\Rightarrow "},
    {"!=", "\\neq "},
    {"<=", "\\leq "},
    {">=", "\\geq "},
    {"{", "\\{"},
    {"}", "\\}"},
    {"%", "\\bmod "},
    {"*", "\\cdot "},
    {"[", "\\lbrack "},
    {"++", "\\mathbin{+\\!\\!+}"},
    {"~", "\\sim "},
    {"in", "\\in "},
    {"notin", "\\notin "},
}};

std::string math_sign(const std::string& text) {
  const std::string bare = boost::trim_copy(text);
  const auto* known =
      std::ranges::find_if(kMathSigns, [&](const auto& entry) { return entry.first == bare; });
  return known == kMathSigns.end() ? bare : std::string(known->second);
}

std::string math_token(const Token& token) {
  const std::string_view text = token.text;
  switch (token.kind) {
    case Token::Kind::variable: {
      const std::size_t prime = std::min(text.find('\''), text.size());
      return "\\mathit{" + latex_escaped(text.substr(0, prime)) + "}" + std::string(text.substr(prime));
    }
    case Token::Kind::number:
      return "{" + token.text + "}";
    case Token::Kind::constant:
      return "\\mathsf{" + latex_escaped(text) + "}";
    case Token::Kind::tag:
      return "^{" + token.text.substr(1) + "}";
    case Token::Kind::sign:
      return math_sign(token.text);
    case Token::Kind::star:
      return "\\ast ";
    case Token::Kind::conjunction:
      return "\\wedge ";
    case Token::Kind::disjunction:
      return "\\vee ";
    case Token::Kind::word:
      break;
  }
  return "\\wpcode{" + latex_escaped(text) + "}";
}

}  // namespace

std::string latex_formula(const Tokens& formula) {
  std::string math;
  for (std::size_t at = 0; at < formula.size(); ++at) {
    Token token = formula[at];
    while (token.kind == Token::Kind::word && at + 1 < formula.size() && formula[at + 1].kind == token.kind)
      token.text += formula[++at].text;
    math += math_token(token);
  }
  return math;
}

std::string latex_running_formula(const Tokens& formula) {
  Words lines;
  for (const Tokens& line : wrapped(formula, kSourceLineWidth)) lines.push_back(latex_formula(line));
  return "$" + join(lines, "\\allowbreak\n") + "$\\par\n";
}

std::string latex_prose(const std::string& text) {
  Words words;
  boost::split(words, text, [](char byte) { return byte == ' '; });
  std::string prose;
  for (const std::string& word : words) {
    for (const std::string& part : lines_of(word, kWidestWord)) prose += latex_escaped(part) + "\n";
  }
  return prose;
}

}  // namespace wp::render
