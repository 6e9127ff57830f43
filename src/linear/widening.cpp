#include "linear/widening.hpp"

#include <algorithm>
#include <set>

#include "support/tuning.hpp"

namespace wp::linear {
namespace {

// The affine hull (Karr, 1976): x = y + z, with y in s times the one space and z in 1 - s times the other.
Constraints common_equations(const Constraints& one, const Constraints& other) {
  const Var share(VarKind::nil, 1, Sort::integer);
  std::vector<Var> copied;
  const auto copy = [&](Var var) {
    const auto position = static_cast<std::uint32_t>(std::ranges::find(copied, var) - copied.begin());
    if (position == copied.size()) copied.push_back(var);
    return Var(VarKind::nil, position + 2, Sort::integer);
  };
  const auto scaled = [&](const Form& form) {
    return combination(1, Form{form.terms}.renamed(copy), form.constant, Form::of(share));
  };
  Constraints equations;
  for (const Constraint& constraint : one) {
    if (constraint.kind == Constraint::Kind::zero)
      equations.push_back({scaled(constraint.form), constraint.kind});
  }
  for (const Constraint& constraint : other) {
    if (constraint.kind != Constraint::Kind::zero) continue;
    equations.push_back({constraint.form - scaled(constraint.form), constraint.kind});
  }
  return substitute_away(std::move(equations), [](Var var) { return var.kind() != VarKind::nil; });
}

void add_with_halves(Constraints& candidates, const Constraints& constraints) {
  for (const Constraint& constraint : constraints) {
    if (constraint.kind == Constraint::Kind::zero) {
      candidates.push_back({constraint.form});
      candidates.push_back({-constraint.form});
    } else {
      candidates.push_back(constraint);
    }
  }
}

// Each variable and each difference, both ways round.
std::vector<Form> plain_directions(std::span<const Var> vars) {
  std::vector<Form> forms;
  for (const Var var : vars) forms.insert(forms.end(), {Form::of(var), -Form::of(var)});
  for (std::size_t i = 0; i < vars.size() && vars.size() <= tuning::linear::kMostRelatedVariables; ++i) {
    for (std::size_t j = 0; j < vars.size(); ++j) {
      if (i != j) forms.push_back(Form::of(vars[i]) - Form::of(vars[j]));
    }
  }
  return forms;
}

// Where an equation of the older side has moved by a constant, each bound may have moved along with it. From
// i = 0, n <= 5 and i = 1, n <= 4 comes i + n <= 5. Only a lost equation gives any, so widening still
// settles.
Constraints tilted_bounds(const Constraints& older, const System& newer) {
  Constraints tilted;
  for (const Constraint& equation : older) {
    if (equation.kind != Constraint::Kind::zero) continue;
    const std::int64_t step = newer.least(equation.form).value_or(0);
    if (step == 0 || newer.least(-equation.form) != -step) continue;
    for (const Constraint& bound : older) {
      const std::int64_t slack =
          bound.kind == Constraint::Kind::non_negative ? newer.least(bound.form).value_or(0) : 0;
      if (slack <= 0) continue;
      tilted.push_back({combination(std::abs(step), bound.form, step > 0 ? -slack : slack, equation.form)});
      tilted.back().normalise();
    }
  }
  return tilted;
}

System system_of(const Constraints& constraints, Budget& budget) {
  System system(budget);
  for (const Constraint& constraint : constraints) system.assume(constraint);
  return system;
}

}  // namespace

Constraints widened(const Constraints& older, const Constraints& newer, std::span<const Var> vars,
                    const Constraints& suggestions, Budget& budget) try {
  const System one = system_of(older, budget);
  const System other = system_of(newer, budget);
  Constraints result = common_equations(older, newer);
  const auto is_common = [&](const Constraint& candidate) {
    return other.implies(candidate) && one.implies(candidate);
  };
  for (const Form& form : plain_directions(vars)) {
    std::int64_t least = -2;
    while (least < 1 && is_common({form.plus(-least - 1)})) ++least;
    if (least > -2) result.push_back({form.plus(-least)});
  }
  Constraints candidates;
  add_with_halves(candidates, older);
  add_with_halves(candidates, suggestions);
  std::ranges::copy_if(candidates, std::back_inserter(result), is_common);
  std::ranges::copy(tilted_bounds(older, other), std::back_inserter(result));
  return without_redundancy(std::move(result), budget);
} catch (const Overflow&) {
  return {};
}

Constraints hull(const Constraints& older, const Constraints& newer, std::span<const Var> vars,
                 const Constraints& suggestions, Budget& budget) try {
  const System one = system_of(older, budget);
  const System other = system_of(newer, budget);
  Constraints result = common_equations(older, newer);
  Constraints candidates;
  for (Form& form : plain_directions(vars)) candidates.push_back({std::move(form)});
  for (const Constraints* constraints : {&older, &newer, &suggestions})
    add_with_halves(candidates, *constraints);
  std::set<decltype(Form::terms)> tried;
  for (const Constraint& candidate : candidates) {
    if (candidate.kind == Constraint::Kind::non_zero) {
      if (one.implies(candidate) && other.implies(candidate)) result.push_back(candidate);
    } else if (const Form direction{candidate.form.terms}; tried.insert(direction.terms).second) {
      const std::optional<std::int64_t> first = one.least(direction);
      const std::optional<std::int64_t> second = first ? other.least(direction) : std::nullopt;
      if (first && second) result.push_back({direction.plus(-std::min(*first, *second))});
    }
  }
  return without_redundancy(std::move(result), budget);
} catch (const Overflow&) {
  return {};
}

}  // namespace wp::linear
