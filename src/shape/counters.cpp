#include "shape/counters.hpp"

#include <algorithm>
#include <cstdlib>

#include "linear/system.hpp"

namespace wp::shape {
namespace {

using linear::Constraint;
using linear::Form;

// The equation that the rule gives for `var`, with coefficient 1, over it and the kept variables.
std::optional<Form> equation_for(Var var, const Heap& rule, const linear::Keep& keep, Budget& budget) {
  const auto is_kept = [&](Var other) { return other == var || keep(other); };
  for (const Constraint& constraint : linear::System(budget, rule.facts).projected(is_kept)) {
    const std::int64_t factor = constraint.form.coefficient(var);
    if (constraint.kind == Constraint::Kind::zero && std::abs(factor) == 1) return constraint.form * factor;
  }
  return std::nullopt;
}

std::optional<Counter> counter_at(std::uint32_t position, const Profile& profile, Budget& budget) {
  const Var parameter(VarKind::parameter, position, Sort::integer);
  const auto is_fixed = [&](Var var) {
    return var.kind() == VarKind::parameter && profile.threads[var.index()] != Profile::kVaries;
  };
  const auto is_call = [&](const Atom& atom) { return profile.is_relative(atom); };
  std::optional<std::pair<Form, std::int64_t>> base;
  std::optional<std::pair<std::int64_t, std::int64_t>> step;
  for (const Heap& rule : profile.rules) {
    const std::int64_t cells = std::ranges::count_if(rule.atoms, &Atom::is_cell);
    const auto call = std::ranges::find_if(rule.atoms, is_call);
    if (call == rule.atoms.end()) {
      const std::optional<Form> end = equation_for(parameter, rule, is_fixed, budget);
      if (!end || (base && *base != std::pair(*end, cells))) return std::nullopt;
      base.emplace(*end, cells);
      continue;
    }
    const Var next = call->args[position];
    const std::optional<Form> change = equation_for(
        parameter, rule, [&](Var var) { return var == next; }, budget);
    if (!change || change->coefficient(next) != -1 || std::ranges::count_if(rule.atoms, is_call) > 1 ||
        (step && *step != std::pair(-change->constant, cells)))
      return std::nullopt;
    step.emplace(-change->constant, cells);
  }
  if (!base || !step || step->first == 0) return std::nullopt;
  return Counter{position, step->first, step->first > 0 ? base->first : -base->first, step->second,
                 base->second};
}

}  // namespace

Form Counter::distance_of(const Atom& atom) const {
  Form result = Form::number(distance.constant);
  for (const auto& [var, factor] : distance.terms)
    result = result + Form::of(atom.args[var.index()]) * factor;
  return result;
}

std::optional<Counter> counter_of(PredId predicate, const Vocabulary& vocabulary, Budget& budget) {
  const Profile& profile = vocabulary.profile(predicate);
  const Atom generic = vocabulary.generic_atom(predicate);
  for (std::uint32_t i = 0; i < generic.args.size() && profile.family.size() == 1; ++i) {
    if (!generic.args[i].is_number() || profile.threads[i] != Profile::kVaries) continue;
    if (std::optional<Counter> counter = counter_at(i, profile, budget)) return counter;
  }
  return std::nullopt;
}

Claim split_at_value(const Segment& segment, const Counter& counter, const Vocabulary& vocabulary) {
  const Atom whole = vocabulary.generic_atom(segment.whole);
  Atom rest = whole;
  for (std::uint32_t i = 0; i < rest.args.size(); ++i) {
    if (segment.hole_slots[i] != Segment::kAbsent) rest.args[i] = Var(VarKind::bound, i, rest.args[i].sort());
  }
  rest.args[counter.position] =
      Var(VarKind::parameter, static_cast<std::uint32_t>(whole.args.size()), Sort::integer);
  const Form left = counter.distance_of(rest);
  return {{.facts = {linear::fact_of({left}), linear::fact_of({counter.distance - left})}, .atoms = {whole}},
          {Heap{.atoms = {segment.atom(whole.args, rest.args), rest}}}};
}

}  // namespace wp::shape
