#include "shape/chains.hpp"

#include <algorithm>

namespace wp::shape {
namespace {

class ChainWriter {
 public:
  explicit ChainWriter(PredId id) : call_{id, {link_, last_link_}} {
    empty_.equalities.emplace_back(first_, last_link_);
  }

  Predicate write(const Layout& layout, bool is_counted) && {
    Var before;
    if (std::ranges::count(layout.slots, Slot::Kind::back, &Slot::kind) > 0) {
      before = add_parameter(chain_, "before", Sort::pointer);
      const Var last = add_parameter(chain_, "last", Sort::pointer);
      empty_.equalities.emplace_back(last, before);
      call_.args.insert(call_.args.end(), {first_, last});
    }
    Atom cell{layout.record, {first_}};
    for (const Slot& slot : layout.slots)
      cell.args.push_back(slot.kind == Slot::Kind::back ? before : fill(slot));
    if (is_counted) add_count();
    step_.atoms.insert(step_.atoms.begin(), std::move(cell));
    step_.atoms.push_back(call_);
    chain_.rules = {std::move(empty_), std::move(step_)};
    return std::move(chain_);
  }

 private:
  Var fresh(Sort sort) { return {VarKind::bound, next_bound_++, sort}; }

  Var fill(const Slot& slot) {
    if (slot.kind == Slot::Kind::nil) return kNil;
    if (slot.kind == Slot::Kind::link) return link_;
    if (slot.kind == Slot::Kind::shared)
      return call_.args.emplace_back(add_parameter(chain_, "value", slot.sort));
    const Var value = fresh(slot.sort);
    step_.conjoin(slot.owned.renamed([&](Var var) {
      if (var.kind() == VarKind::bound) return Var(VarKind::bound, next_bound_ + var.index(), var.sort());
      return var == Slot::kValue ? value : first_;
    }));
    next_bound_ += slot.owned.next_index(VarKind::bound);
    return value;
  }

  void add_count() {
    const Expr count = Expr::variable(add_parameter(chain_, "count", Sort::integer));
    const Expr rest = Expr::variable(call_.args.emplace_back(fresh(Sort::integer)));
    Expr sum = rest;
    for (const Atom& atom : step_.atoms) {
      for (const Var arg : atom.args) {
        if (atom.is_cell() || !arg.is_number()) continue;
        sum = sum + Expr::variable(arg);
        step_.facts.push_back({Expr::variable(arg), Relation::greater_equal, Expr()});
      }
    }
    empty_.facts.push_back({count, Relation::equal, Expr()});
    step_.facts.push_back({count, Relation::equal, sum == rest ? rest + Expr::literal(1) : sum});
    step_.facts.push_back({rest, Relation::greater_equal, Expr()});
  }

  Predicate chain_{.name = "chain"};
  Var first_ = add_parameter(chain_, "from", Sort::pointer);
  Var last_link_ = add_parameter(chain_, "to", Sort::pointer);
  std::uint32_t next_bound_ = 0;
  Var link_ = fresh(Sort::pointer);
  Atom call_;
  Heap empty_;
  Heap step_;
};

}  // namespace

PredId Chains::of(const Layout& layout, bool is_counted) {
  for (const auto& [id, chain] : chains_) {
    if (chain.layout == layout && chain.is_counted == is_counted) return id;
  }
  const PredId id = vocabulary_.next_id();
  Predicate chain = ChainWriter(id).write(layout, is_counted);
  Layout disowned = layout;
  for (Slot& slot : disowned.slots) {
    if (slot.kind == Slot::Kind::owner_or_any) slot = {};
  }
  if (disowned != layout) chain.rules.push_back(ChainWriter(id).write(disowned, is_counted).rules.back());
  vocabulary_.define({std::move(chain)});
  chains_.emplace(id, Chain{layout, is_counted});
  return id;
}

const Layout* Chains::layout(const Atom& atom) const {
  const auto place = atom.is_cell() ? chains_.end() : chains_.find(atom.predicate());
  return place == chains_.end() ? nullptr : &place->second.layout;
}

}  // namespace wp::shape
