#include "diagnosis/keys.hpp"

#include <map>

namespace wp::diagnosis {
namespace {

// Its field, or a number of its own.
std::size_t slot_number(const Program& program, RecordId record, std::size_t slot) {
  const std::optional<std::uint32_t> field = field_at(program, record, slot);
  return field ? *field : program.fields.size() + slot;
}

using interpret::Address;

// Links the places between which values pass or are compared, and finds those linked to a use as an address.
class Places {
 public:
  enum class Kind : std::uint8_t { nowhere, address, variable, slot, parameter, bound };
  struct Place {
    Kind kind = Kind::nowhere;
    std::size_t position = 0;
    std::size_t scope = 0;  // The predicate, the disjunct or rule, or the point that wrote a temporary.
    auto operator<=>(const Place&) const = default;
  };

  explicit Places(const Task& task) : program_(task.program), written_at_(program_.variables.size()) {
    for (std::size_t at = 0; at < program_.points.size(); ++at) read(program_.points[at].command, at);
    for (std::size_t at = 0; at < task.definitions.size(); ++at) read(task.definitions[at].rules, at);
    read(task.specification.precondition, 0);
    read(task.specification.postcondition.value_or(Formula{}), 0);
    for (std::vector<Place> open{kAddress}; !open.empty();) {
      const Place place = open.back();
      open.pop_back();
      if (addresses_.insert(place).second)
        open.insert(open.end(), links_[place].begin(), links_[place].end());
    }
  }

  bool holds_addresses(Kind kind, std::size_t position) const {
    return addresses_.contains({kind, position});
  }

 private:
  static constexpr Place kAddress{Kind::address, 0, 0};

  void link(Place one, Place other) {
    if (one.kind == Kind::nowhere || other.kind == Kind::nowhere) return;
    links_[one].push_back(other);
    links_[other].push_back(one);
  }

  Place of(Var var) const {
    return var.is_nil() ? Place{} : Place{Kind::variable, var.index(), written_at_[var.index()]};
  }

  // Every statement uses the same temporaries, so each of their values is a place of its own.
  void read(const Command& command, std::size_t at) {
    using namespace command;
    const auto result = [&](Var target) {
      if (program_.temporary[target.index()]) written_at_[target.index()] = at + 1;
      return of(target);
    };
    std::visit(Overloaded{
                   [&](const Assign& assign) {
                     const Place source = of(assign.source);
                     link(source, result(assign.target));
                   },
                   [&](const Load& load) {
                     link(of(load.base), kAddress);
                     link({Kind::slot, load.field}, result(load.target));
                   },
                   [&](const Store& store) {
                     link(of(store.base), kAddress);
                     link({Kind::slot, store.field}, of(store.value));
                   },
                   [&](const New& made) { link(result(made.target), kAddress); },
                   [&](const Free& release) { link(of(release.base), kAddress); },
                   [&](const Havoc& havoc) { result(havoc.target); },
                   [&](const Branch& branch) {
                     if (const auto* test = std::get_if<PointerTest>(&branch.condition))
                       link(of(test->left), of(test->right));
                   },
                   [&](const Call& call) {
                     const Procedure& callee = program_.at(call.callee);
                     for (std::size_t i = 0; i < call.arguments.size(); ++i)
                       link(of(call.arguments[i]), of(callee.parameters[i]));
                     for (std::size_t i = 0; i < call.targets.size(); ++i)
                       link(of(callee.results[i]), result(call.targets[i]));
                   },
                   [&](const Check& check) { read(check.formula, 0); },
                   [](const OneOf<Skip, Stop, Exit, Fail, Compute, Return> auto&) {},
               },
               command);
  }

  void read(const Formula& formula, std::size_t predicate) {
    for (const Heap& heap : formula) {
      ++heaps_;
      const auto place = [&](Var var) -> Place {
        if (var.kind() == VarKind::parameter) return {Kind::parameter, var.index(), predicate};
        return var.kind() == VarKind::bound ? Place{Kind::bound, var.index(), heaps_} : of(var);
      };
      for (const auto& [left, right] : heap.equalities) link(place(left), place(right));
      for (const auto& [left, right] : heap.disequalities) link(place(left), place(right));
      for (const Atom& atom : heap.atoms) {
        for (std::size_t at = 0; at < atom.args.size(); ++at) {
          link(place(atom.args[at]), !atom.is_cell() ? Place{Kind::parameter, at, index(atom.predicate())}
                                     : at == 0
                                         ? kAddress
                                         : Place{Kind::slot, slot_number(program_, atom.record(), at - 1)});
        }
      }
    }
  }

  const Program& program_;
  std::vector<std::size_t> written_at_;  // By variable.
  std::size_t heaps_ = 0;
  std::map<Place, std::vector<Place>> links_;
  std::set<Place> addresses_;
};

// Calls `visit` with each address that the first or the last state holds, and the kind and position of its
// place.
template <typename Visit>
void for_each_held(const Task& task, const interpret::Replayed& run, const Visit& visit) {
  const auto offer = [&](const interpret::Value& value, Places::Kind kind, std::size_t position) {
    const auto* address = std::get_if<Address>(&value);
    if (address != nullptr && *address != interpret::kNilAddress) visit(*address, kind, position);
  };
  for (const interpret::State* state : {&run.witness().initial, &run.final_state()}) {
    for (std::size_t at = 0; at < state->store.size(); ++at) {
      if (!task.program.temporary[at]) offer(state->store[at], Places::Kind::variable, at);
    }
    for (const auto& [address, cell] : state->heap) {
      for (std::size_t at = 0; at < cell.size(); ++at)
        offer(cell[at], Places::Kind::slot, slot_number(task.program, cell.record, at));
    }
  }
}

}  // namespace

Keys keys_of(const Task& task, const interpret::Replayed& run) {
  Keys keys;
  for_each_held(task, run, [&](Address address, Places::Kind /*kind*/, std::size_t /*position*/) {
    keys.insert(address);
  });
  for (const auto& [address, cell] : run.witness().initial.heap) keys.erase(address);
  for (const interpret::Choice& choice : run.witness().choices) {
    if (const auto* made = std::get_if<interpret::Allocation>(&choice)) keys.erase(made->address);
  }
  if (keys.empty()) return keys;
  const Places places(task);
  for_each_held(task, run, [&](Address address, Places::Kind kind, std::size_t position) {
    if (places.holds_addresses(kind, position)) keys.erase(address);
  });
  return keys;
}

}  // namespace wp::diagnosis
