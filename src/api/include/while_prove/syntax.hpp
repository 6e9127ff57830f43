// while_prove/syntax.hpp: a file as the user wrote it, as a tree of plain values.
//
// The parser limits nesting, so a walk over the tree may recurse. Later releases may add kinds.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "while_prove/errors.hpp"

namespace while_prove {

// The comments give a node's text, in quotes, and its children.
enum class Kind : std::uint16_t {
  file,  // Each definition, field_declaration, record, global, procedure, lemma, specification; a block.
  definition,         // "name"; each rule.
  rule,               // A heap, and the call that it implies.
  field_declaration,  // "name"; an integer_sort if it says `: int`.
  specification,      // "name", or nothing; a precondition, and perhaps a postcondition.
  precondition,       // Each heap: the disjuncts.
  postcondition,      // Likewise.
  invariant,          // Likewise.
  heap,               // Each atom: emp, cell, record_cell, call, truth, falsity, a comparison or a chain.
  emp,
  cell,    // The address, and the value of each slot.
  call,    // "predicate"; each argument.
  record,  // "name"; each field_declaration.
  integer_sort,
  global,         // "name".
  procedure,      // "name"; each parameter, each result, each specification, each measure, and a block.
  parameter,      // "name".
  result,         // "name".
  record_cell,    // "record"; the address, and either the value of each slot or some named_slots.
  named_slot,     // "field"; the value.
  lemma,          // "name"; a precondition and a postcondition: its two sides.
  measure,        // Of `decreases`: the integer.
  cells_measure,  // Likewise: the x of cells(x).

  block = 100,  // Each statement.
  skip,
  stop,
  return_statement,  // Each value.
  break_statement,
  continue_statement,
  assignment,   // The target and the value.
  free,         // The address.
  assumption,   // The condition.
  assertion,    // The condition.
  conditional,  // A branch for the `if`, each `elif`, and the `else`.
  branch,       // The condition, which `else` lacks, and a block.
  loop,         // The condition, perhaps an invariant, each measure, and a block.
  command_hole,
  call_statement,  // No targets or several, and a procedure_call. With one target it is an assignment.
  heap_assertion,  // Each heap.
  for_to,          // The counter, both ends, perhaps an invariant, each measure, and a block.
  for_downto,      // Likewise.
  label,           // "name".
  goto_statement,  // "name".
  limit_runs,      // The condition.
  limit_faults,    // The condition.

  // The children of an expression are its operands.
  variable = 200,  // "x".
  existential,     // "x'".
  wildcard,
  nil,
  integer,     // "digits".
  field,       // "next"; the address.
  allocation,  // "record", or nothing.
  any,         // *
  negate,
  add,
  subtract,
  multiply,
  divide,
  modulo,
  equal,
  unequal,
  less,
  less_equal,
  greater,
  greater_equal,
  truth,
  falsity,
  logical_not,
  logical_and,
  logical_or,
  value_hole,
  field_hole,
  condition_hole,
  choice_hole,
  procedure_call,  // "name"; each argument.
  minimum,
  maximum,
  absolute,
  old,
  chain,  // "<= <", its relations; each operand.
  list,   // [a, b]
  concatenate,
  reverse,
  size,
  sum,
  permutation,  // s ~ t
  member,       // k in s
  non_member,
};

struct Node {
  Kind kind = Kind::file;
  std::string text;
  Range range;  // In the program's file. An empty block has none.
  std::vector<Node> children;
};

// Calls visit(node) for the root and all below it, each before its children.
template <typename Visit>
void walk(const Node& root, Visit&& visit) {
  visit(root);
  for (const Node& child : root.children) walk(child, visit);
}

}  // namespace while_prove
