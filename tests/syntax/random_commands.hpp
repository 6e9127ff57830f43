// Random programs that use every kind of command, over the pointers p and q and the integers a and b.
#pragma once

#include <algorithm>
#include <iterator>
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

  // The same variables, of which p and a are global, with procedures and the conveniences. `hide` has a
  // parameter called a, and c and r start with any value.
  std::string program_with_procedures() {
    has_procedures_ = true;
    return "fields: next, key; global p, a;\n" +
           expand(
               "proc count(q, b) returns (c) { S; a := I; if C then return I fi; S }\n"
               "proc walk(q) returns (q) { b := I; p := P; S }\n"
               "proc both(b) returns (r, b, c) { q := r; S; if C then return P, c, b fi; return P, I, I }\n"
               "proc hide(a) { S; S }\n"
               "precondition: p = p * q = q * a + b = 0 * p->nil, 0 * c = 0;\nS; S; S",
               1, false);
  }

 private:
  static std::vector<std::string> further_forms(char kind) {
    if (kind == 'C') return {"I", "!I", "I < I <= I", "!(I >= I > I)"};
    if (kind == 'I')
      return {"c", "count(P, I)", "a + count(q, 1)", "min(I, I)", "max(I, I)", "abs(I)", "(C)", "true"};
    if (kind == 'P') return {"walk(P)", "q", "p"};
    if (kind == 'J') return {};
    return {"c := I",
            "hide(I)",
            "both(I)",
            "q, b, a := both(I)",
            "p, p.key, c := both(I)",
            "P.next, b, b := both(I)",
            "for N := I to I do B od",
            "for N := 2 downto a do c := c + N; B od",
            "assert(b != old(b) + old(a - c) + 1)"};
  }

  // Capitals stand for a statement, a condition, an integer, a pointer, and a jump. B is a loop's body,
  // and N the counter of a loop.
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
      if (letter == 'N') {
        text += "i" + std::to_string(depth);
        continue;
      }
      std::vector<std::string> all = forms(letter, in_loop);
      if (has_procedures_) std::ranges::copy(further_forms(letter), std::back_inserter(all));
      text += expand(all[random_() % (depth > 3 ? 2 : all.size())], depth + 1, in_loop || letter == 'B');
    }
    return text;
  }

  std::mt19937 random_;
  bool has_procedures_ = false;
};

}  // namespace wp::testing
