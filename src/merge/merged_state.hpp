// merge/merged_state.hpp: a store and a heap whose values are terms of a query, and formulas about them.
#pragma once

#include <map>
#include <span>
#include <vector>

#include "merge/query.hpp"
#include "symbolic/path.hpp"

namespace wp::merge {

using symbolic::Path;

struct MergedValue {
  Text address;  // Empty for an integer.
  WideForm number;

  Sort sort() const { return address.empty() ? Sort::integer : Sort::pointer; }
  static MergedValue unknown(Query& query, Sort sort);
  static MergedValue choose(Query& query, const Text& condition, const MergedValue& then,
                            const MergedValue& otherwise);
};

// A place for a cell: one of the initial heap, or one execution of a `new()`. Two that are live never share
// their address.
struct MergedCell {
  Text live = Query::kFalse;
  Text address;
  WideForm kind;  // The size of an unnamed cell, or the number of its record, negated.
  std::map<RecordId, std::vector<MergedValue>> slots;  // Only those of its kind exist.
};

WideForm kind_of(RecordId record, std::size_t size);

struct MergedState {
  std::vector<MergedValue> store;
  std::vector<MergedCell>
      cells;  // A position means the same place in every state. Missing ones are not live.

  // For each place, whether the cell at this address is there.
  std::vector<Text> locate(Query& query, const Text& address) const;
  // The value in a slot of the located cell, and whether there is such a slot.
  std::pair<MergedValue, Text> read(Query& query, std::span<const Text> located, RecordId record,
                                    std::size_t slot, Sort sort) const;
};

// A state with room for every one of these shapes, which the query requires to be one of them. A shape is a
// path at point 0 with no predicate left, and `variables` are those that its formula mentions.
MergedState initial_state(Query& query, const Program& program, std::span<const Path> shapes,
                          std::span<const Var> variables);

// Whether the state has one of these shapes.
Text has_a_shape(Query& query, const MergedState& state, std::span<const Path> shapes,
                 std::span<const Var> variables);

}  // namespace wp::merge
