#include "learn/rules.hpp"

#include <algorithm>
#include <set>

#include "program/print.hpp"
#include "shape/vocabulary.hpp"

namespace wp::learn {
namespace {

using Kind = Production::Kind;

// What a state needs from above: the value of a slot, or where it ends.
using Need = std::uint32_t;
constexpr Need kEnd = UINT32_MAX;

// Where a rule finds a value for a call: in a slot, or one of these.
using Source = std::uint32_t;
constexpr Source kOwnEnd = UINT32_MAX;
constexpr Source kOwnAddress = UINT32_MAX - 1;
constexpr Source kNilValue = UINT32_MAX - 2;

template <typename Visit>
void for_each_link(const State& state, const Visit& visit) {
  for (const auto& [look, production] : state.productions) {
    for (std::uint32_t i = 0; i < production.slots.size(); ++i) {
      if (production.slots[i].kind == Kind::link) visit(production.slots[i], i);
    }
  }
}

bool leads_to(const std::vector<State>& states, std::size_t from, std::size_t to) {
  std::vector<std::size_t> reached{from};
  bool arrives = false;
  for (std::size_t next = 0; next < reached.size(); ++next) {
    for_each_link(states[reached[next]], [&](const Production::Slot& link, std::uint32_t /*slot*/) {
      arrives = arrives || link.target == to;
      if (std::ranges::count(reached, link.target) == 0) reached.push_back(link.target);
    });
  }
  return arrives;
}

class Writer {
 public:
  Writer(const std::vector<State>& states, std::size_t first, const Program& program, const Tests& tests,
         Budget& budget)
      : states_(states),
        first_(first),
        program_(program),
        tests_(tests),
        budget_(budget),
        needs_(states.size()) {
    for (std::size_t i = 0; i < states.size(); ++i) find_needs(i);
    for (std::size_t i = 0; i < states.size(); ++i) drop_unmet_needs(i);
  }

  Predicate predicate(std::size_t state) const {
    Predicate predicate{.name = name_of(state)};
    const Var root = shape::add_parameter(predicate, "first", Sort::pointer);
    std::map<Need, Var> parameters;
    if (needs_[state].contains(kEnd))
      parameters[kEnd] = shape::add_parameter(predicate, "end", Sort::pointer);
    for (const Need need : needs_[state]) {
      const std::optional<std::uint32_t> field = field_at(program_, record_of(state), need);
      if (need != kEnd)
        parameters[need] = shape::add_parameter(
            predicate, field ? identifier_from(program_.fields[*field].name) : "other", Sort::pointer);
    }
    if (states_[state].may_be_absent || (leads_to(states_, state, state) && !can_end().at(state)))
      predicate.rules.push_back(
          {.equalities = {{root, parameters.contains(kEnd) ? parameters.at(kEnd) : kNil}}});
    for (const auto& [look, production] : states_[state].productions)
      predicate.rules.push_back(rule(state, look, production, root, parameters));
    return predicate;
  }

 private:
  RecordId record_of(std::size_t state) const { return states_[state].productions.begin()->first.record; }

  // The first slot through which the state leads straight back to itself.
  std::optional<std::uint32_t> spine_of(std::size_t state) const {
    std::optional<std::uint32_t> spine;
    for_each_link(states_[state], [&](const Production::Slot& link, std::uint32_t slot) {
      if (link.target == state && !spine) spine = slot;
    });
    return spine;
  }

  void find_needs(std::size_t state) {
    if (states_[state].may_end_elsewhere && spine_of(state)) needs_[state].insert(kEnd);
    for (const auto& [look, production] : states_[state].productions) {
      for (std::uint32_t i = 0; i < production.slots.size(); ++i) {
        if (production.slots[i].kind == Kind::reference) needs_[state].insert(i);
      }
    }
  }

  // A slot that the recursion cannot foretell holds anything.
  void drop_unmet_needs(std::size_t state) {
    for_each_link(states_[state], [&](const Production::Slot& link, std::uint32_t slot) {
      if (!leads_to(states_, link.target, state) && leads_to(states_, link.target, link.target)) return;
      std::erase_if(needs_[link.target],
                    [&](Need need) { return need != kEnd && !source_of(need, state, link, slot); });
    });
  }

  // Of the part that hangs at the place. It is unknown past a hole.
  Value value_of(Need need, std::size_t state, const Forest& forest, Place place) const {
    const std::uint32_t slot = need == kEnd ? spine_of(state).value() : need;
    for (; forest.has_child(place); place = {forest.at(place).id, slot}) {
      if (slot >= forest.cell(forest.at(place).id).slots.size()) return {};
      if (need != kEnd) return forest.at({forest.at(place).id, slot});
    }
    return need == kEnd && !forest.owns(place) ? forest.at(place) : Value{};
  }

  std::optional<Source> source_of(Need need, std::size_t state, const Production::Slot& link,
                                  std::uint32_t slot) const {
    if (need == kEnd && link.target == state) return kOwnEnd;
    budget_.spend(1 + link.occurrences.size() / 4);
    const Occurrence& some = link.occurrences.front();
    std::vector<Source> sources{kNilValue, kOwnAddress};
    for (Source other = 0; other < some.forest->cell(some.place.cell).slots.size(); ++other) {
      if (other != slot) sources.push_back(other);
    }
    for (const Occurrence& at : link.occurrences) {
      const Value wanted = value_of(need, link.target, *at.forest, at.place);
      if (wanted.kind == Value::Kind::unknown) continue;
      std::erase_if(sources, [&](Source source) {
        if (source == kNilValue) return wanted.kind != Value::Kind::nil;
        if (source == kOwnAddress) return wanted != Value{Value::Kind::cell, at.place.cell};
        return wanted != at.forest->at({at.place.cell, source});
      });
    }
    return sources.empty() ? std::nullopt : std::optional(sources.front());
  }

