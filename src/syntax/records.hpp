// syntax/records.hpp: the kinds of cell that a file declares, and which field stands in which slot.
//
// Each function throws InputError at a mistake.
#pragma once

#include <vector>

#include "syntax/checked.hpp"

namespace wp::syntax {

// Fills in `fields`, `slots`, `records` and `record_ids`. The sorts of the unnamed record are left to
// inference.
void declare_records(Checked& file);

std::uint32_t field_number(const Checked& file, const ast::Name& field);
RecordId record_named(const Checked& file, const ast::Name& name);
RecordId record_allocated(const Checked& file, const ast::Expression& allocation);

// For a cell of a named record, the value of each slot; null where the cell leaves it open.
std::vector<const ast::Expression*> slot_values(const Checked& file, const ast::Atom& cell);

}  // namespace wp::syntax
