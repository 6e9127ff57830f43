#include "shape/segments.hpp"

#include <algorithm>
#include <set>

#include "shape/contents.hpp"
#include "support/tuning.hpp"

namespace wp::shape {
namespace {

bool is_loose_end(Var var, const Profile& profile) {
  return var.kind() == VarKind::parameter && profile.threads[var.index()] != Profile::kVaries &&
         !profile.may_allocate.has(var.index());
}

bool is_guard(const VarPair& pair, const Profile& profile) {
  return !pair.first.is_nil() && !pair.second.is_nil() &&
         (is_loose_end(pair.first, profile) || is_loose_end(pair.second, profile));
}

Positions guarded_ends(const Profile& profile) {
  Positions ends;
  for (const Heap& rule : profile.rules) {
    for (const VarPair& pair : rule.disequalities) {
      if (!profile.recurses(rule) || !is_guard(pair, profile)) continue;
      ends.add((is_loose_end(pair.first, profile) ? pair.first : pair.second).index());
    }
  }
  return ends;
}

// Adds the threads that a step mentions other than to hand them to the open call. Of two calls one stays
// closed.
void add_used_threads(Heap step, const Profile& profile, const Vocabulary& vocabulary, std::set<int>& used) {
  const auto is_call = [&](const Atom& atom) { return profile.is_relative(atom); };
  if (std::ranges::count_if(step.atoms, is_call) == 1) {
    Atom& call = *std::ranges::find_if(step.atoms, is_call);
    for (std::size_t i = 0; i < call.args.size(); ++i) {
      if (vocabulary.profile(call.predicate()).threads[i] != Profile::kVaries) call.args[i] = kNil;
    }
  }
  for (const Var var : step.variables()) {
    if (var.kind() == VarKind::parameter) used.insert(profile.threads[var.index()]);
  }
}

void equate(Heap& heap, Var left, Var right) {
  if (left == right) return;
  if (left.is_integer()) {
    heap.facts.push_back({Expr::variable(left), Relation::equal, Expr::variable(right)});
  } else {
    heap.equalities.emplace_back(left, right);
  }
}

// A predicate is its own segment if its one base rule just equates each varying parameter with a spare one.
std::optional<Segment> as_own_segment(PredId id, const Profile& profile, const std::set<int>& used, Fit fit) {
  const auto is_base = [&](const Heap& rule) { return !profile.recurses(rule); };
  if (profile.family.size() != 1 || std::ranges::count_if(profile.rules, is_base) != 1) return std::nullopt;
  const Heap& base = *std::ranges::find_if(profile.rules, is_base);
  const auto varying = static_cast<std::size_t>(std::ranges::count(profile.threads, Profile::kVaries));
  if (base != Heap{.equalities = base.equalities} || base.equalities.size() != varying) return std::nullopt;
  if (!guarded_ends(profile).empty()) return std::nullopt;

  Segment segment{id, id, id, fit, {}, std::vector(profile.threads.size(), Segment::kAbsent)};
  for (std::size_t i = 0; i < profile.threads.size(); ++i) segment.head_slots.push_back(static_cast<int>(i));
  for (auto [moving, spare] : base.equalities) {
    if (moving.is_nil() || spare.is_nil()) return std::nullopt;
    if (profile.threads[moving.index()] != Profile::kVaries) std::swap(moving, spare);
    const int thread = profile.threads[spare.index()];
    if (profile.threads[moving.index()] != Profile::kVaries || thread == Profile::kVaries ||
        used.contains(thread) || segment.head_slots[spare.index()] == Segment::kAbsent ||
        segment.hole_slots[moving.index()] != Segment::kAbsent) {
      return std::nullopt;
    }
    segment.head_slots[spare.index()] = Segment::kAbsent;
    segment.hole_slots[moving.index()] = static_cast<int>(spare.index());
  }
  return segment;
}

// Fills in the segment's slots, and returns its predicate with no rule yet.
Predicate declare(Segment& segment, const std::set<int>& used, const Vocabulary& vocabulary) {
  const Predicate& whole = vocabulary.predicate(segment.whole);
  const Predicate& hole = vocabulary.predicate(segment.hole);
  Predicate predicate;
  predicate.name = whole.name + (segment.whole == segment.hole ? "" : "_to_" + hole.name) +
                   (segment.fit == Fit::loose ? "_seg" : "_prefix");
  const auto slot = [&](bool present, const Parameter& parameter, const char* suffix) {
    return present
               ? static_cast<int>(add_parameter(predicate, parameter.name + suffix, parameter.sort).index())
               : Segment::kAbsent;
  };
  for (std::size_t i = 0; i < whole.parameters.size(); ++i) {
    const int thread = vocabulary.profile(segment.whole).threads[i];
    segment.head_slots.push_back(
        slot(thread == Profile::kVaries || used.contains(thread), whole.parameters[i], ""));
  }
  for (std::size_t i = 0; i < hole.parameters.size(); ++i) {
    const Carried carried = carried_by_segment(vocabulary.profile(segment.hole), hole.parameter(i));
    if (carried != Carried::nothing) segment.carried.add(i);
    segment.hole_slots.push_back(
        slot(vocabulary.profile(segment.hole).threads[i] == Profile::kVaries && carried != Carried::prefix,
             hole.parameters[i], carried == Carried::nothing ? "_end" : "_after"));
  }
  if (segment.fit == Fit::loose) segment.unguarded = guarded_ends(vocabulary.profile(segment.whole));
  return predicate;
}

// The parameters that stand in these slots; nil where there is none.
Args args_in(const std::vector<int>& slots, const Predicate& predicate) {
  Args args;
  for (const int slot : slots) {
    args.push_back(slot == Segment::kAbsent ? kNil : predicate.parameter(static_cast<std::size_t>(slot)));
  }
  return args;
}

// The rule for these arguments. Its existentials stay bound, numbered from `first_bound` on.
Heap applied(const Heap& rule, const Args& args, std::uint32_t first_bound) {
  return rule.renamed([&](Var var) {
    return var.kind() == VarKind::bound ? Var(VarKind::bound, first_bound + var.index(), var.sort())
                                        : args[var.index()];
  });
}

void equate_ends(Heap& heap, const Segment& segment, const Args& start, const Args& end) {
  for (std::size_t i = 0; i < end.size(); ++i) {
    if (segment.hole_slots[i] != Segment::kAbsent && !segment.carried.has(i)) equate(heap, start[i], end[i]);
  }
}

// The name is nil for a suffix that the segment lacks.
Word word_for(Var name) { return name.is_nil() ? Word() : Word{{Expr::variable(name)}}; }

void define_sequence(Heap& heap, Var name, std::initializer_list<Word> parts) {
  Word word;
  for (const Word& part : parts) word.insert(word.end(), part.begin(), part.end());
  if (!name.is_nil()) heap.facts.push_back({Expr::variable(name), Relation::equal, sequence_of(word)});
}

Heap empty_segment(const Segment& segment, const Args& head, const Args& end) {
  Heap heap;
  equate_ends(heap, segment, head, end);
  for (std::size_t i = 0; i < end.size(); ++i) {
    if (!segment.carried.has(i)) continue;
    define_sequence(heap, head[i], {});
    define_sequence(heap, end[i], {});
  }
  return heap;
}

// Takes from a step the fact that puts this sequence together.
Surroundings take_surroundings(Heap& step, Var whole, Var part) {
  Surroundings around = surroundings_in(step, whole, part).value();
  step.facts.erase(step.facts.begin() + static_cast<std::ptrdiff_t>(around.fact));
  return around;
}

// The far end of the segment that follows a first step. The step comes to say what it adds at both ends.
Args after_first_step(Heap& step, const Segment& segment, const Args& head, const Args& call,
                      const Args& end) {
  Args later = end;
  for (std::size_t i = 0; i < end.size(); ++i) {
    if (!segment.carried.has(i)) continue;
    const Var rest =
        end[i].is_nil() ? kNil : Var(VarKind::bound, step.next_index(VarKind::bound), Sort::sequence);
    const Surroundings around = take_surroundings(step, head[i], call[i]);
    define_sequence(step, head[i], {around.before, word_for(call[i])});
    define_sequence(step, std::exchange(later[i], rest), {word_for(rest), around.after});
  }
  return later;
}

// A fresh variable in place of each sequence that the segment carries; nil for a suffix that it lacks.
Args with_own_parts(Args args, const Segment& segment, const std::vector<int>& slots, VarKind kind,
                    std::uint32_t& fresh) {
  for (std::size_t i = 0; i < args.size(); ++i) {
    if (segment.carried.has(i))
      args[i] = slots[i] == Segment::kAbsent ? kNil : Var(kind, fresh++, Sort::sequence);
  }
  return args;
}

// whole = prefix ++ inner ++ suffix, for each sequence that the segment carries.
void surround(Heap& heap, const Segment& segment, const Args& whole, const Args& prefix, const Args& inner,
              const Args& suffix) {
  for (std::size_t i = 0; i < whole.size(); ++i) {
    if (segment.carried.has(i))
      define_sequence(heap, whole[i], {word_for(prefix[i]), word_for(inner[i]), word_for(suffix[i])});
  }
}

// What stays of a definition when its facts, its order and the names of its existentials are put aside.
auto outline(const Predicate& predicate) {
  using Call = std::pair<decltype(Atom::symbol), std::vector<Var>>;
  std::multiset<std::pair<std::size_t, std::multiset<Call>>> rules;
  for (const Heap& rule : predicate.rules) {
    std::multiset<Call> calls;
    const Heap nameless = rule.renamed(
        [](Var var) { return var.kind() == VarKind::bound ? Var(VarKind::bound, 0, var.sort()) : var; });
    for (const Atom& atom : nameless.atoms)
      calls.emplace(atom.symbol, std::vector(atom.args.begin(), atom.args.end()));
    rules.emplace(rule.disequalities.size(), std::move(calls));
  }
  std::vector<Sort> sorts;
  std::ranges::transform(predicate.parameters, std::back_inserter(sorts), &Parameter::sort);
  return std::pair(std::move(sorts), std::move(rules));
}

}  // namespace

Atom Segment::atom(const Args& head_args, const Args& hole_args) const {
  Atom result{predicate, {}};
  const auto place = [&](const std::vector<int>& slots, const Args& args) {
    for (std::size_t i = 0; i < slots.size(); ++i) {
      if (slots[i] == kAbsent) continue;
      const auto slot = static_cast<std::size_t>(slots[i]);
      result.args.resize(std::max(result.args.size(), slot + 1));
      result.args[slot] = args[i];
    }
  };
  place(head_slots, head_args);
  place(hole_slots, hole_args);
  return result;
}

std::vector<const Segment*> Segments::from(PredId whole, Fit fit) {
  const std::vector<PredId> family = vocabulary_.profile(whole).family;
  if (family.empty() || family.size() > tuning::shape::kLargestFamily) return {};
  const auto is_guarded = [&](PredId member) { return !guarded_ends(vocabulary_.profile(member)).empty(); };
  if (std::ranges::none_of(family, is_guarded)) fit = Fit::loose;
  if (lookup(whole, whole, fit) == nullptr) derive(family, fit);
  std::vector<const Segment*> result;
  result.reserve(family.size());
  for (const PredId hole : family) result.push_back(lookup(whole, hole, fit));
  return result;
}

const Segment* Segments::find(PredId predicate) const {
  const auto place = std::ranges::find(segments_, predicate, &Segment::predicate);
  return place == segments_.end() ? nullptr : &*place;
}

const Segment* Segments::lookup(PredId whole, PredId hole, Fit fit) const {
  const auto place = std::ranges::find_if(segments_, [&](const Segment& segment) {
    return segment.whole == whole && segment.hole == hole && segment.fit == fit;
  });
  return place == segments_.end() ? nullptr : &*place;
}

Formula Segments::steps_of(PredId member, Fit fit) const {
  const Profile& profile = vocabulary_.profile(member);
  Formula steps;
  for (const Heap& rule : profile.rules) {
    if (!profile.recurses(rule)) continue;
    steps.push_back(rule);
    if (fit == Fit::tight) continue;
    std::erase_if(steps.back().disequalities, [&](const VarPair& pair) { return is_guard(pair, profile); });
  }
  return steps;
}

std::set<int> Segments::threads_used(const std::vector<PredId>& family, Fit fit) const {
  std::set<int> used;
  for (const PredId member : family) {
    for (Heap& step : steps_of(member, fit)) {
      add_used_threads(std::move(step), vocabulary_.profile(member), vocabulary_, used);
    }
  }
  return used;
}

void Segments::derive(const std::vector<PredId>& family, Fit fit) {
  const std::set<int> used = threads_used(family, fit);
  if (auto own = as_own_segment(family.front(), vocabulary_.profile(family.front()), used, fit)) {
    segments_.push_back(std::move(*own));
  } else {
    vocabulary_.define(draft(family, fit, used, vocabulary_.next_id()));
  }
}

void Segments::recognise(PredId candidate) {
  for (std::size_t i = 0; i < vocabulary_.own_count(); ++i) {
    const auto whole = id_at<PredId>(i);
    const Profile& profile = vocabulary_.profile(whole);
    for (const Fit fit : {Fit::loose, Fit::tight}) {
      if (whole == candidate || profile.family.size() != 1 || find(candidate) != nullptr ||
          lookup(whole, whole, fit) != nullptr)
        continue;
      const std::set<int> used = threads_used({whole}, fit);
      if (as_own_segment(whole, profile, used, fit)) continue;
      if (outline(draft({whole}, fit, used, candidate).front()) != outline(vocabulary_.predicate(candidate)))
        segments_.pop_back();
    }
  }
}

// Adds the segments, numbered from `first_id` on, and returns their predicates.
std::vector<Predicate> Segments::draft(const std::vector<PredId>& family, Fit fit, const std::set<int>& used,
                                       PredId first_id) {
  const std::size_t first = segments_.size();
  std::vector<Predicate> predicates;
  for (const PredId whole : family) {
    for (const PredId hole : family) {
      segments_.push_back({id_at<PredId>(index(first_id) + predicates.size()), whole, hole, fit});
      predicates.push_back(declare(segments_.back(), used, vocabulary_));
    }
  }
  for (std::size_t k = 0; k < predicates.size(); ++k) {
    const Segment& segment = segments_[first + k];
    const Args head = args_in(segment.head_slots, predicates[k]);
    const Args end = args_in(segment.hole_slots, predicates[k]);
    Formula& rules = predicates[k].rules;
    if (segment.whole == segment.hole) rules.push_back(empty_segment(segment, head, end));
    for (const Heap& step : steps_of(segment.whole, fit)) {
      const Heap body = applied(step, head, 0);
      for (std::size_t i = 0; i < body.atoms.size(); ++i) {
        const Atom& call = body.atoms[i];
        if (!vocabulary_.profile(segment.whole).is_relative(call)) continue;
        rules.push_back(body);
        const Args later_end = after_first_step(rules.back(), segment, head, call.args, end);
        rules.back().atoms[i] = lookup(call.predicate(), segment.hole, fit)->atom(call.args, later_end);
      }
    }
  }
  return predicates;
}

// Arguments for `to`: those that the family hands on come from `args`, and the others are fresh.
Args Segments::counterpart(PredId from, const Args& args, PredId to, VarKind kind,
                           std::uint32_t& fresh) const {
  const std::vector<int>& known = vocabulary_.profile(from).threads;
  const std::vector<int>& threads = vocabulary_.profile(to).threads;
  Args result;
  for (std::size_t i = 0; i < threads.size(); ++i) {
    result.push_back(
        threads[i] == Profile::kVaries
            ? Var(kind, fresh++, vocabulary_.predicate(to).parameters[i].sort)
            : args[static_cast<std::size_t>(std::ranges::find(known, threads[i]) - known.begin())]);
  }
  return result;
}

std::optional<Claim> Segments::closing(const Segment& segment, PredId goal) const {
  const Atom whole = vocabulary_.generic_atom(segment.whole);
  auto fresh = static_cast<std::uint32_t>(whole.args.size());
  const Args middle = counterpart(segment.whole, whole.args, segment.hole, VarKind::parameter, fresh);
  const Args prefix = with_own_parts(whole.args, segment, segment.head_slots, VarKind::parameter, fresh);
  const Args suffix = with_own_parts(middle, segment, segment.hole_slots, VarKind::parameter, fresh);
  Heap premise{.atoms = {segment.atom(prefix, suffix)}};
  if (goal == segment.whole) {
    surround(premise, segment, whole.args, prefix, middle, suffix);
    premise.atoms.push_back({segment.hole, middle});
    for (std::size_t i = 0; i < whole.args.size(); ++i) {
      if (segment.unguarded.has(i)) premise.outside.push_back(whole.args[i]);
    }
    return Claim{std::move(premise), {Heap{.atoms = {whole}}}};
  }
  const Segment* longer = find(goal);
  if (longer == nullptr || longer->whole != segment.whole || longer->fit != segment.fit) return std::nullopt;
  const Args end = counterpart(segment.whole, whole.args, longer->hole, VarKind::parameter, fresh);
  const Args inner_suffix = with_own_parts(end, segment, segment.hole_slots, VarKind::parameter, fresh);
  premise.atoms.push_back(lookup(segment.hole, longer->hole, segment.fit)->atom(middle, inner_suffix));
  for (std::size_t i = 0; i < end.size(); ++i) {
    if (!segment.carried.has(i)) continue;
    define_sequence(premise, whole.args[i], {word_for(prefix[i]), word_for(middle[i])});
    if (!suffix[i].is_nil())
      define_sequence(premise, end[i], {word_for(inner_suffix[i]), word_for(suffix[i])});
  }
  return Claim{std::move(premise), {Heap{.atoms = {longer->atom(whole.args, end)}}}};
}

Claim Segments::unfolded_backwards(const Segment& segment) const {
  const Args head = args_in(segment.head_slots, vocabulary_.predicate(segment.predicate));
  const Args end = args_in(segment.hole_slots, vocabulary_.predicate(segment.predicate));
  Claim claim{{.atoms = {vocabulary_.generic_atom(segment.predicate)}}, {}};
  if (segment.whole == segment.hole) claim.conclusion.push_back(empty_segment(segment, head, end));
  for (const PredId member : vocabulary_.profile(segment.whole).family) {
    std::uint32_t fresh = 0;
    const Args last = counterpart(segment.whole, head, member, VarKind::bound, fresh);
    const Args prefix = with_own_parts(head, segment, segment.head_slots, VarKind::bound, fresh);
    const Args suffix = with_own_parts(last, segment, segment.hole_slots, VarKind::bound, fresh);
    for (const Heap& step : steps_of(member, segment.fit)) {
      const Heap body = applied(step, last, fresh);
      for (std::size_t i = 0; i < body.atoms.size(); ++i) {
        if (!body.atoms[i].calls(segment.hole)) continue;
        Heap disjunct = body;
        equate_ends(disjunct, segment, body.atoms[i].args, end);
        for (std::size_t k = 0; k < end.size(); ++k) {
          if (!segment.carried.has(k)) continue;
          const Surroundings around = take_surroundings(disjunct, last[k], body.atoms[i].args[k]);
          define_sequence(disjunct, head[k], {word_for(prefix[k]), around.before});
          define_sequence(disjunct, end[k], {around.after, word_for(suffix[k])});
        }
        disjunct.atoms[i] = lookup(segment.whole, member, segment.fit)->atom(prefix, suffix);
        claim.conclusion.push_back(without_aliases(std::move(disjunct)));
      }
    }
  }
  return claim;
}

std::optional<Claim> Segments::last_step(PredId predicate) {
  if (const Segment* segment = find(predicate)) return unfolded_backwards(*segment);
  const std::vector<const Segment*> segments = from(predicate, Fit::tight);
  if (segments.empty()) return std::nullopt;
  if (segments.front()->predicate == predicate) return unfolded_backwards(*segments.front());
  const Atom whole = vocabulary_.generic_atom(predicate);
  Claim claim{{.atoms = {whole}}, {}};
  for (const Segment* segment : segments) {
    std::uint32_t fresh = 0;
    const Args last = counterpart(predicate, whole.args, segment->hole, VarKind::bound, fresh);
    const Args prefix = with_own_parts(whole.args, *segment, segment->head_slots, VarKind::bound, fresh);
    const Args suffix = with_own_parts(last, *segment, segment->hole_slots, VarKind::bound, fresh);
    const Profile& profile = vocabulary_.profile(segment->hole);
    for (const Heap& rule : profile.rules) {
      if (profile.recurses(rule)) continue;
      Heap disjunct = applied(rule, last, fresh);
      disjunct.atoms.insert(disjunct.atoms.begin(), segment->atom(prefix, suffix));
      surround(disjunct, *segment, whole.args, prefix, last, suffix);
      claim.conclusion.push_back(without_aliases(std::move(disjunct)));
    }
  }
  return claim;
}

}  // namespace wp::shape