  Heap rule(std::size_t state, const Look& look, const Production& production, Var root,
            const std::map<Need, Var>& parameters) const {
    Heap rule;
    std::uint32_t fresh = 0;
    Args cell{root};
    for (std::uint32_t i = 0; i < look.slots.size(); ++i) {
      const Kind kind = production.slots[i].kind;
      if (look.slots[i] == Look::kItself) {
        cell.push_back(root);
      } else if (look.slots[i] != Look::kPointer) {
        cell.emplace_back(VarKind::bound, fresh++, Sort::integer);
        std::ranges::copy(tests_.facts(look.record, i, look.slots[i], {cell.data() + 1, i + 1}, budget_),
                          std::back_inserter(rule.facts));
      } else if (kind == Kind::reference && parameters.contains(i)) {
        cell.push_back(parameters.at(i));
      } else {
        cell.push_back(kind == Kind::nil ? kNil : Var(VarKind::bound, fresh++));
      }
    }
    rule.atoms.push_back({look.record, cell});
    for (std::uint32_t i = 0; i < look.slots.size(); ++i) {
      const Production::Slot& link = production.slots[i];
      if (link.kind != Kind::link || is_tangled(state, link, i)) continue;
      const std::optional<std::size_t> wider = wider_than(link.target);
      if (wider) rule.disequalities.emplace_back(kNil, cell[i + 1]);
      Atom call{id_at<PredId>(first_ + wider.value_or(link.target)), {cell[i + 1]}};
      for (const Need need : needs_[link.target]) {
        const std::optional<Source> source = source_of(need, state, link, i);
        const Var value = !source                  ? Var(VarKind::bound, fresh++)
                          : *source == kOwnEnd     ? parameters.at(kEnd)
                          : *source == kOwnAddress ? root
                          : *source == kNilValue   ? kNil
                                                   : cell[*source + 1];
        call.args.insert(need == kEnd ? call.args.begin() + 1 : call.args.end(), value);
      }
      rule.atoms.push_back(std::move(call));
    }
    return rule;
  }

  // By state. Of one that cannot, every sample ran into a hole, so it may end anywhere.
  std::vector<bool> can_end() const {
    std::vector<bool> can(states_.size());
    const auto ends = [&](const auto& entry) {
      return std::ranges::all_of(entry.second.slots, [&](const Production::Slot& slot) {
        return slot.kind != Kind::link || can[slot.target];
      });
    };
    for (std::size_t round = 0; round < states_.size(); ++round) {
      for (std::size_t i = 0; i < states_.size(); ++i)
        can[i] = states_[i].may_be_absent || std::ranges::any_of(states_[i].productions, ends);
    }
    return can;
  }

  // What ends nobody knows where is tangled with another structure, and is not this cell's own.
  bool is_tangled(std::size_t state, const Production::Slot& link, std::uint32_t slot) const {
    return needs_[link.target].contains(kEnd) && !source_of(kEnd, state, link, slot);
  }

  // The state of which this one is the case that is not nil, if there is one.
  std::optional<std::size_t> wider_than(std::size_t state) const {
    const auto same_slot = [](const Production::Slot& one, const Production::Slot& other) {
      return one.kind == other.kind && one.target == other.target;
    };
    const auto same = [&](const auto& one, const auto& other) {
      return one.first == other.first && std::ranges::equal(one.second.slots, other.second.slots, same_slot);
    };
    if (states_[state].may_be_absent || leads_to(states_, state, state)) return std::nullopt;
    for (std::size_t i = 0; i < states_.size(); ++i) {
      if (states_[i].may_be_absent && needs_[i] == needs_[state] && !needs_[i].contains(kEnd) &&
          std::ranges::equal(states_[i].productions, states_[state].productions, same))
        return i;
    }
    return std::nullopt;
  }

  // Such as cell_list, Node_dlist or Node_tree.
  std::string name_of(std::size_t state) const {
    std::set<std::uint32_t> recursive;
    bool points_back = false;
    for_each_link(states_[state], [&](const Production::Slot& link, std::uint32_t slot) {
      if (!leads_to(states_, link.target, state)) return;
      recursive.insert(slot);
      for (const Need need : needs_[link.target])
        points_back = points_back || source_of(need, state, link, slot) == kOwnAddress;
    });
    const RecordId record = record_of(state);
    return (record == kUnnamedRecord ? "cell" : program_.at(record).name) + (recursive.empty()      ? "_part"
                                                                             : recursive.size() > 1 ? "_tree"
                                                                             : points_back          ? "_dlist"
                                                                                           : "_list");
  }

  const std::vector<State>& states_;
  std::size_t first_;
  const Program& program_;
  const Tests& tests_;
  Budget& budget_;
  std::vector<std::set<Need>> needs_;  // By state.
};

}  // namespace

std::vector<Predicate> predicates_of(const std::vector<State>& states, std::size_t first,
                                     const Program& program, const Tests& tests, Budget& budget) {
  const Writer writer(states, first, program, tests, budget);
  std::vector<Predicate> predicates;
  for (std::size_t i = 0; i < states.size(); ++i) predicates.push_back(writer.predicate(i));
  return predicates;
}

}  // namespace wp::learn
