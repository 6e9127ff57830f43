#include "syntax/derived.hpp"

#include <algorithm>

#include "logic/print.hpp"
#include "shape/counting.hpp"
#include "shape/segments.hpp"
#include "syntax/checked.hpp"
#include "syntax/lower_formula.hpp"
#include "syntax/parser.hpp"

namespace wp::syntax {
namespace {

// The file's sorts are not known yet, so `base` is checked in a file that has only the declarations.
Definitions definitions_around(const ast::Definition& base, const ast::File& own,
                               std::optional<FileId> library, const Sources& sources) {
  std::string claim = "precondition: " + std::string(base.name.text) + "(";
  for (std::size_t at = 0; at < arity(base); ++at) claim += at == 0 ? "_" : ", _";
  // With the same files under the same numbers, a mistake in a definition is reported at its place.
  const auto copy = std::make_shared<Sources>(sources);
  Checked file{.sources = copy, .tree = parse_program(*copy, copy->add("<derived>", claim + ");"))};
  file.tree.definitions = own.definitions;
  file.tree.fields = own.fields;
  file.tree.records = own.records;
  file.scope.emplace(*copy, file.tree, library);
  check(file, 0);
  return lower_definitions(file);
}

}  // namespace

std::optional<std::string> derived_definition(std::string_view name, const ast::Definition& base,
                                              const ast::File& own, std::optional<FileId> library,
                                              const Sources& sources) {
  if (!name.ends_with("_seg") && !name.ends_with("_prefix") && !name.ends_with("_sized")) return std::nullopt;
  Definitions definitions = definitions_around(base, own, library, sources);
  Budget budget;
  shape::Vocabulary vocabulary(definitions, budget);
  shape::Segments segments(vocabulary);
  shape::Twins twins;
  for (const PredId whole : {PredId{0}, shape::counted_twin(PredId{0}, twins, vocabulary)}) {
    for (const shape::Fit fit : {shape::Fit::loose, shape::Fit::tight}) segments.from(whole, fit);
  }
  const auto found = std::ranges::find(definitions, name, &Predicate::name);
  if (found == definitions.end()) return std::nullopt;
  return to_string(*found, definitions);
}

}  // namespace wp::syntax
