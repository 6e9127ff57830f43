// logic/heap.hpp: a symbolic heap, that is, pure facts plus separately owned cells and predicates.
//
// Proofs name an atom by its position, so atoms keep their order and their duplicates: x->a * x->a is
// unsatisfiable, and merging the two would hide that.
#pragma once

#include <boost/container/small_vector.hpp>
#include <cstdint>
#include <functional>
#include <variant>
#include <vector>

#include "logic/expr.hpp"
#include "logic/var.hpp"

namespace wp {

enum class PredId : std::uint32_t {};
enum class RecordId : std::uint32_t {};
inline constexpr RecordId kUnnamedRecord{0};  // The one that `fields:` declares.

using Args = boost::container::small_vector<Var, 6>;

// A cell of a record, args[0] -> args[1], args[2], ...; or a call of a predicate.
struct Atom {
  std::variant<RecordId, PredId> symbol;
  Args args;

  bool is_cell() const { return std::holds_alternative<RecordId>(symbol); }
  bool calls(PredId id) const { return !is_cell() && predicate() == id; }
  PredId predicate() const { return std::get<PredId>(symbol); }   // Of a call.
  RecordId record() const { return std::get<RecordId>(symbol); }  // Of a cell.
  Var address() const { return args.front(); }                    // Of a cell.
  bool operator==(const Atom&) const = default;
};

struct Heap {
  std::vector<VarPair> equalities;     // Between pointers.
  std::vector<VarPair> disequalities;  // Between pointers.
  std::vector<Fact> facts;             // About integers and sequences.
  std::vector<Atom> atoms;
  std::vector<Var> outside;  // Pointers that this heap does not allocate. Only lemmas assume these.
  bool partial = false;      // The atom `true`: there may be further cells.

  void conjoin(const Heap& other);  // Separating conjunction; the other's atoms come last.
  Heap renamed(const std::function<Var(Var)>& image) const;
  std::vector<Var> variables() const;  // Sorted, without duplicates or nil.
  // An index above that of every variable of this kind in the heap.
  std::uint32_t next_index(VarKind kind) const;
  bool operator==(const Heap&) const = default;
};

// A disjunction; the empty one is false.
using Formula = std::vector<Heap>;

// The variables that are not bound, sorted.
std::vector<Var> free_variables(const Formula& formula);

// Replaces each bound variable i by the logical variable first_fresh + i, and the others by their images.
Heap opened(const Heap& heap, std::uint32_t first_fresh, const Substitution& images = {});

}  // namespace wp
