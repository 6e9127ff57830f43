#include "search/folding.hpp"

#include <algorithm>

#include "entail/simplify.hpp"
#include "support/tuning.hpp"

namespace wp::search {
namespace {

using entail::Match;

// A score compares these in order.
constexpr int kPatternWeight = 1 << 29;
constexpr int kLossWeight = 1 << 27;
constexpr int kAimWeight = 1 << 26;
constexpr int kAtomWeight = 1 << 12;
constexpr int kSlackWeight = 1 << 8;
constexpr int kMostSlack = kAtomWeight / kSlackWeight - 1;
constexpr int kGuardWeight = 1 << 7;
constexpr int kKinWeight = 1 << 6;

Var argument_for(Var var, const Atom& atom) { return var.is_nil() ? kNil : atom.args[var.index()]; }

bool is_over_parameters(const VarPair& pair) {
  return !entail::is_bound(pair.first) && !entail::is_bound(pair.second);
}

// Such as a ring folded into a segment from a cell to itself, which forgets that there is a cell.
bool looks_empty(const Atom& atom, const shape::Profile& profile) {
  return std::ranges::any_of(profile.rules, [&](const Heap& rule) {
    return rule.atoms.empty() && !rule.equalities.empty() &&
           std::ranges::all_of(rule.equalities, [&](const VarPair& pair) {
             return is_over_parameters(pair) &&
                    argument_for(pair.first, atom) == argument_for(pair.second, atom);
           });
  });
}

// The predicate that this is a segment of, or else itself. A fold that leaves it may forget what made its
// cells special.
PredId source_of(PredId predicate, entail::Theory& theory) {
  const shape::Segment* segment = theory.segments().find(predicate);
  return segment != nullptr ? segment->whole : predicate;
}

// How much the predicate leaves open: its rules, and the pointers in them of which it says nothing.
int slack_of(const shape::Profile& profile) {
  std::size_t slack = profile.rules.size();
  for (const Heap& rule : profile.rules) {
    for (const Var var : rule.variables()) {
      std::ptrdiff_t uses = 0;
      for (const Atom& atom : rule.atoms) uses += std::ranges::count(atom.args, var);
      slack += entail::is_bound(var) && !var.is_integer() && uses == 1 ? 1 : 0;
    }
  }
  return static_cast<int>(std::min<std::size_t>(slack, kMostSlack));
}

}  // namespace

const std::vector<PredId>& Folder::targets() {
  const auto add_own = [&](PredId own) {
    add_source(precision_.keeps(Detail::lengths) ? lemmas_.counted_twin(own) : own);
  };
  if (!std::exchange(has_own_targets_, true)) {
    if (precision_.keeps(Detail::aims)) std::ranges::for_each(family_.aims, add_own);
    std::ranges::for_each(preferred_, add_own);
    aims_ = targets_;
    if (!precision_.has_patterns() && precision_.skeleton != Skeleton::threads)
      std::ranges::for_each(family_.predicates, add_own);
  }
  std::ranges::for_each(std::exchange(offered_, {}), add_own);
  while (precision_.skeleton != Skeleton::threads && precision_.skeleton != Skeleton::runs &&
         derived_seen_ < derived_.size())
    add_source(derived_[derived_seen_++]);
  return targets_;
}

void Folder::prefer(std::vector<PredId> patterns) {
  const shape::Vocabulary& vocabulary = theory_.vocabulary();
  Heap calls;
  for (const PredId id : patterns) calls.atoms.push_back(vocabulary.generic_atom(id));
  // What a work list holds changes at both ends, so each of its segments gets a count of its own.
  for (const PredId id : patterns) {
    if (!precision_.keeps(Detail::lengths) || !shape::only_holds_others(id, vocabulary)) continue;
    for (const shape::Segment* segment : theory_.segments().from(id, fit())) {
      if (segment->whole == id && segment->hole == id) preferred_.push_back(segment->predicate);
    }
  }
  std::ranges::copy(patterns, std::back_inserter(preferred_));
  std::ranges::copy_if(vocabulary.reached_from({calls}), std::back_inserter(preferred_),
                       [&](PredId part) { return !vocabulary.profile(part).is_recursive(); });
}

void Folder::add_source(PredId predicate) {
  const auto add = [&](PredId target) {
    if (std::ranges::find(targets_, target) == targets_.end()) targets_.push_back(target);
  };
  if (theory_.profile(predicate).is_recursive() || is_pattern(predicate)) add(predicate);
  for (const shape::Segment* segment : theory_.segments().from(predicate, fit())) add(segment->predicate);
}

const entail::Clause& Folder::pattern(PredId target) {
  const auto [place, added] = patterns_.try_emplace(target);
  if (added) {
    place->second =
        entail::pattern_of({.atoms = {theory_.vocabulary().generic_atom(target)}}, [](Var) { return true; });
  }
  return place->second;
}

// Runs have shown that such cells stay in the pattern, so what it forgets is no loss.
bool Folder::is_pattern(PredId target) const {
  const PredId source = source_of(target, theory_);
  return std::ranges::any_of(preferred_, [&](PredId id) {
    return (precision_.keeps(Detail::lengths) ? lemmas_.counted_twin(id) : id) == source;
  });
}

bool Folder::is_kept(const Survey& survey, AtomIndex atom) const {
  const Atom& cell = survey.heap().atoms[atom];
  const bool keeps = precision_.keeps(Detail::cells) || precision_.skeleton == Skeleton::open_ends;
  if (!keeps || !cell.is_cell() || !survey.is_named(cell.address())) return false;
  return precision_.keeps(Detail::shapes) || is_cursor_(cell.address()) ||
         std::ranges::any_of(survey.heap().equalities, [&](const VarPair& alias) {
           return alias.first == cell.address() && is_cursor_(alias.second);
         });
}

// Nothing if the fold would bury a cell that something else points to, or is not worth making.
std::optional<Loss> Folder::loss_of(const Survey& survey, const Match& match, Purpose purpose) const {
  const shape::Vocabulary& vocabulary = theory_.vocabulary();
  const Atom& result = match.instance.atoms.front();
  if (match.used_count == 0 || looks_empty(result, vocabulary.profile(result.predicate())))
    return std::nullopt;
  if (has_no_hole(result)) return std::nullopt;
  const bool forgets = (match.losses.contents && precision_.keeps(Detail::cells)) ||
                       (match.losses.presence && precision_.keeps(Detail::subtrees));
  Loss loss = forgets ? Loss::contents : Loss::nothing;
  bool hides_link = false;
  for (AtomIndex i = 0; i < match.used.size(); ++i) {
    if (!match.used[i]) continue;
    for (const Var var : survey.heap().atoms[i].args) {
      const auto mentions = survey.mentions(var);
      if (mentions.empty()) continue;
      const bool is_seen = survey.is_named(var) || std::ranges::any_of(mentions, [&](const auto& mention) {
                             return !match.used[mention.atom];
                           });
      const bool stays = std::ranges::find(result.args, var) != result.args.end();
      const bool is_inside = vocabulary.may_allocate(survey.heap().atoms[i], var);
      if ((is_seen || stays) && is_inside && !vocabulary.may_allocate(result, var)) return std::nullopt;
      if (is_seen && !stays)
        loss = std::max(loss, survey.owner(var)                 ? Loss::pointer
                              : precision_.keeps(Detail::cells) ? Loss::contents
                                                                : Loss::nothing);
      hides_link = hides_link || (!is_seen && !stays && mentions.size() > 1);
    }
  }
  const std::size_t fewest = precision_.skeleton == Skeleton::threads || is_pattern(result.predicate())
                                 ? 0
                                 : tuning::search::kFewestAtomsToFold;
  const bool is_worthwhile = purpose == Purpose::lift
                                 ? loss == Loss::nothing
                                 : hides_link && match.used_count >= fewest + index(loss);
  return is_worthwhile ? std::optional(loss) : std::nullopt;
}

// A segment whose hole starts at nil is the whole predicate in a form that is harder to read and to use.
bool Folder::has_no_hole(const Atom& atom) const {
  const shape::Segment* segment = theory_.segments().find(atom.predicate());
  if (segment == nullptr || segment->whole == atom.predicate()) return false;
  const shape::Profile& hole = theory_.profile(segment->hole);
  for (std::size_t i = 0; i < segment->hole_slots.size(); ++i) {
    const int slot = segment->hole_slots[i];
    if (slot != shape::Segment::kAbsent && hole.may_be_empty && hole.near.has(i) &&
        atom.args[static_cast<std::size_t>(slot)].is_nil())
      return true;
  }
  return false;
}

// A guard such as x != y in ls(x, y) must be shown again for every cell that is added, unless y is nil.
bool Folder::has_costly_guard(const Atom& atom) const {
  if (theory_.segments().find(atom.predicate()) != nullptr) return false;
  const auto segments = theory_.segments().from(atom.predicate(), fit());
  for (std::size_t i = 0; i < atom.args.size() && !segments.empty(); ++i) {
    if (segments.front()->unguarded.has(i) && !atom.args[i].is_nil()) return true;
  }
  return false;
}

std::optional<Folding> Folder::fold(const Survey& survey, AtomIndex start, PredId target, Purpose purpose) {
  const Heap& heap = survey.heap();
  if (is_kept(survey, start)) return std::nullopt;
  const bool has_far_end = !theory_.profile(target).far.empty();
  std::vector<bool> blocked(heap.atoms.size());
  for (AtomIndex i = 0; i < blocked.size(); ++i) {
    const Atom& atom = heap.atoms[i];
    blocked[i] = is_kept(survey, i) || (!has_far_end && std::ranges::any_of(atom.args, [&](Var var) {
                   return survey.is_named(var) && theory_.vocabulary().may_allocate(atom, var);
                 }));
  }
  const Atom& first = heap.atoms[start];
  const bool is_foreign =
      !first.is_cell() && source_of(first.predicate(), theory_) != source_of(target, theory_);
  const int slack = precision_.learns() ? slack_of(theory_.profile(source_of(target, theory_))) : 0;
  const auto score = [&](const Match& match) {
    const std::optional<Loss> loss = loss_of(survey, match, purpose);
    if (!loss) return 0;
    return (is_pattern(target) ? kPatternWeight : 0) + (3 - static_cast<int>(*loss)) * kLossWeight +
           (std::ranges::count(aims_, target) > 0 ? kAimWeight : 0) +
           static_cast<int>(match.used_count) * kAtomWeight - slack * kSlackWeight -
           (has_costly_guard(match.instance.atoms.front()) ? kGuardWeight : 0) -
           (is_foreign ? kKinWeight : 0) - std::min(static_cast<int>(match.empty_atoms), kKinWeight - 1);
  };
  std::optional<Match> match =
      find_match(pattern(target), heap,
                 {.allow_leftover = true, .start = start, .blocked = &blocked, .score = score}, lemmas_);
  if (!match) return std::nullopt;
  Folding folding{.loss = loss_of(survey, *match, purpose).value_or(Loss::nothing), .score = score(*match)};
  folding.match = std::move(*match);
  if (purpose == Purpose::summary) fit_integers_to_hole(heap, folding);
  return folding;
}

std::optional<Folding> Folder::best_fold(const Survey& survey, AtomIndex start) {
  std::optional<Folding> best;
  for (const PredId target : targets()) {
    std::optional<Folding> folding = fold(survey, start, target, Purpose::summary);
    if (folding && (!best || folding->score > best->score)) best = std::move(folding);
  }
  return best;
}

// A segment's cells often allow many values for its integers. The useful ones are those with which the rest
// of the heap fills its hole.
void Folder::fit_integers_to_hole(const Heap& heap, Folding& folding) {
  Atom atom = folding.result();
  std::uint32_t fresh = 0;
  for (Var& arg : atom.args) arg = arg.is_integer() ? Var(VarKind::bound, fresh++, arg.sort()) : arg;
  const Heap wanted{
      .facts = values_at_hole(atom, heap, folding.match.used, entail::Request::Mode::strict, lemmas_),
      .atoms = {atom}};
  if (wanted.facts.empty()) return;
  std::vector<bool> others = folding.match.used;
  others.flip();
  const auto takes_all = [&](const Match& match) {
    return match.used_count == folding.match.used_count ? 1 : 0;
  };
  if (auto match = find_match(entail::pattern_of(wanted, entail::is_bound), heap,
                              {.allow_leftover = true, .blocked = &others, .score = takes_all}, lemmas_)) {
    folding.match = std::move(*match);
  }
}

std::vector<Fact> values_at_hole(const Atom& atom, const Heap& heap, const std::vector<bool>& blocked,
                                 entail::Request::Mode mode, entail::Lemmas& lemmas) {
  const shape::Segment* segment =
      atom.is_cell() ? nullptr : lemmas.theory().segments().find(atom.predicate());
  if (segment == nullptr || std::ranges::none_of(atom.args, &Var::is_integer)) return {};
  const auto argument = [&](std::size_t position) {
    return atom.args[static_cast<std::size_t>(segment->hole_slots[position])];
  };
  Atom hole = lemmas.theory().vocabulary().generic_atom(segment->hole);
  for (std::uint32_t i = 0; i < hole.args.size(); ++i) {
    const bool is_given = segment->hole_slots[i] != shape::Segment::kAbsent && !hole.args[i].is_integer();
    hole.args[i] = is_given ? argument(i) : Var(VarKind::bound, i, hole.args[i].sort());
  }
  const auto context = find_match(entail::pattern_of({.atoms = {hole}}, entail::is_bound), heap,
                                  {.mode = mode, .allow_leftover = true, .blocked = &blocked}, lemmas);
  std::vector<Fact> facts;
  for (std::size_t i = 0; context && i < hole.args.size(); ++i) {
    if (segment->hole_slots[i] == shape::Segment::kAbsent || !hole.args[i].is_integer() ||
        segment->carried.has(i))
      continue;
    const Var value = context->substitution(hole.args[i]);
    const auto naming = std::ranges::find(context->fold.namings, value, &kernel::Naming::name);
    facts.push_back({Expr::variable(argument(i)), Relation::equal,
                     naming == context->fold.namings.end() ? Expr::variable(value) : naming->value});
  }
  return facts;
}

std::vector<VarPair> emptiness_tests(const Atom& atom, const shape::Vocabulary& vocabulary) {
  std::vector<VarPair> pairs;
  if (atom.is_cell()) return pairs;
  const shape::Profile& profile = vocabulary.profile(atom.predicate());
  for (const Heap& rule : profile.rules) {
    for (const VarPair& pair : rule.equalities) {
      if (!rule.atoms.empty() || !is_over_parameters(pair)) continue;
      pairs.push_back(entail::ordered(argument_for(pair.first, atom), argument_for(pair.second, atom)));
    }
  }
  for (std::size_t i = 0; i < atom.args.size(); ++i) {
    if (profile.may_allocate.has(i)) pairs.emplace_back(kNil, atom.args[i]);
  }
  return pairs;
}

}  // namespace wp::search
