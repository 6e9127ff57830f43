// soundness/evidence.hpp: from a verdict to the text of its certificate, and from such a text to a finding.
#pragma once

#include <array>

#include "certificate/check.hpp"
#include "certificate/writer.hpp"
#include "verify/verify.hpp"

namespace wp::test {

// Counted steps end the search, so that a slow machine gets the same verdict. The clock is for Z3 alone.
inline verify::Verdict quick_verdict(const Task& task) {
  constexpr std::uint64_t kEffort = 200'000;
  Budget budget(20, 0);
  return verify::verify(task, budget, {}, kEffort);
}

// Empty if the verdict decides nothing.
inline std::string certificate_of(const Task& task, const verify::Verdict& verdict) {
  const auto of = [&](const auto& evidence) {
    return certificate::document(std::array{certificate::entry(task, evidence)});
  };
  return std::visit(Overloaded{[&](const verify::Proved& proved) { return of(proved.theorem.proof()); },
                               [&](const verify::Unsafe& unsafe) { return of(unsafe.run.witness()); },
                               [&](const verify::Diverges& diverges) { return of(diverges.run.witness()); },
                               [](const auto&) { return std::string(); }},
                    verdict.outcome);
}

inline certificate::Finding::Kind finding_on(const std::string& text, const Task& task) {
  Budget budget;
  return check(certificate::Certificate("certificate", text), task, budget).kind;
}

}  // namespace wp::test
