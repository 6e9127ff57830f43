// cli/while_prove/claims.hpp: the claims of one file, and which of its contracts are proved so far.
//
// A task holds every procedure that its claim can reach, so n procedures in a row would cost n * n. Where no
// output shows a proof, a claim is first tried with the proved contracts granted, and their bodies left out.
#pragma once

#include <map>

#include "syntax/module.hpp"

namespace wp::cli {

class Claims {
 public:
  Claims(syntax::Module module, std::vector<syntax::Claim> claims, Property property)
      : module_(std::move(module)), claims_(std::move(claims)), property_(property) {}

  std::vector<Task> statements()
      const;  // With no callee's body. They can be printed, and must not be proved.
  std::optional<Task> by_contracts(std::size_t position) const;  // Nothing if no body could be left out.
  Task whole(std::size_t position) const { return module_.task(claims_[position], property_); }
  void note_proved(std::size_t position);

 private:
  syntax::Module module_;
  std::vector<syntax::Claim> claims_;
  Property property_;
  std::map<std::pair<const syntax::Routine*, Property>, std::size_t> proved_;  // How many of its contracts.
};

}  // namespace wp::cli
