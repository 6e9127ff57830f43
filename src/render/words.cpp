#include "render/words.hpp"

#include <boost/algorithm/string/replace.hpp>
#include <cctype>

namespace wp::render {
namespace {

bool continues_character(char byte) { return (static_cast<unsigned char>(byte) & 0xC0U) == 0x80U; }

// The formula, cut after each operator that stands outside all parentheses.
std::vector<std::string_view> formula_parts(std::string_view formula) {
  std::vector<std::string_view> parts;
  std::size_t start = 0;
  int depth = 0;
  for (std::size_t at = 0; at < formula.size(); ++at) {
    depth += static_cast<int>(formula[at] == '(') - static_cast<int>(formula[at] == ')');
    const std::string_view part = formula.substr(start, at - start);
    if (depth == 0 && formula[at] == ' ' && (part.ends_with(" *") || part.ends_with(" \\/"))) {
      parts.push_back(part);
      start = at + 1;
    }
  }
  parts.push_back(formula.substr(start));
  return parts;
}

}  // namespace

std::string listed(const Words& words, std::string_view last) {
  if (words.size() < 2) return join(words, "");
  return join(Words(words.begin(), words.end() - 1), ", ") + " " + std::string(last) + " " + words.back();
}

std::string counted(std::size_t count, std::string_view noun) {
  return std::to_string(count) + " " + std::string(noun) + (count == 1 ? "" : "s");
}

std::string capitalised(std::string text) {
  if (!text.empty()) text.front() = static_cast<char>(std::toupper(static_cast<unsigned char>(text.front())));
  return text;
}

std::string padded(std::string text, std::size_t width) {
  if (text.size() < width) text.resize(width, ' ');
  return text;
}

std::string one_line(std::string_view text, std::size_t width) {
  std::string line;
  bool gap = false;
  for (const char byte : text) {
    const auto code = static_cast<unsigned char>(byte);
    if (code <= ' ' || code == 0x7FU) {
      gap = !line.empty();
      continue;
    }
    if (line.size() >= width && !continues_character(byte)) return line + "...";
    if (gap) line += ' ';
    gap = false;
    line += byte;
  }
  return line;
}

Words wrapped(std::string_view formula, std::size_t width) {
  Words lines;
  for (const std::string_view part : formula_parts(formula)) {
    if (lines.empty() || lines.back().size() + part.size() >= width) {
      lines.emplace_back(part);
    } else {
      lines.back().append(" ").append(part);
    }
  }
  return lines;
}

std::string with_conjunctions(std::string_view formula) {
  const auto is_comparison = [](std::string_view part) {
    part = part.substr(0, part.find(" =>"));
    return part.find("->") == std::string_view::npos && part.find_first_of("=<>") != std::string_view::npos;
  };
  const std::vector<std::string_view> parts = formula_parts(formula);
  Words joined(parts.begin(), parts.end());
  for (std::size_t at = 0; at + 1 < parts.size(); ++at) {
    if (parts[at].ends_with('*') && (is_comparison(parts[at]) || is_comparison(parts[at + 1])))
      joined[at].replace(joined[at].size() - 1, 1, "/\\");
  }
  return join(joined, " ");
}

Words rules_of(std::string_view definition) {
  const std::size_t start = definition.find(" { ") + std::string_view(" { ").size();
  std::string rules(definition.substr(start, definition.rfind(" }") - start));
  boost::replace_all(rules, " | ", "\n");
  return lines_of(rules);
}

Words definition_lines(std::string_view definition) {
  const std::string name(definition.substr(0, definition.find(' ')));
  return lines_of(name + " { " + join(rules_of(definition), "\n" + std::string(name.size(), ' ') + " | ") +
                  " }");
}

Words lines_of(std::string_view text, std::size_t width) {
  Words lines(1);
  for (const char byte : text) {
    if (byte == '\r') continue;
    if (byte == '\n' || (lines.back().size() >= width && !continues_character(byte))) lines.emplace_back();
    if (byte != '\n') lines.back() += byte;
  }
  if (lines.back().empty()) lines.pop_back();
  return lines;
}

}  // namespace wp::render
