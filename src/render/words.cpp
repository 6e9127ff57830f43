#include "render/words.hpp"

#include <cctype>

namespace wp::render {
namespace {

bool continues_character(char byte) { return (static_cast<unsigned char>(byte) & 0xC0U) == 0x80U; }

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
