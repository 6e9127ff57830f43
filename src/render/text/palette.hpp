// render/text/palette.hpp: colour for a terminal. Without it, the text is the same less the escape sequences.
#pragma once

#include <string>
#include <string_view>

namespace wp::render {

class Palette {
 public:
  explicit Palette(bool colour) : colour_(colour) {}

  std::string good(const std::string& text) const { return painted("1;32", text); }
  std::string bad(const std::string& text) const { return painted("1;31", text); }
  std::string doubtful(const std::string& text) const { return painted("1;33", text); }
  std::string heading(const std::string& text) const { return painted("1", text); }
  std::string faint(const std::string& text) const { return painted("2", text); }
  std::string code(const std::string& text) const { return painted("36", text); }
  std::string rule(const std::string& text) const { return painted("32", text); }
  std::string link(const std::string& text) const { return painted("35", text); }

 private:
  std::string painted(std::string_view style, const std::string& text) const {
    if (!colour_ || text.empty()) return text;
    return std::string("\x1b[").append(style).append("m").append(text).append("\x1b[0m");
  }

  bool colour_;
};

}  // namespace wp::render
