// c/annotations.hpp: the comments that hold our language, and what each belongs to.
#pragma once

#include <span>

#include "c/values.hpp"

namespace wp::c {

struct Annotation {
  enum class Kind : std::uint8_t { declarations, contract, hint, assertion };
  Kind kind = Kind::declarations;
  std::vector<Span> tokens;

  Span span() const { return {tokens.front().file, tokens.front().begin, tokens.back().end}; }
};

bool encloses(Span outer, Span inner);

class Annotations {
 public:
  Annotations(const Unit& unit, const Sources& sources);  // Throws InputError if one is out of place.

  const std::vector<Annotation>& declarations() const { return declarations_; }
  std::span<const Annotation> contracts(FunctionId function) const;
  std::vector<Annotation> within(Span body) const;  // Hints and assertions, in order.
  std::set<TypeId> structs() const;                 // Those that they name.
  std::vector<VariableId> globals() const;          // Likewise.

  // Our name for a variable as C would write it, such as `c.key` or `&head`. It may throw for a bad one.
  using Lookup = std::function<std::optional<std::string>(const std::string& shown, Span span)>;
  // Its text with our names, and without a final semicolon.
  std::string text_of(const Annotation& annotation, const Lookup& lookup, Context& context) const;
  bool is_global_variable(const Variable& variable) const;  // And no function's static one.

 private:
  std::string other_word(const std::string& shown, Span span, const Annotation& annotation,
                         std::optional<FunctionId> function) const;
  void add(std::vector<Span> tokens);
  FunctionId owner_of(const Annotation& contract) const;
  std::string_view word(std::span<const Span> tokens, std::size_t at) const;

  const Unit& unit_;
  const Sources& sources_;
  std::vector<Annotation> declarations_, in_code_;
  std::map<FunctionId, std::vector<Annotation>> contracts_;
  std::set<std::string_view> words_;
};

}  // namespace wp::c
