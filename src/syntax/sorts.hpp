// syntax/sorts.hpp: classes of things that must share a sort, and the use that decided each class.
#pragma once

#include <boost/pending/disjoint_sets.hpp>
#include <optional>
#include <vector>

#include "logic/var.hpp"
#include "support/source.hpp"

namespace wp::syntax {

class SortClasses {
 public:
  using Member = std::size_t;
  struct Use {
    Sort sort;
    Span span;
  };

  static constexpr const char* kOneSort = "each variable, slot number and parameter has one sort";

  explicit SortClasses(const Sources& sources) : sources_(&sources) {}

  Member add();
  // Both throw InputError at a clash. `span` is the text that `member` stands for.
  void require(Member member, Span span, Use use, const char* hint = kOneSort);
  void unite(Member member, Span span, Member expected, const char* hint = kOneSort);
  bool is_decided(Member member) { return uses_[sets_.find_set(member)].has_value(); }
  Sort sort_of(Member member);  // Pointer, unless some use says otherwise.

 private:
  [[noreturn]] void fail(Span span, Use actual, Use wanted, const char* hint) const;

  const Sources* sources_;
  boost::disjoint_sets_with_storage<> sets_;
  std::vector<std::optional<Use>> uses_;  // Of representatives.
};

}  // namespace wp::syntax
