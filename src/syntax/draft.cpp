#include "syntax/draft.hpp"

#include <algorithm>
#include <set>

#include "syntax/checked.hpp"
#include "syntax/parser.hpp"

namespace wp::syntax {
namespace {

template <typename File>
auto& specifications_of(File& tree, std::optional<std::size_t> procedure) {
  return procedure ? tree.procedures[*procedure].contracts : tree.specifications;
}

// A predicate of the library that has cells of another size is about other programs.
bool fits_fields(const ast::Definition& definition, const ast::File& file) {
  return std::ranges::all_of(definition.rules, [&](const ast::Rule& rule) {
    return std::ranges::all_of(rule.body.atoms, [&](const ast::Atom& atom) {
      return atom.kind != ast::Atom::Kind::cell || atom.record ||
             atom.operands.size() == file.fields.size() + 1;
    });
  });
}

ast::Atom call_of(const ast::Definition& definition) {
  const ast::Expression wildcard{.kind = ast::Expression::Kind::wildcard, .span = definition.name.span};
  return {ast::Atom::Kind::call, definition.name.span, definition.name, {arity(definition), wildcard}};
}

std::string joined(const std::vector<std::string>& parts, const char* separator, const char* otherwise) {
  std::string text = parts.empty() ? otherwise : parts.front();
  for (std::size_t i = 1; i < parts.size(); ++i) text += separator + parts[i];
  return text;
}

}  // namespace

Draft::Draft(Input program, std::optional<Input> definitions) : sources_(std::make_shared<Sources>()) {
  add_input(*sources_, std::move(program));
  read(std::move(definitions));
}

Draft::Draft(std::shared_ptr<Sources> sources, FileId generated, std::optional<Input> definitions)
    : sources_(std::move(sources)), program_(generated) {
  read(std::move(definitions));
}

void Draft::read(std::optional<Input> definitions) {
  tree_ = parse_draft(*sources_, program_);
  if (definitions) definitions_ = add_input(*sources_, std::move(*definitions));
  Scope scope(*sources_, tree_, definitions_);
  for (std::size_t i = 0; i < tree_.procedures.size(); ++i) find_gaps(i, tree_.procedures[i].header, scope);
  if (!tree_.body.empty() || !tree_.specifications.empty())
    find_gaps(std::nullopt, tree_.body.empty() ? Span() : tree_.body.front().span, scope);
  std::ranges::stable_sort(gaps_, {}, [](const Gap& gap) { return gap.span.begin; });
  checked(tree_for(nullptr), {}).tasks(Property::safety);
  if (!gaps_.empty()) find_fitting_predicates(scope);
}

void Draft::find_gaps(std::optional<std::size_t> procedure, Span start, Scope& scope) {
  std::vector<ast::Specification>& specifications = specifications_of(tree_, procedure);
  const auto emp_at = [](Span span) { return ast::Heap{span, {{.span = span}}}; };
  if (procedure && sources_->origin(start).file != FileId{}) return;
  if (specifications.empty()) {
    const std::uint32_t at = procedure ? start.end : start.begin;
    gaps_.push_back({procedure ? Gap::Kind::contract : Gap::Kind::precondition,
                     {start.file, at, at},
                     start,
                     procedure,
                     0,
                     emp_at(start)});
    specifications.push_back({.span = start, .precondition = {start, {emp_at(start)}}});
    return;
  }
  const auto is_placeholder = [&](const ast::Atom& atom) {
    if (atom.kind != ast::Atom::Kind::call) return false;
    const ast::Definition* definition = scope.find(atom.predicate.text);
    return definition == nullptr || arity(*definition) != atom.operands.size();
  };
  for (std::size_t i = 0; i < specifications.size(); ++i) {
    const Span span = specifications[i].span;
    ast::Formula& precondition = specifications[i].precondition;
    if (precondition.disjuncts.empty()) {
      const std::size_t brace = sources_->text(span.file).find('{', specifications[i].name_span.end);
      const auto at = specifications[i].name ? static_cast<std::uint32_t>(brace + 1) : span.begin;
      gaps_.push_back({Gap::Kind::precondition, {span.file, at, at}, span, procedure, i, emp_at(span)});
      precondition = {span, {emp_at(span)}};
    }
    for (ast::Heap& heap : precondition.disjuncts) {
      if (std::erase_if(heap.atoms, is_placeholder) > 0)
        gaps_.push_back({Gap::Kind::placeholders, heap.span, heap.span, procedure, i, heap});
    }
  }
}

// A predicate may clash with the sorts of the fields, or with an earlier one.
void Draft::find_fitting_predicates(Scope& scope) {
  std::vector<ast::Atom> calls;
  for (const ast::Definition* definition : scope.visible()) {
    if (definition->span.file == program_ || fits_fields(*definition, tree_))
      calls.push_back(call_of(*definition));
  }
  const auto add = [&](std::span<const ast::Atom> more) {
    offered_.insert(offered_.end(), more.begin(), more.end());
    try {
      checked(tree_for(nullptr), offered_);
      return true;
    } catch (const InputError&) {
      offered_.resize(offered_.size() - more.size());
      return false;
    }
  };
  if (add(calls)) return;
  for (const ast::Atom& call : calls) add({&call, 1});
}

ast::File Draft::tree_for(const Gap* open) const {
  ast::File tree = tree_;
  if (open != nullptr)
    specifications_of(tree, open->procedure)[open->specification].precondition.disjuncts = {open->given};
  return tree;
}

// A lemma that mentions the offered predicates brings them into every task.
Module Draft::checked(ast::File tree, std::span<const ast::Atom> offered) const {
  const auto file = std::make_shared<Checked>();
  file->sources = sources_;
  file->tree = std::move(tree);
  const ast::Formula mention{{}, {{{}, {offered.begin(), offered.end()}}}};
  if (!offered.empty())
    file->tree.lemmas.push_back({.claim = {{.precondition = mention, .postcondition = mention}}});
  file->scope.emplace(*sources_, file->tree, definitions_);
  check(*file, 0);
  return Module(file);
}

Task Draft::task_for(const Gap& gap, Property property) const {
  return task_in(checked(tree_for(&gap), offered_), gap, property);
}

Task Draft::task_in(const Module& module, const Gap& gap, Property property) {
  const ast::Specification* written = &specifications_of(module.tree(), gap.procedure).at(gap.specification);
  const std::vector<Claim> claims = module.claims();
  return module.task(*std::ranges::find(claims, written, &Claim::written), property);
}

std::string Draft::formula_of(const Gap& gap, const Filling& filling) const {
  std::vector<std::string> disjuncts;
  for (const std::vector<std::string>& found : filling.disjuncts) {
    std::vector<std::string> atoms;
    for (const ast::Atom& atom : gap.given.atoms) {
      if (atom.kind != ast::Atom::Kind::emp) atoms.emplace_back(sources_->text(atom.span));
    }
    atoms.insert(atoms.end(), found.begin(), found.end());
    disjuncts.push_back(joined(atoms, " * ", "emp"));
  }
  return joined(disjuncts, " \\/ ", "false");
}

std::string Draft::text_with(std::span<const Filling> fillings) const {
  const std::string& old = sources_->text(FileId{});
  std::uint32_t copied = tree_.procedures.empty() ? UINT32_MAX : tree_.procedures.front().span.begin;
  if (!tree_.specifications.empty()) copied = std::min(copied, tree_.specifications.front().span.begin);
  std::string text = old.substr(0, copied);
  std::set<std::string> written;
  for (const Filling& filling : fillings) {
    for (const std::string& definition : filling.definitions) {
      if (written.insert(definition).second) text += definition + ";\n";
    }
  }
  for (std::size_t i = 0; i < gaps_.size(); ++i) {
    const Gap& gap = gaps_[i];
    if (gap.kind == Gap::Kind::contract && fillings[i].disjuncts.empty()) continue;
    text += old.substr(copied, gap.span.begin - copied);
    copied = gap.span.end;
    const std::string formula = formula_of(gap, fillings[i]);
    if (gap.kind == Gap::Kind::placeholders) text += formula;
    if (gap.kind == Gap::Kind::precondition) {
      text += specifications_of(tree_, gap.procedure)[gap.specification].name
                  ? " precondition: " + formula + ";"
                  : "precondition: " + formula + (gap.procedure ? ";\n  " : ";\n");
    }
    if (gap.kind != Gap::Kind::contract) continue;
    text += "\n  precondition: " + formula + ";";
    if (const auto& postcondition = fillings[i].postcondition)
      text += "\n  postcondition: " + *postcondition + ";";
    copied = static_cast<std::uint32_t>(old.find_first_not_of(" \t", copied));
    if (old[copied] != '\n' && old[copied] != '\r') text += '\n';
  }
  return text + old.substr(std::min<std::size_t>(copied, old.size()));
}

Span Draft::place_of(const Claim& claim) const {
  for (const ast::Lemma& lemma : tree_.lemmas) {
    if (lemma.name.text == claim.lemma()) return lemma.name.span;
  }
  const auto position = static_cast<std::size_t>(claim.written - claim.routine->specifications->data());
  for (const ast::Procedure& procedure : tree_.procedures) {
    if (procedure.name.text == claim.procedure()) return procedure.contracts[position].span;
  }
  return tree_.specifications[position].span;
}

bool Draft::mentions(std::string_view word) const {
  const auto has_word = [&](FileId file) { return sources_->text(file).find(word) != std::string::npos; };
  return has_word(program_) || (definitions_ && has_word(*definitions_));
}

std::optional<Input> Draft::definitions() const {
  if (!definitions_) return std::nullopt;
  return Input{sources_->name(*definitions_), sources_->text(*definitions_)};
}

Module Draft::module_of(std::string text) const {
  return Module({sources_->name(FileId{}) + " (completed)", std::move(text)}, definitions());
}

}  // namespace wp::syntax
