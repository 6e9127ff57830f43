#include "syntax/sorts.hpp"

#include "syntax/wording.hpp"

namespace wp::syntax {
namespace {

std::string sort_phrase(Sort sort) {
  if (sort == Sort::sequence) return "a sequence";
  return sort == Sort::pointer ? "a pointer" : "an integer";
}

}  // namespace

SortClasses::Member SortClasses::add() {
  sets_.link(uses_.size(), uses_.size());  // Unlike make_set, this grows the storage.
  uses_.emplace_back();
  return uses_.size() - 1;
}

void SortClasses::require(Member member, Span span, Use use, const char* hint) {
  std::optional<Use>& known = uses_[sets_.find_set(member)];
  if (!known) known = use;
  if (known->sort != use.sort) fail(span, *known, use, hint);
}

void SortClasses::unite(Member member, Span span, Member expected, const char* hint) {
  const std::optional<Use> actual = uses_[sets_.find_set(member)];
  const std::optional<Use> wanted = uses_[sets_.find_set(expected)];
  if (actual && wanted && actual->sort != wanted->sort) fail(span, *actual, *wanted, hint);
  sets_.union_set(member, expected);
  uses_[sets_.find_set(member)] = wanted ? wanted : actual;
}

Sort SortClasses::sort_of(Member member) {
  const std::optional<Use>& use = uses_[sets_.find_set(member)];
  return use ? use->sort : Sort::pointer;
}

void SortClasses::fail(Span span, Use actual, Use wanted, const char* hint) const {
  Diagnostic diagnostic{span,
                        in_quotes(sources_->text(span)) + " is " + sort_phrase(actual.sort) + ", but " +
                            sort_phrase(wanted.sort) + " is needed here",
                        hint};
  if (actual.span != span)
    diagnostic.notes.push_back({actual.span, "this use makes it " + sort_phrase(actual.sort)});
  if (wanted.span != span)
    diagnostic.notes.push_back({wanted.span, "this use calls for " + sort_phrase(wanted.sort)});
  throw InputError(diagnostic, *sources_);
}

}  // namespace wp::syntax
