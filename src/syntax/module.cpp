#include "syntax/module.hpp"

#include "support/files.hpp"
#include "syntax/lower_formula.hpp"
#include "syntax/lower_program.hpp"
#include "syntax/parser.hpp"
#include "syntax/warnings.hpp"
#include "syntax/wording.hpp"

namespace wp::syntax {
namespace {

FileId add_input(Sources& sources, Input input) {
  if (input.text.size() > kFileSizeLimit) {
    throw InputError(input.name,
                     "the file is larger than the limit of " + std::to_string(kLargestSourceMib) + " MiB");
  }
  return sources.add(std::move(input.name), std::move(input.text));
}

Specification lower_specification(const ast::Specification& written, const Checked& file) {
  Specification specification{.name = written.name,
                              .precondition = lower_formula(written.precondition, file),
                              .precondition_span = written.precondition.span,
                              .precondition_names = bound_names(written.precondition, file)};
  if (written.postcondition) {
    specification.postcondition = lower_formula(*written.postcondition, file);
    specification.postcondition_span = written.postcondition->span;
    specification.postcondition_names = bound_names(*written.postcondition, file);
  }
  return specification;
}

[[noreturn]] void fail_unknown_specification(const std::string& name, const Module& module) {
  const std::vector<std::string> names = module.specification_names();
  const std::vector<std::string_view> known(names.begin(), names.end());
  throw InputError(module.sources()->name(FileId{}),
                   "no specification is called " + in_quotes(name) +
                       (known.empty() ? "; the file has no named ones" : "; the file has " + listed(known)));
}

}  // namespace

Input read_input(const std::string& path) { return {input_name(path), read_file(path)}; }

Module::Module(Input program, std::optional<Input> definitions, std::uint64_t integers) {
  const auto sources = std::make_shared<Sources>();
  const auto file = std::make_shared<Checked>();
  file->sources = sources;
  file->tree = parse_program(*sources, add_input(*sources, std::move(program)));
  std::optional<FileId> definitions_file;
  if (definitions) definitions_file = add_input(*sources, std::move(*definitions));
  file->scope.emplace(*sources, file->tree, definitions_file);
  check(*file, integers);
  file->warnings = warnings_about(file->tree);
  checked_ = file;
}

const std::shared_ptr<const Sources>& Module::sources() const { return checked_->sources; }

const ast::File& Module::tree() const { return checked_->tree; }

const std::vector<Diagnostic>& Module::warnings() const { return checked_->warnings; }

std::string Module::warnings_text() const {
  std::string text;
  for (const Diagnostic& warning : warnings()) text += describe(warning, *sources(), "warning");
  return text;
}

std::vector<std::string> Module::specification_names() const {
  std::vector<std::string> names;
  for (const ast::Specification& specification : tree().specifications) {
    if (specification.name) names.push_back(*specification.name);
  }
  return names;
}

std::vector<Task> Module::tasks(Property property, const std::optional<std::string>& only) const {
  if (!tree().holes.empty()) {
    throw InputError(
        {tree().holes.front(), "the program has a hole, so it is a sketch", "while_synth fills holes"},
        *sources());
  }
  return tasks_for(lower_program(*checked_), property, only);
}

std::vector<Task> Module::tasks_for(Program program, Property property,
                                    const std::optional<std::string>& only) const {
  std::vector<Task> tasks;
  for (const ast::Specification& written : tree().specifications) {
    if (only && written.name != only) continue;
    tasks.push_back({sources(),
                     {},
                     lower_definitions(*checked_),
                     lower_specification(written, *checked_),
                     written.property.value_or(property),
                     warnings()});
  }
  if (tasks.empty()) fail_unknown_specification(only.value_or(""), *this);
  for (Task& task : std::span(tasks).subspan(1)) task.program = program;
  tasks.front().program = std::move(program);
  return tasks;
}

Module load_module(const std::string& program_path, const std::optional<std::string>& definitions_path) {
  Input program = read_input(program_path);
  if (!definitions_path) return Module(std::move(program));
  return Module(std::move(program), read_input(*definitions_path));
}

Task parse_task(std::string text, Property property) {
  return std::move(Module({"input.wl", std::move(text)}).tasks(property).front());
}

}  // namespace wp::syntax
