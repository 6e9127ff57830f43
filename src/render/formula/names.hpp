// render/formula/names.hpp: readable names for the variables that a proof makes up.
//
// A proof numbers its variables without bound, so we name them afresh. The user's own primed names are kept.
// The earlier value of x is x'. Every other made-up name starts with a letter that no program variable starts
// with in the same way, and each kind of variable has letters of its own, so names never clash.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "kernel/flow.hpp"
#include "logic/print.hpp"
#include "program/task.hpp"

namespace wp::render {

// The names, at one node, of the logical and bound variables and of the program's temporaries.
using Scope = std::map<Var, std::string>;

class Namer {
 public:
  explicit Namer(const Program& program);  // The program must outlive the namer.
  explicit Namer(const Task& task);        // This one makes up no name that the specification uses.

  // Names `variables`, in their order. Those that `outer` names keep their name, and no other takes one of
  // its names. An overwritten variable lends its name to its earlier value. A temporary that holds the value
  // of a field at `point` is called p.next; any other is named as a made-up value is.
  Scope extend(const Scope& outer, std::span<const Var> variables,
               std::optional<PointId> point = std::nullopt,
               std::span<const kernel::Flow::Overwrite> overwrites = {}) const;
  // Names a heap's variables in the order in which a reader meets them.
  Scope scope_of(const Heap& heap, const Scope& known = {},
                 std::optional<PointId> point = std::nullopt) const;
  VarNames names(Scope scope = {}) const;  // The namer must outlive the result.

 private:
  using Letters = std::vector<std::string>;
  Letters letters(std::string_view wanted) const;
  bool is_temporary(Var var) const;
  std::optional<std::string> path_in(Var var, std::optional<PointId> point) const;
  std::span<const std::string> stems_for(Var var, std::span<const kernel::Flow::Overwrite> overwrites) const;

  const Program* program_;
  Letters pointers_, integers_, parameters_, bound_;
  std::set<std::string> reserved_;
};

// The user's names in one disjunct of a formula, for its variables of this kind: bound, or logical once
// opened.
Scope written_scope(const Heap& heap, VarKind kind, const BoundNames& names, std::size_t disjunct);

// A heap's variables: those of its atoms in order, then the rest. It may repeat them.
std::vector<Var> reading_order(const Heap& heap);

// A heap as people write it: lseg(x, y, n - 1) in place of m' = n - 1 * lseg(x, y, m').
class ReadableHeap {
 public:
  ReadableHeap(Heap heap, VarNames names);

  const Heap& heap() const { return heap_; }  // Its atoms keep their positions.
  bool is_inlined(Var var) const { return values_.contains(var); }

  Tokens tokens(Var var) const;
  Tokens tokens(const Fact& fact) const;
  Tokens tokens(const Atom& atom, const Definitions& definitions, unsigned tag = 0) const;
  Tokens tokens(const Definitions& definitions, std::span<const unsigned> tags = {}) const;

  std::string text(Var var) const { return to_string(tokens(var)); }
  std::string text(const Expr& expr) const { return to_string(expanded(expr), names_); }
  std::string text(const Fact& fact) const { return to_string(tokens(fact)); }
  std::string text(const Atom& atom, const Definitions& definitions, unsigned tag = 0) const {
    return to_string(tokens(atom, definitions, tag));
  }

 private:
  bool try_to_inline(const Expr& name, const Expr& value);
  Expr expanded(const Expr& expr) const;

  Heap heap_;
  VarNames names_;
  std::map<Var, Expr> values_;
};

// One for each disjunct. `free` names the variables that are not bound.
std::vector<Tokens> disjunct_tokens(const Formula& formula, const Definitions& definitions,
                                    const Namer& namer, const BoundNames& written = {},
                                    const Scope& free = {});
std::vector<ReadableHeap> readable_disjuncts(const Formula& formula, const Namer& namer,
                                             const BoundNames& written, const Scope& free = {});

}  // namespace wp::render
