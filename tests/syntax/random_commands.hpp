// Random programs that use every kind of command, over the pointers p and q and the integers a and b.
#pragma once

#include <random>
#include <string>
#include <vector>

namespace wp::testing {

class RandomCommands {
 public:
  explicit RandomCommands(unsigned seed) : random_(seed) {}

  std::string program() {
    return "fields: next, key;\nprecondition: p = p * q = q * a + b = 0 * p->nil, 0;\n" +
           expand("S; S; S", 0, false);
  }

 private:
  // Capitals stand for a statement, a condition, an integer, a pointer, and a jump. B is a loop's body.
  static std::vector<std::string> forms(char kind, bool in_loop) {
    if (kind == 'C')
      return {"P = P", "I < I", "P != P", "I >= I", "I == I", "!(C)", "(C || C)", "C && C", "true", "false"};
    if (kind == 'I') return {"a", "b", "2", "P.key", "(I + I)", "I - I", "-I", "I * 2", "I / I", "I % 3"};
    if (kind == 'P') return {"p", "q", "P.next"};
    if (kind == 'J')
      return in_loop ? std::vector<std::string>{"break", "continue"}
                     : std::vector<std::string>{"return", "stop"};
    return {"a := I",
            "p := P",
            "b := I",
            "q := P",
            "P.next := P",
            "P.key := I",
            "skip",
            "S; S",
            "S; S",
            "if C then S fi",
            "if C then J fi",
            "if C then S elif C then else S fi",
            "while C do B; B od",
            "while C do od",
            "assert(C || C)",
            "assume(C || C)",
            "if C then free(P) fi",
            "if C then q.next := nil fi"};
  }

  std::string expand(const std::string& form, int depth, bool in_loop) {
    std::string text;
    for (const char letter : form) {
      if (letter < 'A' || letter > 'Z') {
        text += letter;
        continue;
      }
      const std::vector<std::string> all = forms(letter, in_loop);
      text += expand(all[random_() % (depth > 3 ? 2 : all.size())], depth + 1, in_loop || letter == 'B');
    }
    return text;
  }

  std::mt19937 random_;
};

}  // namespace wp::testing
