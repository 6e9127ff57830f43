#include "diagnosis/in_c.hpp"

#include <algorithm>

namespace wp::diagnosis {
namespace {

// A block that is several cells is not lost while a pointer leads into any of them.
bool keeps_a_part(const std::vector<interpret::Address>& lost, const interpret::State& state,
                  const Wording& wording) {
  return std::ranges::any_of(lost, [&](interpret::Address address) {
    const interpret::Cell& cell = state.heap.at(address);
    for (std::size_t slot = 0; slot < cell.size(); ++slot) {
      if (wording.links_to_part(cell.record, slot) &&
          !std::ranges::binary_search(lost, std::get<interpret::Address>(cell[slot])))
        return true;
    }
    return false;
  });
}

}  // namespace

Wording::Fault meaning_in_c(const Task& task, const interpret::Replayed& run) {
  using enum interpret::FaultKind;
  const interpret::Fault& fault = run.fault().value();
  if (fault.kind == lost_cell && keeps_a_part(fault.leaked, run.final_state(), *task.program.wording))
    return {Wording::Fault::Standing::unsupported, "",
            "holding a block only by the address of this kind of member"};
  if (fault.kind == leak || fault.kind == lost_cell || fault.kind == postcondition_violated) return {};
  std::optional<RecordId> lacking;
  if (fault.kind == missing_slot) lacking = run.final_state().heap.at(fault.address.value()).record;
  return task.program.wording->fault(fault.point, lacking);
}

std::string fault_name(const Task& task, const interpret::Replayed& run) {
  const interpret::FaultKind kind = run.fault().value().kind;
  if (!task.program.wording) return std::string(interpret::to_string(kind));
  const Wording::Fault own = meaning_in_c(task, run);
  if (!own.name.empty()) return own.name;
  if (own.frees && kind == interpret::FaultKind::use_after_free) return "double free";
  return kind == interpret::FaultKind::nil_dereference ? "NULL dereference"
                                                       : std::string(interpret::to_string(kind));
}

void refuse_if_unsupported(const Task& task, const interpret::Replayed& run) {
  if (!task.program.wording || !run.fault()) return;
  const Wording::Fault meaning = meaning_in_c(task, run);
  if (meaning.standing != Wording::Fault::Standing::unsupported) return;
  throw InputError({task.program.at(run.witness().point).span, meaning.detail + " is not supported",
                    "a run comes to this"},
                   *task.sources);
}

}  // namespace wp::diagnosis
