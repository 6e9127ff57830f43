// diagnosis/in_c.hpp: what the fault of a translated program means in C.
#pragma once

#include "interpret/replay.hpp"
#include "program/wording.hpp"

namespace wp::diagnosis {

// The run must end in a fault, and the program must have a wording.
inline Wording::Fault meaning_in_c(const Task& task, const interpret::Replayed& run) {
  using enum interpret::FaultKind;
  const interpret::Fault& fault = run.fault().value();
  if (fault.kind == leak || fault.kind == lost_cell || fault.kind == postcondition_violated) return {};
  std::optional<RecordId> lacking;
  if (fault.kind == missing_slot) lacking = run.final_state().heap.at(fault.address.value()).record;
  return task.program.wording->fault(fault.point, lacking);
}

}  // namespace wp::diagnosis
