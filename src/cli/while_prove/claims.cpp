#include "cli/while_prove/claims.hpp"

namespace wp::cli {

std::vector<Task> Claims::statements() const {
  std::vector<Task> tasks;
  tasks.reserve(claims_.size());
  for (const syntax::Claim& claim : claims_)
    tasks.push_back(module_.task(claim, property_, [](const syntax::Routine&) { return true; }));
  return tasks;
}

std::optional<Task> Claims::by_contracts(std::size_t position) const {
  if (proved_.empty()) return std::nullopt;
  const syntax::Claim& claim = claims_[position];
  Task task = module_.task(claim, property_, [&](const syntax::Routine& callee) {
    const auto proved = proved_.find({&callee, claim.property_or(property_)});
    return proved != proved_.end() && proved->second == callee.specifications->size();
  });
  return grants_contracts(task.program) && !task.specification.keepers ? std::optional(std::move(task))
                                                                       : std::nullopt;
}

void Claims::note_proved(std::size_t position) {
  const syntax::Claim& claim = claims_[position];
  if (!claim.procedure()) return;
  ++proved_[{claim.routine, Property::safety}];
  if (claim.property_or(property_) == Property::termination)
    ++proved_[{claim.routine, Property::termination}];
}

}  // namespace wp::cli
