#include "synth/forms.hpp"

#include <algorithm>
#include <array>
#include <set>

#include "syntax/checked.hpp"

namespace wp::synth {
namespace {

enum class HoleKind : std::uint8_t { command, value, target, field, condition, list };

// What sketch.cpp offers, in the order of HoleKind.
constexpr std::array<std::pair<const char*, const char*>, 6> kFormsOfHoles{{
    {"command", "skip, x := v, x := y.f, x.f := v or free(x), where v is a variable, nil or an integer"},
    {"value", "a variable, nil or an integer"},
    {"target", "a variable"},
    {"field", "a declared field"},
    {"condition", "one comparison of a variable with a variable, nil or an integer"},
    {"list", "one of the choices listed"},
}};

void collect_holes(const syntax::ast::Expression& expression, bool is_target, std::set<HoleKind>& found) {
  using Kind = syntax::ast::Expression::Kind;
  const bool is_list = expression.kind == Kind::choice_hole;
  if (is_list) found.insert(HoleKind::list);
  if (expression.kind == Kind::value_hole) found.insert(is_target ? HoleKind::target : HoleKind::value);
  if (expression.kind == Kind::field_hole) found.insert(HoleKind::field);
  if (expression.kind == Kind::condition_hole) found.insert(HoleKind::condition);
  for (const auto& operand : expression.operands) collect_holes(operand, is_target && is_list, found);
}

void collect_holes(const syntax::ast::Block& block, std::set<HoleKind>& found) {
  using Kind = syntax::ast::Statement::Kind;
  for (const syntax::ast::Statement& statement : block) {
    if (statement.kind == Kind::hole) found.insert(HoleKind::command);
    for (std::size_t at = 0; at < statement.operands.size(); ++at)
      collect_holes(statement.operands[at], at < statement.targets().size(), found);
    for (const syntax::ast::Clause& clause : statement.clauses) {
      if (clause.condition) collect_holes(*clause.condition, false, found);
      collect_holes(clause.body, found);
    }
  }
}

}  // namespace

Forms forms_of(const syntax::Module& sketch) {
  std::set<HoleKind> kinds;
  Forms forms;
  for (const syntax::Routine& routine : sketch.checked().routines) {
    std::set<HoleKind> own;
    collect_holes(*routine.body, own);
    kinds.insert(own.begin(), own.end());
    for (const syntax::Variable& variable : routine.variables) {
      if (!own.empty() && syntax::Routine::is_open_to_holes(variable) &&
          std::ranges::count(forms.variables, variable.name.text) == 0)
        forms.variables.emplace_back(variable.name.text);
    }
  }
  for (const HoleKind kind : kinds) {
    const auto& [name, words] = kFormsOfHoles.at(index(kind));
    forms.holes.push_back({name, words});
  }
  return forms;
}

}  // namespace wp::synth
