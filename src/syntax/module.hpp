// syntax/module.hpp: the front door: text in, one Task per claim out.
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
#include "syntax/claim.hpp"

namespace wp::syntax {

inline constexpr std::size_t kFileSizeLimit = std::size_t{16} << 20U;

struct Input {
  std::string name;  // As messages show it.
  std::string text;
};

// "-" is standard input, which messages call "<stdin>".
Input read_input(const std::string& path);
FileId add_input(Sources& sources, Input input);

struct Checked;

// A program file, parsed and checked against the predicates that it reaches. Immutable, and cheap to copy.
class Module {
 public:
  // `definitions` takes the place of the built-in library. The program is file 0 of sources().
  // `integers` matters only to a sketch: see check() in checked.hpp.
  explicit Module(Input program, std::optional<Input> definitions = std::nullopt, std::uint64_t integers = 0);
  explicit Module(std::shared_ptr<const Checked> checked) : checked_(std::move(checked)) {}
  // Of a file that was generated from others among the sources. `present` restates a task in their terms.
  using Presenter = std::function<void(Task&)>;
  Module(const std::shared_ptr<Sources>& sources, FileId generated, std::optional<Input> definitions,
         Presenter present);

  const std::shared_ptr<const Sources>& sources() const;
  const ast::File& tree() const;
  const Checked& checked() const { return *checked_; }
  const std::vector<Diagnostic>& warnings() const;  // Each task has them too.
  std::string warnings_text() const;                // As standard error shows them, with any note.

  // The key of each claim that has one. The main program's bare specification has none.
  std::vector<std::string> specification_names() const;

  // The lemmas, each procedure's contracts, and then the main program's specifications. `only` keeps those
  // with that key or name, and `procedure` that one's contracts. It is an error if none is left.
  std::vector<Claim> claims(const std::optional<std::string>& only = std::nullopt,
                            const std::optional<std::string>& procedure = std::nullopt) const;
  // One for each of those claims. A claim's own `safety` or `termination` overrides `property`. A hole in the
  // file is an error here.
  std::vector<Task> tasks(Property property, const std::optional<std::string>& only = std::nullopt,
                          const std::optional<std::string>& procedure = std::nullopt) const;
  Task task(const Claim& claim, Property property, const Grants& grants = {}) const;
  // With a program that the caller has lowered for this claim.
  Task task_for(const Claim& claim, Program program, Property property) const;

 private:
  std::shared_ptr<const Checked> checked_;
  Presenter present_;
};

Module load_module(const std::string& program_path,
                   const std::optional<std::string>& definitions_path = std::nullopt);

// The first task of a text called "input.wl", on the built-in library.
Task parse_task(std::string text, Property property = Property::safety);

}  // namespace wp::syntax
