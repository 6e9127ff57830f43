#include "logic/definitions.hpp"

namespace wp {

Heap instantiate(const Heap& rule, const Args& args, std::uint32_t first_fresh) {
  return rule.renamed([&](Var var) {
    return var.kind() == VarKind::bound ? Var(VarKind::logical, first_fresh + var.index(), var.sort())
                                        : args[var.index()];
  });
}

}  // namespace wp
