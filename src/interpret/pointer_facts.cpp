#include "interpret/pointer_facts.hpp"

#include <algorithm>

namespace wp::interpret {

PointerFacts::PointerFacts(const State& state, std::span<const Var> live, bool allows_free) {
  for (const Var var : live) {
    if (var.is_integer()) continue;
    known_.insert({state.address(var) == kNilAddress ? Known::Kind::nil : Known::Kind::cell, var});
  }
  if (allows_free) sharing_.emplace(state, live);
}

template <typename Unwanted>
void PointerFacts::drop(const Unwanted& unwanted) {
  known_.erase(std::remove_if(known_.begin(), known_.end(), unwanted), known_.end());
}

bool PointerFacts::run(const Command& command, const Program& program, RecordId record,
                       std::span<const Var> live_after) {
  using namespace command;
  const auto can_use = [&](Var base, std::uint32_t field, Sort sort) {
    return is_cell(base) && slot_of(program, record, field) && program.fields[field].sort == sort;
  };
  return std::visit(
      Overloaded{
          [](const Skip&) { return true; },
          [](const Compute&) { return true; },
          [](const Stop&) { return false; },
          [](const Exit&) { return false; },
          [](const Fail&) { return false; },
          [](const OneOf<Branch, Check, Call, Return> auto&) { return false; },
          [&](const Assign& assign) { return apply(assign); },
          [&](const Havoc& havoc) { return make_up(havoc.target, false); },
          [&](const New& made) { return made.record == record && make_up(made.target, true); },
          [&](const Load& load) { return can_use(load.base, load.field, load.target.sort()) && apply(load); },
          [&](const Store& store) {
            return can_use(store.base, store.field, store.value.sort()) && apply(store);
          },
          [&](const Free& release) {
            return !std::ranges::binary_search(live_after, release.base) && apply(release);
          },
      },
      command);
}

void PointerFacts::overwrite(Var target, bool nil, bool cell) {
  drop([&](const Known& fact) { return fact.var == target || fact.copy == target; });
  if (nil) known_.insert({Known::Kind::nil, target});
  if (cell) known_.insert({Known::Kind::cell, target});
}

bool PointerFacts::make_up(Var target, bool is_new_cell) {
  if (target.is_integer()) return true;
  overwrite(target, !is_new_cell, is_new_cell);
  if (sharing_) sharing_->forget(target);
  return true;
}

bool PointerFacts::apply(const command::Assign& assign) {
  if (sharing_) sharing_->copy(assign.target, is_nil(assign.source) ? kNil : assign.source);
  overwrite(assign.target, is_nil(assign.source), is_cell(assign.source));
  return true;
}

bool PointerFacts::apply(const command::Load& load) {
  if (load.target.is_integer()) return true;
  overwrite(load.target, false, known_.contains({Known::Kind::slot_cell, load.base, load.field}));
  if (load.target != load.base) known_.insert({Known::Kind::slot_copied, load.base, load.field, load.target});
  if (sharing_) sharing_->load(load.target);
  return true;
}

bool PointerFacts::apply(const command::Store& store) {
  if (store.value.is_integer()) return true;
  if (sharing_) {
    unlink_copies(store.base, store.field);
    sharing_->store(is_nil(store.value) ? kNil : store.value);
  }
  drop([&](const Known& fact) { return fact.kind >= Known::Kind::slot_cell && fact.slot == store.field; });
  if (is_cell(store.value)) known_.insert({Known::Kind::slot_cell, store.base, store.field});
  return true;
}

bool PointerFacts::apply(const command::Free& release) {
  if (!sharing_ || !is_cell(release.base) || !sharing_->is_sole_pointer(release.base)) return false;
  unlink_copies(release.base, std::nullopt);
  return true;
}

// The slot, or each slot, of the base's cell loses its value.
void PointerFacts::unlink_copies(Var base, std::optional<std::uint32_t> slot) {
  for (const Known& fact : known_) {
    if (fact.kind == Known::Kind::slot_copied && fact.var == base && fact.slot == slot.value_or(fact.slot)) {
      sharing_->unlink(fact.copy);
    }
  }
}

bool PointerFacts::assume(const command::PointerTest& test, bool outcome) {
  const bool equal = test.equal == outcome;
  return learn(test.left, test.right, equal) && learn(test.right, test.left, equal);
}

// Learns about `var` from its comparison with `other`; false if the comparison cannot come out so.
bool PointerFacts::learn(Var var, Var other, bool equal) {
  if (var == other) return equal;
  if (!is_nil(other)) return true;
  if (equal ? is_cell(var) : is_nil(var)) return false;
  if (var.is_nil()) return true;
  if (equal) {
    known_.insert({Known::Kind::nil, var});
    if (sharing_) sharing_->forget(var);
    return true;
  }
  std::vector<Known> learnt{{Known::Kind::cell, var}};
  for (const Known& fact : known_) {
    if (fact.kind == Known::Kind::slot_copied && fact.copy == var) {
      learnt.push_back({Known::Kind::slot_cell, fact.var, fact.slot});
    }
  }
  known_.insert(learnt.begin(), learnt.end());
  return true;
}

void PointerFacts::keep_only(std::span<const Var> live) {
  const auto is_dead = [&](Var var) { return !var.is_nil() && !std::ranges::binary_search(live, var); };
  drop([&](const Known& fact) { return is_dead(fact.var) || is_dead(fact.copy); });
  if (sharing_) sharing_->keep_only(live);
}

bool PointerFacts::covers(const PointerFacts& other) const {
  return std::ranges::includes(other.known_, known_) &&
         (!sharing_ || sharing_->covers(other.sharing_.value()));
}

void PointerFacts::widen(const PointerFacts& other) {
  drop([&](const Known& fact) { return !other.known_.contains(fact); });
  if (sharing_) sharing_->widen(other.sharing_.value());
}

}  // namespace wp::interpret
