#include "syntax/module.hpp"

#include <algorithm>

#include "support/files.hpp"
#include "syntax/lower_claim.hpp"
#include "syntax/lower_formula.hpp"
#include "syntax/lower_program.hpp"
#include "syntax/parser.hpp"
#include "syntax/warnings.hpp"
#include "syntax/wording.hpp"

namespace wp::syntax {
namespace {

[[noreturn]] void fail_unknown_specification(const std::string& name, const Module& module) {
  const std::vector<std::string> names = module.specification_names();
  const std::vector<std::string_view> known(names.begin(), names.end());
  throw InputError(module.sources()->name(FileId{}),
                   "no specification is called " + in_quotes(name) +
                       (known.empty() ? "; the file has no named ones" : "; the file has " + listed(known)));
}

[[noreturn]] void fail_no_contract(const std::string& name, const Checked& file) {
  std::vector<std::string_view> known;
  for (const ast::Procedure& procedure : file.tree.procedures) {
    if (!procedure.contracts.empty() && !procedure.is_assumed) known.push_back(procedure.name.text);
  }
  throw InputError(
      file.sources->name(FileId{}),
      (file.procedure_numbers.contains(name) ? "the procedure " + in_quotes(name) + " has no contract"
                                             : "no procedure is called " + in_quotes(name)) +
          (known.empty() ? "" : "; there are contracts for " + listed(known)));
}

std::shared_ptr<Checked> checked_file(const std::shared_ptr<Sources>& sources, FileId program,
                                      std::optional<Input> definitions, std::uint64_t integers) {
  auto file = std::make_shared<Checked>();
  file->sources = sources;
  file->tree = parse_program(*sources, program);
  std::optional<FileId> definitions_file;
  if (definitions) definitions_file = add_input(*sources, std::move(*definitions));
  file->scope.emplace(*sources, file->tree, definitions_file);
  check(*file, integers);
  return file;
}

}  // namespace

Input read_input(const std::string& path) { return {input_name(path), read_file(path)}; }

FileId add_input(Sources& sources, Input input) {
  if (input.text.size() > kFileSizeLimit) {
    throw InputError(input.name,
                     "the file is larger than the limit of " + std::to_string(kLargestSourceMib) + " MiB");
  }
  return sources.add(std::move(input.name), std::move(input.text));
}

Module::Module(Input program, std::optional<Input> definitions, std::uint64_t integers) {
  const auto sources = std::make_shared<Sources>();
  const auto file =
      checked_file(sources, add_input(*sources, std::move(program)), std::move(definitions), integers);
  file->warnings = warnings_about(*file);
  checked_ = file;
}

Module::Module(const std::shared_ptr<Sources>& sources, FileId generated, std::optional<Input> definitions,
               Presenter present)
    : checked_(checked_file(sources, generated, std::move(definitions), 0)), present_(std::move(present)) {}

const std::shared_ptr<const Sources>& Module::sources() const { return checked_->sources; }

const ast::File& Module::tree() const { return checked_->tree; }

const std::vector<Diagnostic>& Module::warnings() const { return checked_->warnings; }

std::string Module::warnings_text() const {
  std::string text;
  for (const Diagnostic& warning : warnings()) text += describe(warning, *sources(), "warning");
  if (const std::optional<Span>& ordinal = tree().ordinal) {
    text += describe({*ordinal, "ordinal annotations are ignored", "how sizes descend is inferred"},
                     *sources(), "note");
  }
  return text;
}

std::vector<std::string> Module::specification_names() const {
  std::vector<std::string> names;
  for (const Claim& claim : checked_->claims) {
    if (const std::optional<std::string> key = claim.key()) names.push_back(*key);
  }
  return names;
}

std::vector<Claim> Module::claims(const std::optional<std::string>& only,
                                  const std::optional<std::string>& procedure) const {
  std::vector<Claim> claims = checked_->claims;
  if (procedure) {
    std::erase_if(claims, [&](const Claim& claim) { return claim.procedure() != procedure; });
    if (claims.empty()) fail_no_contract(*procedure, *checked_);
  }
  if (!only) return claims;
  const bool is_key = std::ranges::find(claims, only, &Claim::key) != claims.end();
  std::erase_if(claims, [&](const Claim& claim) { return (is_key ? claim.key() : claim.name) != only; });
  if (claims.empty()) fail_unknown_specification(*only, *this);
  return claims;
}

std::vector<Task> Module::tasks(Property property, const std::optional<std::string>& only,
                                const std::optional<std::string>& procedure) const {
  std::vector<Task> tasks;
  for (const Claim& claim : claims(only, procedure)) tasks.push_back(task(claim, property));
  return tasks;
}

Task Module::task(const Claim& claim, Property property, const Grants& grants) const {
  if (!tree().holes.empty()) {
    throw InputError(
        {tree().holes.front(), "the program has a hole, so it is a sketch", "while_synth fills holes"},
        *sources());
  }
  return task_for(claim, lower_program(*checked_, claim, grants), property);
}

Task Module::task_for(const Claim& claim, Program program, Property property) const {
  Task task{sources(),
            std::move(program),
            lower_definitions(*checked_),
            lower_specification(claim, *checked_),
            claim.property_or(property),
            warnings(),
            lower_lemmas(claim, *checked_)};
  for (const Procedure& procedure : task.program.procedures) {
    if (procedure.is_assumed)
      task.assumptions.push_back({procedure.span, procedure.name + " keeps its contract, and returns"});
  }
  if (present_) present_(task);
  return task;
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
