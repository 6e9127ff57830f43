// syntax/lower_formula.hpp: checked formulas and definitions to symbolic heaps.
#pragma once

#include "syntax/checked.hpp"

namespace wp::syntax {

Formula lower_formula(const ast::Formula& formula, const Checked& file);
BoundNames bound_names(const ast::Formula& formula, const Checked& file);
Definitions lower_definitions(const Checked& file);

Relation relation_of(const ast::Expression& comparison);
Expr::Op operator_of(const ast::Expression& arithmetic);

}  // namespace wp::syntax
