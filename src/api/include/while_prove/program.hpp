// while_prove/program.hpp: a program file, parsed and checked.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "while_prove/errors.hpp"
#include "while_prove/syntax.hpp"

namespace while_prove {

enum class Property : std::uint8_t { safety, termination };

struct Source {
  std::string name;  // As messages show it.
  std::string text;
};

// "-" is standard input. Throws InputError.
Source read_source(const std::string& path);

struct Specification {
  std::optional<std::string> name;   // Absent for bare `precondition:` and `postcondition:` lines.
  std::optional<Property> property;  // Set if the file asks for one.
  Range range;
  std::optional<std::string>
      procedure;  // Of a contract. If it has several, the bare ones are named "1", "2", ...
  std::optional<std::string> lemma{};  // Its name, if it is one.
};

// Immutable, cheap to copy, and safe to share between threads.
class Program {
 public:
  // `definitions` takes the place of the built-in predicates. Throws InputError.
  explicit Program(Source program, std::optional<Source> definitions = std::nullopt);

  std::vector<Specification> specifications() const;  // Lemmas, contracts, the main program's; never empty.
  Node syntax_tree() const;
  std::vector<Message> warnings()
      const;  // About names that seldom mean what their author thinks, such as NULL.

 private:
  friend struct Access;
  struct State;
  std::shared_ptr<const State> state_;
};

}  // namespace while_prove
