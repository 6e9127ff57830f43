#include "syntax/checked.hpp"

#include <algorithm>
#include <map>

#include "syntax/inference.hpp"
#include "syntax/records.hpp"
#include "syntax/wording.hpp"

namespace wp::syntax {
namespace {

using Numbers = std::unordered_map<std::string_view, std::size_t>;

Numbers numbered(const std::vector<ast::Name>& names, const std::string& what, const Checked& file) {
  Numbers numbers;
  for (const ast::Name& name : names) {
    const auto [entry, is_new] = numbers.try_emplace(name.text, numbers.size());
    if (is_new) continue;
    file.fail({name.span,
               "the " + what + " " + in_quotes(name.text) + " is declared twice",
               "rename one",
               {{names[entry->second].span, "first declared here"}}});
  }
  return numbers;
}

void declare_names(Checked& file) {
  file.global_numbers = numbered(file.tree.globals, "global", file);
  for (const ast::Name& name : file.tree.globals) file.globals.push_back({name});
  std::vector<ast::Name> names;
  for (const ast::Procedure& procedure : file.tree.procedures) {
    names.push_back(procedure.name);
    numbered(procedure.parameters, "parameter", file);
    numbered(procedure.results, "result", file);
  }
  file.procedure_numbers = numbered(names, "procedure", file);
  names.clear();
  for (const ast::Lemma& lemma : file.tree.lemmas) names.push_back(lemma.name);
  numbered(names, "lemma", file);
}

// A bare contract is numbered unless the name of its procedure tells it from every other claim.
void list_claims(Checked& file) {
  for (const Routine& routine : file.routines) {
    if (routine.is_assumed()) continue;
    for (const ast::Specification& written : *routine.specifications)
      file.claims.push_back({&routine, &written, written.name});
  }
  std::ranges::stable_partition(file.claims, [](const Claim& claim) { return claim.lemma().has_value(); });
  std::map<std::optional<std::string>, Span> keys;
  for (const Claim& claim : file.claims) {
    if ((!claim.name && !claim.lemma()) || keys.try_emplace(claim.key(), claim.written->span).second)
      continue;
    file.fail({claim.written->span,
               "two specifications are called " + in_quotes(claim.key().value_or("")),
               "rename one",
               {{keys.at(claim.key()), "the first one"}}});
  }
  for (Claim& claim : file.claims) {
    const std::vector<ast::Specification>& siblings = *claim.routine->specifications;
    if (claim.name || !claim.procedure() || (siblings.size() == 1 && !keys.contains(claim.key()))) continue;
    std::string name = std::to_string(claim.written - siblings.data() + 1);
    for (claim.name = name; keys.contains(claim.key());) claim.name = name += '\'';
  }
}

}  // namespace

void check(Checked& file, std::uint64_t integers) {
  declare_records(file);
  declare_names(file);
  infer_sorts(file, integers);
  survey_routines(file);
  list_claims(file);
}

std::optional<std::string> literal_value(const ast::Expression& value) {
  if (value.is_boolean()) return value.kind == ast::Expression::Kind::truth ? "1" : "0";
  const bool negative = value.kind == ast::Expression::Kind::negate;
  const ast::Expression& number = negative ? value.operands[0] : value;
  if (number.kind != ast::Expression::Kind::integer) return std::nullopt;
  const std::size_t first = number.text.find_first_not_of('0');
  if (first == std::string_view::npos) return "0";
  return (negative ? "-" : "") + std::string(number.text.substr(first));
}

}  // namespace wp::syntax
