// render/formula/names.hpp: readable names for the variables that a proof makes up.
//
// A proof numbers its variables without bound, so we name them afresh. The earlier value of x is x'. Every
// other made-up name starts with a letter that no program variable starts with in the same way, and each
// kind of variable has letters of its own, so names never clash.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "kernel/flow.hpp"
#include "logic/print.hpp"
#include "program/program.hpp"

namespace wp::render {

// The names of the logical variables at one node.
using Scope = std::map<Var, std::string>;

class Namer {
 public:
  explicit Namer(const Program& program);  // The program must outlive the namer.

  // Names `variables`, in their order. Those that `outer` names keep their name, and no other takes one of
  // its names. An overwritten variable lends its name to its earlier value.
  Scope extend(const Scope& outer, std::span<const Var> variables,
               std::span<const kernel::Flow::Overwrite> overwrites = {}) const;
  // Names a heap's variables in the order in which a reader meets them.
  Scope scope_of(const Heap& heap) const;
  VarNames names(Scope scope = {}) const;  // The namer must outlive the result.

 private:
  using Letters = std::vector<std::string>;
  Letters letters(std::string_view wanted) const;

  const Program* program_;
  Letters pointers_, integers_, parameters_, bound_;
};

// A heap's variables: those of its atoms in order, then the rest. It may repeat them.
std::vector<Var> reading_order(const Heap& heap);

// A heap as people write it: lseg(x, y, n - 1) in place of m' = n - 1 * lseg(x, y, m').
class ReadableHeap {
 public:
  ReadableHeap(Heap heap, VarNames names);

  const Heap& heap() const { return heap_; }  // Its atoms keep their positions.
  bool is_inlined(Var var) const { return values_.contains(var); }
  std::string text(Var var) const;
  std::string text(const Expr& expr) const;
  std::string text(const Fact& fact) const;
  std::string text(const Atom& atom, const Definitions& definitions, unsigned tag = 0) const;
  std::string text(const Definitions& definitions, std::span<const unsigned> tags = {}) const;

 private:
  bool try_to_inline(const Expr& name, const Expr& value);
  Expr expanded(const Expr& expr) const;

  Heap heap_;
  VarNames names_;
  std::map<Var, Expr> values_;
};

std::string formula_text(const Formula& formula, const Definitions& definitions, const VarNames& names);

}  // namespace wp::render
