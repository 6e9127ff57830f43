#include "cli/while_prove/competition.hpp"

#include "diagnosis/in_c.hpp"

namespace wp::cli {

void keep_to_the_claim(const Task& task, verify::Verdict& verdict) {
  const auto* unsafe = std::get_if<verify::Unsafe>(&verdict.outcome);
  if (unsafe == nullptr) return;
  diagnosis::refuse_if_unsupported(task, unsafe->run);
  if (diagnosis::meaning_in_c(task, unsafe->run).standing == Wording::Fault::Standing::beside_the_claim)
    verdict.outcome = verify::Unknown{{Obstacle::Kind::other_fault, unsafe->run.witness().point}};
}

std::string competition_answer(const render::Result& result, const std::string& property) {
  const verify::Outcome& outcome = result.verdict.outcome;
  if (std::holds_alternative<verify::Proved>(outcome)) return "TRUE";
  if (std::holds_alternative<verify::Diverges>(outcome)) return "FALSE(" + property + ")";
  const auto* unsafe = std::get_if<verify::Unsafe>(&outcome);
  if (unsafe == nullptr) return "UNKNOWN";
  if (!result.task.specification.keepers) return "FALSE(" + property + ")";
  if (unsafe->run.fault()->kind == interpret::FaultKind::lost_cell) return "FALSE(valid-memtrack)";
  return diagnosis::meaning_in_c(result.task, unsafe->run).frees ? "FALSE(valid-free)" : "FALSE(valid-deref)";
}

}  // namespace wp::cli
