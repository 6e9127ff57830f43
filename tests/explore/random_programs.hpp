// Seeded programs over two lists with keys, and two integers.
#pragma once

#include <random>
#include <string>
#include <vector>

namespace wp::test {

class RandomPrograms {
 public:
  explicit RandomPrograms(std::uint32_t seed) : random_(seed) {}

  std::string next() {
    std::string text =
        "keys { x=nil => keys(x) | x->y',k' * keys(y') => keys(x) };\nfields: next, key;\n"
        "precondition: keys(x) * keys(y) * z=nil;\n";
    text += one_of({"", "", "postcondition: keys(x) * true;\n", "postcondition: a <= b + 2 * true;\n"});
    return text + "a := a + 0; b := b + 0; if false then z.key := 0 fi;\n" + block(2);
  }

 private:
  std::string one_of(const std::vector<std::string>& options) { return options[random_() % options.size()]; }

  // P is a pointer, N an integer variable, E an integer, C a condition and B a block.
  std::string expanded(const std::string& pattern, int depth) {
    std::string text;
    const std::string same = one_of({"x", "y", "z"});
    for (const char letter : pattern) {
      switch (letter) {
        case 'S':
          text += same;
          break;
        case 'P':
          text += one_of({"x", "y", "z"});
          break;
        case 'N':
          text += one_of({"a", "b"});
          break;
        case 'E':
          text += expanded(one_of({"N", "N + 1", "N - 2", "0", "3", "a - b", "2 * N", "N / 2", "N % 3"}), 0);
          break;
        case 'C':
          text += expanded(one_of({"*", "P != nil", "P = P", "N < E", "N != E", "S != nil && S.key > E",
                                   "!(N >= E) || P = nil"}),
                           0);
          break;
        case 'B':
          text += block(depth - 1);
          break;
        default:
          text += letter;
      }
    }
    return text;
  }

  std::string block(int depth) {
    std::string text;
    for (auto count = 1 + random_() % 3; count > 0; --count) {
      const std::string simple =
          one_of({"N := E", "N := E", "N := *", "P := P", "P := nil", "S := new(); S.next := nil",
                  "P := new()", "if S != nil then P := S.next fi", "if S != nil then N := S.key fi",
                  "if S != nil then S.key := E fi", "if S != nil then S.next := P fi",
                  "if S != nil then free(S) fi", "assume(C)", "assert(a != b || a < 4)"});
      const std::string nested =
          one_of({"if C then B fi", "if C then B else B fi", "while C do B od",
                  "while S != nil do B; S := S.next od", "while C do B; if C then break fi od"});
      text += expanded(depth > 0 && random_() % 2 == 0 ? nested : simple, depth) + (count > 1 ? ";\n" : "");
    }
    return text;
  }

  std::mt19937 random_;
};

// WP_RANDOM_PROGRAMS asks for a longer run.
inline std::uint32_t random_programs(std::uint32_t usually) {
  const char* asked = std::getenv("WP_RANDOM_PROGRAMS");  // NOLINT(concurrency-mt-unsafe): nothing sets it.
  return asked != nullptr ? static_cast<std::uint32_t>(std::stoul(asked)) : usually;
}

}  // namespace wp::test
