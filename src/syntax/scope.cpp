#include "syntax/scope.hpp"

#include <algorithm>
#include <unordered_set>

#include "syntax/derived.hpp"
#include "syntax/library.hpp"
#include "syntax/parser.hpp"
#include "syntax/wording.hpp"

namespace wp::syntax {
namespace {

void check_head(const ast::Atom& head, const ast::Definition& definition, const Sources& sources) {
  if (head.predicate.text != definition.name.text) {
    throw InputError(
        {head.predicate.span,
         "a rule of " + in_quotes(definition.name.text) + " concludes " + in_quotes(head.predicate.text),
         "every rule must conclude " + in_quotes(definition.name.text)},
        sources);
  }
  if (head.operands.size() != arity(definition)) {
    throw InputError({head.span,
                      "this rule gives " + in_quotes(definition.name.text) + " " +
                          counted(head.operands.size(), "parameter") + ", but the first gives it " +
                          std::to_string(arity(definition)),
                      "all rules must agree",
                      {{definition.rules.front().head.span, "the first rule"}}},
                     sources);
  }
}

void check_variables(const ast::Rule& rule, const Sources& sources) {
  std::unordered_set<std::string_view> parameters{"true", "false"};
  ast::for_each_node(rule.head.operands, [&](const ast::Expression& node) {
    if (node.kind == ast::Expression::Kind::variable) parameters.insert(node.text);
  });
  for (const ast::Atom& atom : rule.body.atoms) {
    ast::for_each_node(atom.operands, [&](const ast::Expression& node) {
      if (node.kind != ast::Expression::Kind::variable || parameters.contains(node.text)) return;
      throw InputError({node.span, in_quotes(node.text) + " is not a parameter of this rule",
                        "an existential variable is primed, as in " + std::string(node.text) + "'"},
                       sources);
    });
  }
}

}  // namespace

Scope::Scope(Sources& sources, const ast::File& own, std::optional<FileId> definitions_file)
    : sources_(&sources), own_(&own) {
  if (definitions_file) declare(external_.emplace(parse_definitions(sources, *definitions_file)).definitions);
  declare(own.definitions);
  declare(own.records);
  if (external_) declare(external_->records);
}

// The first file to declare a name keeps it.
void Scope::declare(const std::vector<ast::Record>& records) {
  for (const ast::Record& record : records) {
    const auto [entry, is_new] = record_names_.try_emplace(record.name.text, &record);
    if (is_new) {
      records_.push_back(&record);
    } else if (entry->second->span.file == record.span.file) {
      throw InputError({record.name.span,
                        "the record " + in_quotes(record.name.text) + " is declared twice",
                        "rename one",
                        {{entry->second->name.span, "first declared here"}}},
                       *sources_);
    }
  }
}

void Scope::declare(const std::vector<ast::Definition>& definitions) {
  for (const ast::Definition& definition : definitions) {
    const ast::Definition*& entry = declared_[definition.name.text];
    if (entry != nullptr && entry->span.file == definition.span.file) {
      throw InputError({definition.name.span,
                        "the predicate " + in_quotes(definition.name.text) + " is defined twice",
                        "join the rules with '|', or rename one",
                        {{entry->name.span, "first defined here"}}},
                       *sources_);
    }
    entry = &definition;
    for (const ast::Rule& rule : definition.rules) {
      check_head(rule.head, definition, *sources_);
      check_variables(rule, *sources_);
    }
  }
}

const ast::Definition* Scope::find(std::string_view name) {
  if (const auto found = declared_.find(name); found != declared_.end()) return found->second;
  const std::optional<std::size_t> offset = external_ ? std::nullopt : find_in_library(name);
  if (!offset) return nullptr;
  if (!library_file_) library_file_ = sources_->add("<library>", std::string(library_text()));
  from_library_.push_back(parse_definition_at(*sources_, *library_file_, *offset));
  return declared_[name] = &from_library_.back();
}

std::vector<const ast::Definition*> Scope::visible() {
  std::vector<const ast::Definition*> all;
  const auto add = [&](std::string_view name) {
    if (std::ranges::count(all, find(name)) == 0) all.push_back(find(name));
  };
  for (const ast::Definition& definition : own_->definitions) add(definition.name.text);
  if (!external_) std::ranges::for_each(library_names(), add);
  for (std::size_t i = 0; external_ && i < external_->definitions.size(); ++i)
    add(external_->definitions[i].name.text);
  return all;
}

void Scope::derive_for(const ast::Heap& heap) {
  for (const ast::Atom& call : heap.atoms) {
    const std::string_view name = call.predicate.text;
    if (call.kind != ast::Atom::Kind::call || find(name) != nullptr) continue;
    for (std::size_t end = name.rfind('_'); end != std::string_view::npos && end > 0;
         end = name.rfind('_', end - 1)) {
      const ast::Definition* base =
          derived_.contains(name.substr(0, end)) ? nullptr : find(name.substr(0, end));
      if (base == nullptr) continue;
      const std::optional<FileId> library = external_ ? std::optional(external_->span.file) : std::nullopt;
      std::optional<std::string> text = derived_definition(name, *base, *own_, library, *sources_);
      if (!text) continue;
      const ast::Definition& definition = from_library_.emplace_back(
          parse_definition_at(*sources_, sources_->add("<derived>", std::move(*text)), 0));
      declared_[name] = derived_[name] = &definition;
      for (const ast::Rule& rule : definition.rules) derive_for(rule.body);
      break;
    }
  }
}

void Scope::refuse_derived(const ast::Formula& formula) const {
  for (const ast::Heap& heap : formula.disjuncts) {
    for (const ast::Atom& atom : heap.atoms) {
      if (derived_.contains(atom.predicate.text)) fail_unknown(atom.predicate);
    }
  }
}

PredId Scope::resolve(const ast::Atom& call) {
  const ast::Definition* definition = find(call.predicate.text);
  if (definition == nullptr) fail_unknown(call.predicate);
  if (call.operands.size() != arity(*definition)) {
    const bool shadowed = call.span.file != definition->span.file && definition->span.file == FileId{};
    throw InputError({call.span,
                      in_quotes(call.predicate.text) + " takes " + counted(arity(*definition), "argument") +
                          ", but is given " + std::to_string(call.operands.size()),
                      shadowed ? "the program's own definition is used here too; rename it"
                               : "as in " + in_quotes(sources_->text(definition->rules.front().head.span)),
                      {{definition->name.span, "defined here"}}},
                     *sources_);
  }
  const auto [entry, is_new] = ids_.try_emplace(call.predicate.text, id_at<PredId>(reached_.size()));
  if (is_new) reached_.push_back(definition);
  return entry->second;
}

void Scope::fail_unknown(const ast::Name& name) const {
  std::vector<std::string_view> known = external_ ? std::vector<std::string_view>{} : library_names();
  for (const auto& entry : declared_) {
    if (entry.first != name.text) known.push_back(entry.first);
  }
  std::string hint = "define it at the top of the file";
  if (const auto near = nearest(name.text, known)) hint = "did you mean " + in_quotes(*near) + "?";
  if (external_ && find_in_library(name.text))
    hint = "it is built in, but -D replaces the built-in predicates";
  throw InputError({name.span, "unknown predicate " + in_quotes(name.text), hint}, *sources_);
}

}  // namespace wp::syntax
