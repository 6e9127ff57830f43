#include "search/refinement.hpp"

#include <algorithm>
#include <array>

#include "search/stale.hpp"
#include "support/tuning.hpp"

namespace wp::search {
namespace {

using Kind = Obstacle::Kind;

constexpr std::array<const char*, kDetailCount> kDetailNames{
    "unhinted", "unasserted", "contracts", "recursions", "bounds",  "paths",   "cells",
    "aims",     "guards",     "shapes",    "subtrees",   "lengths", "outcomes"};

bool could_mend(Detail detail, const Failure& failure, bool has_settled) {
  // A hint is not passed over before it is proved, since the user must hear of one that is wrong.
  if (detail == Detail::unhinted) return has_settled;
  if (detail == Detail::unasserted) return true;
  // A body is no easier to sum up than its contract is to use.
  if (detail < Detail::bounds) return failure.kind != Kind::too_many_states;
  const bool is_about_formula = failure.kind == Kind::postcondition || failure.kind == Kind::hint_on_entry ||
                                failure.kind == Kind::hint_after_body;
  return is_about_formula || (detail != Detail::aims && detail != Detail::guards);
}

// Keeping it changes which facts must be shown, or bars links, so the next detail is tried without it too.
bool may_harm(Detail detail) {
  return detail <= Detail::bounds || detail == Detail::guards || detail == Detail::subtrees;
}

std::span<const Suspect> suspects_within(std::size_t reach, const Setback& setback) {
  return std::span(setback.suspects).first(std::min(reach, setback.suspects.size()));
}

// Says whether any of them has forgotten a length.
bool count_at(std::span<const Suspect> suspects, Precisions& precisions) {
  for (const Suspect& suspect : suspects) precisions[suspect.site].kept.add({Detail::lengths});
  return std::ranges::any_of(suspects,
                             [](const Suspect& suspect) { return suspect.forgotten.has(Detail::lengths); });
}

}  // namespace

const Trial& Refinement::next() {
  const auto best = std::ranges::min_element(open_, {}, &Candidate::cost);
  current_ = std::move(*best);
  open_.erase(best);
  return current_.trial;
}

void Refinement::learn_from(const Setback& setback, bool is_safe) {
  const Progress progress{is_safe, setback.block};
  const bool is_further = current_.progress < progress;
  Candidate from = current_;
  if (is_further) from = {{from.trial.precisions}, progress, from.cost, tuning::search::kNearestSites};
  if (furthest_ < progress) {
    furthest_ = progress;
    trials_in_vain_ = 0;
    // The other ways to mend the last failure have no bearing on one in another family.
    const Family* last = std::exchange(family_, setback.family);
    if (last != nullptr && last != family_ && !last->is_whole && !family_->is_whole) open_.clear();
    from.cost -= tuning::search::kRewardForProgress;
  }
  if (from.trial.turns < setback.failure.turns_worth_taking) {
    Candidate& again = open_.emplace_back(from);
    if (again.trial.turns == 0) again.trial.reason += ", for longer";
    ++again.trial.turns;
    again.cost += tuning::search::kCostOfTurn;
    // An entailment that takes long is more often false for what was forgotten on the way to it.
    if (setback.failure.kind == Kind::postcondition && setback.failure.has_data)
      again.cost += tuning::search::kCostOfLongEntailment;
  }
  if (current_.trial.turns == 0 && ++trials_in_vain_ >= tuning::search::kMostTrials)
    std::erase_if(open_, [](const Candidate& candidate) { return candidate.trial.turns == 0; });
  if (trials_in_vain_ >= tuning::search::kMostTrials) return;

  from.trial.turns = 0;
  split_into_phases(from, setback.failure);
  // The detail that was added last may be what keeps the loop from settling.
  if (from.before && setback.failure.kind == Kind::too_many_states) raise(from, setback, &*from.before);
  for (;; from.reach *= tuning::search::kLookBackFactor, from.cost += tuning::search::kCostOfLookingBack) {
    if (is_further) carry_on(from, setback);
    raise(from, setback);
    if (is_further) {
      offer_skeletons(from, setback);
      offer_counts(from, setback);
      split_by_tests(from, setback);
      split_by_entries(from, setback);
    }
    if (!is_further || from.reach >= setback.suspects.size()) return;
  }
}

void Refinement::offer(Candidate candidate, int cost, std::string reason) {
  if (std::ranges::count(tried_, candidate.trial.precisions) > 0) return;
  tried_.push_back(candidate.trial.precisions);
  candidate.cost += cost;
  candidate.trial.reason = std::move(reason);
  open_.push_back(std::move(candidate));
}

// Offers to keep the first detail that was forgotten, on top of the trial's own precisions or of others.
void Refinement::raise(const Candidate& from, const Setback& setback, const Precisions* instead) {
  const std::span<const Suspect> suspects = suspects_within(from.reach, setback);
  for (std::size_t i = 0; i < kDetailCount; ++i) {
    const auto detail = id_at<Detail>(i);
    const auto has_forgotten = [&](const Suspect& suspect) {
      const auto own = from.trial.precisions.find(suspect.site);
      if (!suspect.forgotten.has(detail) || !could_mend(detail, setback.failure, suspect.has_settled))
        return false;
      if (own == from.trial.precisions.end()) return true;
      if (own->second.skeleton == Skeleton::none || own->second.skeleton == Skeleton::open_ends ||
          own->second.skeleton == Skeleton::threads)
        return false;
      return !own->second.keeps(detail);
    };
    if (std::ranges::none_of(suspects, has_forgotten)) continue;
    Candidate raised = from;
    raised.trial.precisions = raised.before.emplace(instead != nullptr ? *instead : from.trial.precisions);
    std::string reason = std::string("keep ") + kDetailNames.at(i) + " at";
    // The other suspects would forget it next, once it reaches them.
    for (const Suspect& suspect : suspects) {
      if (!could_mend(detail, setback.failure, suspect.has_settled)) continue;
      raised.trial.precisions[suspect.site].kept.add({detail});
      // A join where branches meet would fold the cells away again.
      if (detail == Detail::cells) raised.trial.precisions[suspect.site].kept.add({Detail::paths});
      reason += " " + std::to_string(index(suspect.site));
    }
    const bool opens_calls = detail == Detail::contracts || detail == Detail::recursions;
    const int cost = opens_calls ? tuning::search::kCostOfOpeningCalls : 1;
    offer(std::move(raised), instead != nullptr ? tuning::search::kCostOfSkipping : cost, std::move(reason));
    if (!may_harm(detail)) return;
  }
}

void Refinement::offer_skeletons(const Candidate& from, const Setback& setback) {
  if (setback.suspects.empty()) return;
  const Family& family = *setback.family;
  const auto offer_one = [&](Skeleton skeleton, Details kept, int cost, const std::string& reason,
                             std::uint32_t field = 0, learn::Effort effort = learn::Effort::usual) {
    Candidate changed = from;
    for (const Suspect& suspect : suspects_within(from.reach, setback))
      changed.trial.precisions[suspect.site] = {kept, skeleton, field, {}, effort};
    offer(std::move(changed), cost, reason);
  };
  if (family.allocates || !family.rewired_fields.empty()) {
    // If the loops have settled with the predicates that are given, these more likely suffice.
    const bool have_served = !family.predicates.empty() && setback.failure.kind != Kind::too_many_states;
    int cost = tuning::search::kCostOfLearning + (have_served ? 1 : 0);
    // With no predicate given, the nearest shapes were learned as soon as there was something to fold.
    offer_one(Skeleton::learned, {Detail::paths}, family.predicates.empty() ? cost + 1 : cost++,
              "learn shapes");
    offer_one(Skeleton::patterns, {Detail::paths}, cost, "learn patterns");
    offer_one(Skeleton::patterns, {Detail::paths, Detail::cells, Detail::shapes, Detail::outcomes}, cost + 2,
              "learn patterns, and keep cells");
    if (std::ranges::count(program_.sorts, Sort::integer) > 0)
      offer_one(Skeleton::patterns, {Detail::paths, Detail::lengths}, cost + 2, "learn patterns, and count");
    if (family.allocates)
      offer_one(Skeleton::learned, {Detail::paths}, cost + 3, "learn from more runs", 0,
                learn::Effort::thorough);
    if (setback.has_tested_keys) {
      offer_one(Skeleton::runs, {Detail::paths, Detail::shapes, Detail::outcomes}, cost + 1, "learn runs");
      offer_one(Skeleton::patterns, {Detail::paths, Detail::shapes, Detail::outcomes}, cost + 2,
                "learn patterns, by outcomes");
    }
  }
  if (std::ranges::any_of(suspects_within(from.reach, setback),
                          [](const Suspect& suspect) { return suspect.forgotten.has(Detail::outcomes); }))
    offer_one(Skeleton::given, {Detail::paths, Detail::outcomes}, tuning::search::kCostOfPhases,
              "keep outcomes");
  if (setback.has_bounded_loop)
    offer_one(Skeleton::none, {Detail::paths, Detail::shapes, Detail::subtrees},
              tuning::search::kCostOfLearning, "fold nothing");
  if (std::ranges::count(program_.fields, Sort::pointer, &Field::sort) < 2) return;
  if (setback.failure.kind == Kind::too_many_states && !stale_slots(program_).empty())
    offer_one(Skeleton::open_ends, {Detail::paths}, tuning::search::kCostOfSharing, "leave ends open");
  for (const std::uint32_t field : family.rewired_fields) {
    offer_one(Skeleton::threads, {Detail::paths, Detail::cells, Detail::shapes},
              tuning::search::kCostOfSharing, "follow " + program_.fields[field].name, field);
  }
}

// The patterns that got the earlier sites through would be forgotten at the later ones.
void Refinement::carry_on(const Candidate& from, const Setback& setback) {
  const auto latest =
      std::find_if(from.trial.precisions.rbegin(), from.trial.precisions.rend(), [](const auto& entry) {
        return entry.second.has_patterns() || entry.second.effort == learn::Effort::thorough;
      });
  if (latest == from.trial.precisions.rend()) return;
  Candidate alike = from;
  for (const Suspect& suspect : suspects_within(from.reach, setback))
    alike.trial.precisions.try_emplace(suspect.site, Precision{.kept = latest->second.kept,
                                                               .skeleton = latest->second.skeleton,
                                                               .effort = latest->second.effort});
  if (alike.trial.precisions != from.trial.precisions) offer(std::move(alike), 0, "go on with the patterns");
}

// Only counts can show that something shrinks across a call, or in what a learned structure holds.
void Refinement::offer_counts(const Candidate& from, const Setback& setback) {
  const bool has_learned =
      std::ranges::any_of(from.trial.precisions, [](const auto& entry) { return entry.second.learns(); });
  if (setback.failure.kind != Kind::no_descent || (program_.procedures.empty() && !has_learned)) return;
  Candidate counted = from;
  if (!count_at(suspects_within(from.reach, setback), counted.trial.precisions)) return;
  offer(std::move(counted), 1,
        has_learned ? "keep lengths of what was learned" : "keep lengths across calls");
}

// What a loop has done so far may depend on the branch that its next round takes.
void Refinement::split_by_tests(const Candidate& from, const Setback& setback) {
  if (setback.failure.kind != Kind::postcondition && setback.failure.kind != Kind::possible_fault) return;
  Candidate split = from;
  for (const Suspect& suspect : suspects_within(from.reach, setback)) {
    if (!suspect.tests.empty()) split.trial.precisions[suspect.site].phases = suspect.tests;
  }
  offer(std::move(split), tuning::search::kCostOfPhases, "split into phases by tests");
}

// A loop may be entered in cases that one state would blur: those that skip it, or those in which a variable
// that it leaves alone has each sign.
void Refinement::split_by_entries(const Candidate& from, const Setback& setback) {
  const Kind kind = setback.failure.kind;
  if (kind != Kind::postcondition && kind != Kind::possible_fault && kind != Kind::no_descent) return;
  const std::span<const Suspect> suspects = suspects_within(from.reach, setback);
  const auto offer_split = [&](const auto& phases_of, const std::string& reason) {
    Candidate split = from;
    bool splits = false;
    for (const Suspect& suspect : suspects) {
      Precision& precision = split.trial.precisions[suspect.site];
      precision.kept.add({Detail::paths});
      precision.phases = phases_of(suspect);
      splits = splits || !precision.phases.empty();
    }
    if (!splits) return;
    offer(split, tuning::search::kCostOfPhases, reason);
    if (count_at(suspects, split.trial.precisions))
      offer(std::move(split), 2 * tuning::search::kCostOfPhases, reason + ", and count");
  };
  if (kind == Kind::no_descent)
    offer_split([](const Suspect& suspect) { return suspect.guards; }, "split into phases by guards");
  std::vector<Var> constants;
  for (const Suspect& suspect : suspects) {
    for (const Var var : suspect.constants) {
      if (constants.size() < tuning::search::kMostSignsTried && std::ranges::count(constants, var) == 0)
        constants.push_back(var);
    }
  }
  for (const Var var : constants) {
    const std::vector<Fact> signs{{Expr::variable(var), Relation::less, Expr()},
                                  {Expr::variable(var), Relation::greater, Expr()}};
    offer_split(
        [&](const Suspect& suspect) {
          return std::ranges::count(suspect.constants, var) > 0 ? signs : std::vector<Fact>();
        },
        "split into phases by the sign of " + program_.variables[var.index()]);
  }
}

// One turning point at a time, or else all the tests.
void Refinement::split_into_phases(const Candidate& from, const Failure& failure) {
  if (failure.kind != Kind::no_descent) return;
  Candidate split = from;
  std::vector<Fact>& phases = split.trial.precisions[failure.site.value_or(failure.point)].phases;
  const std::size_t before = phases.size();
  const auto add = [&](const std::vector<Fact>& facts, std::size_t most) {
    for (const Fact& fact : facts) {
      if (phases.size() < std::min(most, tuning::search::kMostPhases) &&
          std::ranges::count(phases, fact) == 0)
        phases.push_back(fact);
    }
    return phases.size() > before;
  };
  if (add(failure.stall.turning_points, before + 1) || add(failure.stall.tests, SIZE_MAX))
    offer(std::move(split), 0, "split into phases at " + std::to_string(index(failure.point)));
}

}  // namespace wp::search
