#include "syntax/ebnf.hpp"

#include <algorithm>
#include <cctype>

namespace wp::testing {
namespace {

bool is_letter(char byte) { return std::isalpha(static_cast<unsigned char>(byte)) != 0 || byte == '_'; }

Tokens split_grammar(const std::string& text) {
  Tokens tokens;
  for (std::size_t at = 0, end = 0; at < text.size(); at = end) {
    const bool is_comment = text.compare(at, 2, "(*") == 0;
    end = at + 1;
    if (is_comment) end = text.find("*)", at) + 2;
    if (text[at] == '"' || text[at] == '?') end = text.find(text[at], at + 1) + 1;
    while (is_letter(text[at]) && is_letter(text[end])) ++end;
    if (!is_comment && text[at] != ' ' && text[at] != '\n') tokens.push_back(text.substr(at, end - at));
  }
  return tokens;
}

// The grammar describes tokens in words. These samples, and is_token, are what the tests take the words to
// mean.
const std::map<std::string, Tokens>& samples() {
  static const std::map<std::string, Tokens> kSamples{
      {"word", {"next", "od", "_", "f1"}},
      {"name",
       {"x", "done", "nil2", "skip", "elif", "spec", "true", "emp", "invariant", "fields", "free", "for",
        "to", "proc", "max"}},
      {"callee", {"f"}},
      {"unary", {"abs", "old"}},
      {"binary", {"min", "max"}},
      {"of_sequence", {"rev", "size", "sum"}},
      {"ordinal", {"[a]", "[ b' ]"}},
      {"primed_name", {"y'", "x''"}},
      {"integer", {"0", "007", "123456789012345678901234567890"}},
      {"tag", {"^1"}},
      {"string", {R"("a")", R"("say \"b\" // }")"}},
      {"closing", {";"}},
  };
  return kSamples;
}

bool is_token(const std::string& kind, const std::string& token) {
  const std::set<std::string> reserved{"_", "if", "then", "else", "fi", "while", "do", "od", "nil", "new"};
  const bool is_word = is_letter(token.front()) && !token.ends_with('\'');
  if (kind == "word") return is_word;
  if (kind == "name") return is_word && !reserved.contains(token);
  return std::ranges::count(samples().at(kind), token) != 0;
}

bool is_declared(const std::string& procedure, const Tokens& tokens) {
  return is_token("name", procedure) && !std::ranges::search(tokens, Tokens{"proc", procedure, "("}).empty();
}

}  // namespace

Ebnf::Ebnf(const std::string& text) {
  const Tokens source = split_grammar(text);
  for (std::size_t at = 0; at < source.size(); ++at) {
    const std::string& name = source[at];
    at += 2;
    if (source.at(at).front() == '?') {
      rules_.emplace(name, Node{Node::Kind::token, name});
      vocabulary_.insert(vocabulary_.end(), samples().at(name).begin(), samples().at(name).end());
      ++at;
    } else {
      rules_.emplace(name, read_list(source, at, Node::Kind::alternatives));
    }
  }
}

Ebnf::Node Ebnf::read_list(const Tokens& source, std::size_t& at, Node::Kind kind) {
  const bool is_sequence = kind == Node::Kind::sequence;
  Node list{kind};
  for (;; ++at) {
    list.parts.push_back(is_sequence ? read_item(source, at) : read_list(source, at, Node::Kind::sequence));
    if (source.at(at) != (is_sequence ? "," : "|")) return list;
  }
}

Ebnf::Node Ebnf::read_item(const Tokens& source, std::size_t& at) {
  const std::string& token = source.at(at++);
  if (token.front() == '"')
    return {Node::Kind::terminal, vocabulary_.emplace_back(token, 1, token.size() - 2)};
  if (is_letter(token.front())) return {Node::Kind::rule, token};
  Node inner = read_list(source, at, Node::Kind::alternatives);
  ++at;
  if (token == "(") return inner;
  return {token == "[" ? Node::Kind::option : Node::Kind::repetition, "", {inner}};
}

Tokens Ebnf::sentence(const std::string& rule, std::mt19937& random) const {
  Tokens tokens;
  generate(rules_.at(rule), 0, random, tokens);
  return tokens;
}

// Deep down it takes first alternatives and leaves out what it may, which ends every rule.
void Ebnf::generate(const Node& node, int depth, std::mt19937& random, Tokens& out) const {
  const bool may_grow = depth < 11 && out.size() < 150;
  switch (node.kind) {
    case Node::Kind::terminal:
      return out.push_back(node.text);
    case Node::Kind::token:
      return out.push_back(samples().at(node.text)[random() % samples().at(node.text).size()]);
    case Node::Kind::rule:
      return generate(rules_.at(node.text), depth + 1, random, out);
    case Node::Kind::alternatives:
      return generate(node.parts[may_grow ? random() % node.parts.size() : 0], depth, random, out);
    case Node::Kind::sequence:
      for (const Node& part : node.parts) generate(part, depth, random, out);
      return;
    case Node::Kind::option:
      if (may_grow && random() % 3 != 0) generate(node.parts[0], depth, random, out);
      return;
    case Node::Kind::repetition:
      while (may_grow && random() % 4 == 0) generate(node.parts[0], depth, random, out);
  }
}

bool Ebnf::describes(const std::string& rule, const Tokens& tokens) const {
  Memo memo;
  return match(rules_.at(rule), tokens, 0, memo).contains(tokens.size());
}

Ebnf::Ends Ebnf::match_all(const Node& node, const Tokens& tokens, const Ends& starts, Memo& memo) const {
  Ends ends;
  for (const std::size_t start : starts) ends.merge(match(node, tokens, start, memo));
  return ends;
}

Ebnf::Ends Ebnf::match(const Node& node, const Tokens& tokens, std::size_t at, Memo& memo) const {
  const bool at_end = at == tokens.size();
  Ends ends;
  switch (node.kind) {
    case Node::Kind::terminal:
      return !at_end && tokens[at] == node.text ? Ends{at + 1} : ends;
    case Node::Kind::token:
      if (node.text == "closing") return at_end || tokens[at] == "}" ? Ends{at} : ends;
      if (node.text == "callee") return !at_end && is_declared(tokens[at], tokens) ? Ends{at + 1} : ends;
      return !at_end && is_token(node.text, tokens[at]) ? Ends{at + 1} : ends;
    case Node::Kind::rule: {
      const auto [entry, is_new] = memo.try_emplace({node.text, at});
      if (is_new) entry->second = match(rules_.at(node.text), tokens, at, memo);
      return entry->second;
    }
    case Node::Kind::alternatives:
      for (const Node& part : node.parts) ends.merge(match(part, tokens, at, memo));
      return ends;
    case Node::Kind::sequence:
      ends = {at};
      for (const Node& part : node.parts) ends = match_all(part, tokens, ends, memo);
      return ends;
    case Node::Kind::option:
      ends = match(node.parts[0], tokens, at, memo);
      ends.insert(at);
      return ends;
    case Node::Kind::repetition:
      for (Ends more{at}; !more.empty(); more = match_all(node.parts[0], tokens, more, memo)) {
        ends.insert(more.begin(), more.end());
      }
  }
  return ends;
}

}  // namespace wp::testing
