// syntax/advice.hpp: what to write here, for text that another language or a paper's notation would allow.
#pragma once

#include <optional>
#include <string_view>

namespace wp::syntax {

// Where the parser can go no further.
struct Impasse {
  std::string_view wanted;  // As the message words it: "';'", "a value".
  bool in_command = false;  // Or else in a formula or a declaration.
  std::string_view read;    // Up to the end of the last token.
  std::string_view unread;  // From the start of the next one.
};

struct Advice {
  std::string_view hint;
  // Both are parts of the impasse's text, or empty.
  std::string_view foreign_word;  // It was read as a variable, and the mistake showed only after it.
  std::string_view foreign_sign;  // It starts the unread text, and is longer than a token of ours.
};

std::optional<Advice> advice_for(const Impasse& impasse);
std::optional<Advice> advice_for_word(std::string_view word);

}  // namespace wp::syntax
