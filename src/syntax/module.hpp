// syntax/module.hpp: the front door: text in, one Task per specification out.
//
// Everything here reports a mistake in the input by throwing InputError.
#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "program/task.hpp"
#include "syntax/ast.hpp"

namespace wp::syntax {

inline constexpr std::size_t kFileSizeLimit = std::size_t{16} << 20U;

struct Input {
  std::string name;  // As messages show it.
  std::string text;
};

// "-" is standard input, which messages call "<stdin>".
Input read_input(const std::string& path);

struct Checked;

// A program file, parsed and checked against the predicates that it reaches. Immutable, and cheap to copy.
class Module {
 public:
  // `definitions` takes the place of the built-in library. The program is file 0 of sources().
  // `integers` matters only to a sketch: see check() in checked.hpp.
  explicit Module(Input program, std::optional<Input> definitions = std::nullopt, std::uint64_t integers = 0);

  const std::shared_ptr<const Sources>& sources() const;
  const ast::File& tree() const;
  const Checked& checked() const { return *checked_; }
  const std::vector<Diagnostic>& warnings() const;  // Each task has them too.
  std::string warnings_text() const;                // As standard error shows them.

  // Empty if the file has a bare precondition.
  std::vector<std::string> specification_names() const;

  // In source order, or only the one called `only`. A specification's own `safety` or `termination`
  // overrides `property`. A hole in the program is an error here.
  std::vector<Task> tasks(Property property, const std::optional<std::string>& only = std::nullopt) const;
  // The same, with a program that the caller has lowered.
  std::vector<Task> tasks_for(Program program, Property property,
                              const std::optional<std::string>& only) const;

 private:
  std::shared_ptr<const Checked> checked_;
};

Module load_module(const std::string& program_path,
                   const std::optional<std::string>& definitions_path = std::nullopt);

// The first task of a text called "input.wl", on the built-in library.
Task parse_task(std::string text, Property property = Property::safety);

}  // namespace wp::syntax
