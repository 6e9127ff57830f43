#include "cli/arguments.hpp"

#include <cctype>

#include "cli/failure.hpp"

namespace wp::cli {
namespace {

using Lookup = std::function<std::optional<Takes>(const std::string&)>;

// Neither "-" nor a negative number does.
bool looks_like_option(const std::string& word) {
  return word.size() > 1 && word[0] == '-' && std::isdigit(static_cast<unsigned char>(word[1])) == 0;
}

// The option that the next word would belong to: "--html" in "--html", "-l" in "-Tl", none in "-lout.tex".
std::string last_name(const std::string& word, const Lookup& takes) {
  if (word.starts_with("--")) return word;
  for (std::size_t at = 1; at + 1 < word.size(); ++at) {
    if (takes({'-', word[at]}) != Takes::nothing) return "";
  }
  return {'-', word.back()};
}

UsageError swallowed(const std::string& name, const std::string& next) {
  return UsageError(name + " needs a value, but '" + next +
                    "' looks like an option; if it is the value, write " + name +
                    (name.starts_with("--") ? "=" : "") + next);
}

}  // namespace

Arguments sort_arguments(std::span<const std::string> words, const Lookup& takes) {
  Arguments sorted;
  bool options_ended = false;
  for (std::size_t at = 0; at < words.size(); ++at) {
    const std::string& word = words[at];
    if (options_ended || !looks_like_option(word)) {
      sorted.operands.push_back({word});
      continue;
    }
    options_ended = word == "--";
    if (options_ended) continue;
    if (word.ends_with('=')) {
      const std::string name = word.substr(0, word.size() - 1);
      if (name.starts_with("--") && takes(name) == Takes::value) throw UsageError(name + " needs a value");
      if (takes(name) == Takes::optional_value || takes(name) == Takes::flags) continue;
    }
    const std::string name = last_name(word, takes);
    const std::optional<Takes> wanted = takes(name);
    const bool is_last = at + 1 == words.size();
    if (wanted == Takes::optional_value) {
      if (!is_last && !looks_like_option(words[at + 1])) sorted.operands.push_back({words[++at], true});
      continue;
    }
    sorted.options.push_back(word);
    if (wanted != Takes::value && wanted != Takes::flags) continue;
    if (is_last) throw UsageError(name + " needs a value");
    const bool is_ours = words[at + 1].starts_with("--") && takes(words[at + 1]).has_value();
    if (wanted == Takes::value ? looks_like_option(words[at + 1]) : is_ours)
      throw swallowed(name, words[at + 1]);
    sorted.options.push_back(words[++at]);
  }
  return sorted;
}

}  // namespace wp::cli
