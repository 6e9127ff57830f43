// interpret/valuation.hpp: the values found so far for the variables of a formula and of its unfoldings.
//
// Every change can be undone, since the search for a derivation backtracks.
#pragma once

#include <boost/container/small_vector.hpp>
#include <cstdint>
#include <optional>
#include <vector>

#include "interpret/state.hpp"
#include "logic/heap.hpp"
#include "support/ids.hpp"

namespace wp::interpret {

// Nil, then the program's variables, then the existentials in the order in which they were opened.
enum class TermId : std::uint32_t {};

// What the variables of one disjunct, or of one use of a rule, stand for.
struct Scope {
  boost::container::small_vector<TermId, 6> parameters;
  std::size_t first_bound = 0;

  TermId operator()(Var var) const;
};

class Valuation {
 public:
  explicit Valuation(const State& state);

  std::size_t open(const Heap& body);  // Makes terms for its existentials, and returns the first.
  std::size_t size() const { return terms_.size(); }
  const std::optional<Value>& value(TermId term) const { return terms_[index(root(term))].value; }
  bool same(TermId left, TermId right) const;

  // These two say whether that is consistent with what is known.
  bool assign(TermId term, const Value& given);
  bool unify(TermId left, TermId right);
  // Whether the fact holds; empty if that is still open. An equation gives its only unknown a value.
  std::optional<bool> settle(const Fact& fact, const Scope& scope);

  std::optional<Sequence> sequence(const Expr& expr,
                                   const Scope& scope) const;  // Empty while a part is open.

  struct Mark {
    std::size_t terms = 0, changes = 0;
  };
  Mark mark() const { return {terms_.size(), changed_.size()}; }
  void undo(Mark mark);

 private:
  struct Term {
    TermId parent{};
    std::optional<Value> value;
  };
  struct Line {  // slope * unknown + offset
    Integer slope, offset;
  };
  TermId root(TermId term) const;
  std::optional<Integer> number(const Expr& expr, const Scope& scope) const;
  std::optional<bool> settle_sequences(const Fact& fact, const Scope& scope);
  std::optional<bool> match(const Expr& pattern, const Sequence& given, const Scope& scope);
  std::optional<Line> line(const Expr& expr, const Scope& scope, std::optional<TermId>& unknown) const;

  std::vector<Term> terms_;
  std::vector<TermId> changed_;
};

}  // namespace wp::interpret
