// Reads grammar/while.ebnf, so that tests can make sentences from it and ask whether it describes one.
#pragma once

#include <map>
#include <random>
#include <set>
#include <string>
#include <vector>

namespace wp::testing {

using Tokens = std::vector<std::string>;

class Ebnf {
 public:
  explicit Ebnf(const std::string& text);

  Tokens sentence(const std::string& rule, std::mt19937& random) const;
  bool describes(const std::string& rule, const Tokens& tokens) const;
  const Tokens& vocabulary() const {
    return vocabulary_;
  }  // Every terminal, and samples of each kind of token.

 private:
  struct Node {
    enum class Kind { terminal, rule, token, sequence, alternatives, option, repetition } kind;
    std::string text;
    std::vector<Node> parts;
  };
  using Ends = std::set<std::size_t>;
  using Memo = std::map<std::pair<std::string, std::size_t>, Ends>;

  Node read_list(const Tokens& source, std::size_t& at, Node::Kind kind);
  Node read_item(const Tokens& source, std::size_t& at);
  void generate(const Node& node, int depth, std::mt19937& random, Tokens& out) const;
  Ends match(const Node& node, const Tokens& tokens, std::size_t at, Memo& memo) const;
  Ends match_all(const Node& node, const Tokens& tokens, const Ends& starts, Memo& memo) const;

  std::map<std::string, Node> rules_;
  Tokens vocabulary_;
};

}  // namespace wp::testing
