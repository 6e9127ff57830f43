#include "c/names.hpp"

#include <cctype>

namespace wp::c {

std::string Names::add(const std::string& shown) {
  return find(shown, [&](const std::string& name) { return !shown_.contains(name); });
}

// `&head` is at_head, `c.key` is c_key, and `struct node *` is node_ptr.
std::string Names::spelled(const std::string& shown) {
  static const std::set<std::string> kWords{
      "if",    "then",       "else",         "elif",      "fi",        "while",        "do",
      "od",    "nil",        "new",          "true",      "false",     "emp",          "in",
      "notin", "free",       "skip",         "stop",      "assume",    "assert",       "old",
      "label", "limit_runs", "limit_faults", "invariant", "decreases", "precondition", "postcondition",
      "spec",  "fields",     "min",          "max",       "abs"};
  std::string name;
  for (const char byte : shown) {
    if (byte == '&') name += "at_";
    if (byte == '*') name += "ptr";
    if (byte != '&' && byte != '*' && byte != ']')
      name += std::isalnum(static_cast<unsigned char>(byte)) != 0 ? byte : '_';
  }
  if (name.empty() || name[0] == '_') name.insert(0, "x");
  return kWords.contains(name) ? name + "_" : name;
}

bool is_temporary(const std::string& name) { return name.starts_with('_'); }

}  // namespace wp::c
