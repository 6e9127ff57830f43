// cli/examples.hpp: one small program for each verdict.
#pragma once

#include <string>

#include "common/process.hpp"

namespace wp::test {

inline constexpr const char* kWalk =
    "fields: next;\nprecondition: ls(x,nil);\nwhile x!=nil do\n  x := x.next\nod\n";
inline constexpr const char* kFault = "fields: next;\nprecondition: ls(x,nil);\ny := x.next\n";
inline constexpr const char* kRing = "fields: next;\nprecondition: x->x;\nwhile x!=nil do x := x.next od\n";
// Safe, but the hint is false.
inline constexpr const char* kBadHint =
    "precondition: n = 0;\nwhile n < 3 invariant n = 0 do n := n + 1 od\n";
inline constexpr const char* kTwoSpecifications = R"(fields: next;
spec "walks a list" termination { precondition: ls(x,nil); }
spec "isn't safe on $any; pointer" { precondition: emp; }
while x != nil do x := x.next od
)";

// The program comes from standard input.
inline Finished prove(const std::string& program, std::vector<std::string> arguments = {}) {
  arguments.emplace_back("-");
  return run("while_prove", std::move(arguments), program);
}

inline std::string line_of(const std::string& text, int number) {
  std::istringstream lines(text);
  std::string line;
  for (int i = 0; i < number; ++i) {
    if (!std::getline(lines, line)) return "";
  }
  return line;
}

}  // namespace wp::test
