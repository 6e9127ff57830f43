#include "render/escape.hpp"

#include <boost/algorithm/hex.hpp>
#include <boost/locale/encoding_utf.hpp>
#include <cctype>

namespace wp::render {
namespace {

using boost::locale::conv::utf_to_utf;

constexpr char32_t kDelete = 0x7F;
constexpr char32_t kLastControl = 0x9F;

std::u32string characters(std::string_view text) {
  std::u32string decoded = utf_to_utf<char32_t>(text.data(), text.data() + text.size());
  for (char32_t& character : decoded) {
    const bool is_control = character < U' ' || (character >= kDelete && character <= kLastControl);
    if (is_control && character != U'\n' && character != U'\t') character = U'\uFFFD';
  }
  return decoded;
}

// Four digits, or more if it needs them.
std::string code_point(char32_t character) {
  std::string digits;
  boost::algorithm::hex(std::u32string(1, character), std::back_inserter(digits));
  return digits.substr(std::min(digits.find_first_not_of('0'), digits.size() - 4));
}

std::string latex_character(char32_t character) {
  if (character > kDelete) {
    return "\\wpchar{" + utf_to_utf<char>(std::u32string(1, character)) + "}{" + code_point(character) + "}";
  }
  const auto ascii = static_cast<char>(character);
  const auto is_among = [&](std::string_view set) { return set.find(ascii) != std::string_view::npos; };
  if (is_among(" \t\n")) return "\\ ";
  if (is_among("#$%&_{}")) return {'\\', ascii};
  if (is_among("\\^~\"`")) return "\\symbol{" + std::to_string(character) + "}";
  if (ascii == '\'') return "\\textquotesingle{}";
  // Braces keep these from forming ligatures, and from opening or closing an optional argument.
  if (is_among("-<>,[]*")) return {'{', ascii, '}'};
  return {ascii};
}

}  // namespace

std::string printable(std::string_view text) { return utf_to_utf<char>(characters(text)); }

std::string xml_escaped(std::string_view text) {
  std::string escaped;
  for (const char byte : printable(text)) {
    if (std::string_view("&<>\"'[]").find(byte) == std::string_view::npos) {
      escaped += byte;
    } else {
      escaped += "&#" + std::to_string(int{byte}) + ";";
    }
  }
  return escaped;
}

std::string latex_escaped(std::string_view text) {
  std::string escaped;
  for (const char32_t character : characters(text)) escaped += latex_character(character);
  return escaped;
}

std::string uri_escaped(std::string_view path) {
  std::string escaped;
  for (const char byte : path) {
    const bool is_plain = std::isalnum(static_cast<unsigned char>(byte)) != 0 ||
                          std::string_view("-._~/").find(byte) != std::string_view::npos;
    escaped += is_plain ? std::string(1, byte) : "%" + boost::algorithm::hex(std::string(1, byte));
  }
  return escaped;
}

}  // namespace wp::render
