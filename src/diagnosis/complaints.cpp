#include "diagnosis/complaints.hpp"

#include <algorithm>
#include <boost/algorithm/string/join.hpp>

#include "interpret/machine.hpp"
#include "logic/print.hpp"
#include "program/print.hpp"

namespace wp::diagnosis {
namespace {

// What a relation asks of its left side, and of its right.
std::string demand(Relation relation, bool of_left) {
  switch (relation) {
    case Relation::equal:
      return "to be";
    case Relation::unequal:
      return "to differ from";
    case Relation::less:
    case Relation::greater:
      return (relation == Relation::less) == of_left ? "below" : "above";
    default:
      break;
  }
  return (relation == Relation::less_equal) == of_left ? "to be at most" : "to be at least";
}

template <typename Part>
std::vector<Var> variables_in(const Part& part) {
  std::vector<Var> vars;
  part.collect_variables(vars);
  sort_unique(vars);
  return vars;
}

}  // namespace

const Reading* Complaints::reading_of(const Use& use, Var var) const {
  const auto found = std::ranges::find(readings_, use.scope(var), &Reading::term);
  return found == readings_.end() ? nullptr : &*found;
}

std::string Complaints::slot_text(Address cell, std::size_t slot) const {
  return interpret::to_string(cell) + "." + slot_name(task_.program, state_.heap.at(cell).record, slot);
}

std::string Complaints::source(const Use& use, Var var) const {
  if (const Reading* reading = reading_of(use, var)) return slot_text(reading->cell, reading->slot);
  const std::size_t term = index(use.scope(var));
  return term != 0 && term <= state_.store.size() ? task_.program.variables[term - 1] : "";
}

std::string Complaints::name(const Use& use, Var var) const {
  if (std::string text = source(use, var); !text.empty()) return text;
  return var.kind() == VarKind::parameter ? use.predicate->parameters[var.index()].name
                                          : standard_names({})(var);
}

std::string Complaints::value(const Use& use, Var var) const {
  const std::optional<interpret::Value>& known = values_.value(use.scope(var));
  return known ? interpret::to_string(*known) : "_";
}

std::string Complaints::binding(const Use& use, Var var) const {
  return (source(use, var).empty() ? "the pointer is " : source(use, var) + " = ") + value(use, var);
}

std::string Complaints::needs(const Use& use) const {
  if (use.predicate != nullptr) return use.predicate->name;
  return task_.specification.postcondition.value().size() == 1 ? noun_ : "the nearest case of " + noun_;
}

std::string Complaints::instance(const Use& use) const {
  std::vector<std::string> args;
  std::string place;
  for (std::size_t at = 0; at < use.predicate->parameters.size(); ++at) {
    const Var parameter = use.predicate->parameter(at);
    args.push_back(value(use, parameter));
    if (place.empty() && !parameter.is_integer()) place = source(use, parameter);
  }
  return use.predicate->name + "(" + boost::join(args, ", ") + ")" + (place.empty() ? "" : " at " + place);
}

// "4", or "4 (a1.key)" if the state shows where that comes from.
std::optional<std::string> Complaints::bound_text(const Use& use, const Expr& expr) const {
  const std::vector<Var> vars = variables_in(expr);
  if (!std::ranges::all_of(vars, [&](Var var) { return values_.value(use.scope(var)).has_value(); }))
    return std::nullopt;
  const Expr ground = expr.replaced([&](Var var) { return Expr::literal(value(use, var)); });
  const bool is_shown =
      !vars.empty() && std::ranges::none_of(vars, [&](Var var) { return source(use, var).empty(); });
  return interpret::evaluate(ground, state_).decimal() +
         (is_shown ? " (" + to_string(expr, [&](Var var) { return source(use, var); }) + ")" : "");
}

std::string Complaints::false_fact(const Use& use, const Fact& fact) const {
  if (fact.has_sequence()) return false_contents(use, {fact});
  // The side to blame is a slot rather than a variable, and of two slots the one that was read last.
  const auto rank = [&](const Expr& side) -> std::ptrdiff_t {
    if (side.op() != Expr::Op::variable || source(use, side.var()).empty()) return 0;
    const Reading* reading = reading_of(use, side.var());
    return reading == nullptr ? 1 : 2 + (reading - readings_.data());
  };
  const bool blames_left = rank(fact.left) >= rank(fact.right);
  const Expr& blamed = blames_left ? fact.left : fact.right;
  if (const auto bound = bound_text(use, blames_left ? fact.right : fact.left); bound && rank(blamed) != 0) {
    return binding(use, blamed.var()) + ", but " + needs(use) + " needs it " +
           demand(fact.relation, blames_left) + " " + *bound;
  }
  std::vector<std::string> known;
  for (const Var var : variables_in(fact)) {
    if (values_.value(use.scope(var))) known.push_back(name(use, var) + " = " + value(use, var));
  }
  return (use.predicate != nullptr ? instance(use) : needs(use)) + " needs " +
         to_string(
             fact, [&](Var var) { return name(use, var); }, false) +
         (known.empty() ? "" : ", but " + boost::join(known, ", "));
}

// "[1, 2]", or "[1, 2] (rev(s))" if the side is made of the program's variables. What is open keeps its name.
std::string Complaints::side_text(const Use& use, const Expr& side) const {
  const std::string filled = to_string(side.replaced([&](Var var) {
    const std::optional<interpret::Value>& known = values_.value(use.scope(var));
    return known ? interpret::literal_of(*known) : Expr::variable(var);
  }),
                                       [&](Var var) {
                                         const bool is_named = var.kind() == VarKind::bound &&
                                                               var.index() < use.names.size() &&
                                                               !use.names[var.index()].empty();
                                         return is_named ? use.names[var.index()] : "_";
                                       });
  return filled +
         (is_given(use, side) ? " (" + to_string(side, [&](Var var) { return source(use, var); }) + ")" : "");
}

bool Complaints::is_given(const Use& use, const Expr& side) const {
  const std::vector<Var> vars = variables_in(side);
  return !vars.empty() && std::ranges::none_of(vars, [&](Var var) { return source(use, var).empty(); });
}

std::string Complaints::false_contents(const Use& use, const std::vector<Fact>& facts) const {
  if (const Fact& fact = facts.front();
      facts.size() == 1 && (fact.equates_sequences() || fact.relation == Relation::permutation)) {
    const bool expects_left = is_given(use, fact.left) && !is_given(use, fact.right);
    return needs(use) + " expects " + (fact.equates_sequences() ? "" : "a permutation of ") +
           side_text(use, expects_left ? fact.left : fact.right) + ", but got " +
           side_text(use, expects_left ? fact.right : fact.left);
  }
  std::vector<std::string> texts;
  for (const Fact& fact : facts) {
    const std::string sign = std::string(" ").append(sign_of(fact.relation)).append(" ");
    texts.push_back(side_text(use, fact.left) + sign + side_text(use, fact.right));
  }
  return needs(use) + " needs " + boost::join(texts, " and ");
}

std::string Complaints::wrong_pointers(const Use& use, VarPair pair, Relation needed) const {
  auto [left, right] = pair;
  if (source(use, left).empty()) std::swap(left, right);
  if (source(use, right).empty()) {
    return binding(use, left) + ", but " + needs(use) + " needs it " + demand(needed, true) + " " +
           value(use, right);
  }
  return binding(use, left) + " and " + binding(use, right) + ", but " + needs(use) + " needs them to " +
         (needed == Relation::equal ? "be equal" : "differ");
}

std::string Complaints::wrong_slot(const Use& use, Var needed, Address cell, std::size_t slot) const {
  const std::string origin =
      needed.is_integer() || reading_of(use, needed) == nullptr ? source(use, needed) : "";
  return slot_text(cell, slot) + " = " + interpret::to_string(state_.heap.at(cell)[slot]) + ", but " +
         needs(use) + " needs it to be " + value(use, needed) + (origin.empty() ? "" : " (" + origin + ")");
}

std::string Complaints::wrong_size(const Use& use, Address cell, const Atom& wanted) const {
  const auto kind = [&](RecordId record) {
    return record == kUnnamedRecord ? "a cell of no record"
                                    : "a cell of the record " + task_.program.at(record).name;
  };
  if (const RecordId record = state_.heap.at(cell).record; record != wanted.record())
    return interpret::to_string(cell) + " is " + kind(record) + ", but " + needs(use) + " needs " +
           kind(wanted.record());
  const std::size_t needed = wanted.args.size() - 1;
  const std::size_t size = state_.heap.at(cell).size();
  return interpret::to_string(cell) + " has " + std::to_string(size) + (size == 1 ? " slot" : " slots") +
         ", but " + needs(use) + " needs " + std::to_string(needed);
}

std::string Complaints::no_cell(const Use& use, Var address) const {
  const std::optional<interpret::Value>& known = values_.value(use.scope(address));
  if (!known) return needs(use) + " needs another cell, and none is left";
  const bool is_nil = std::get<Address>(*known) == interpret::kNilAddress;
  return binding(use, address) + (is_nil ? "" : ", which is not allocated") + ", but " + needs(use) +
         " needs a cell there";
}

std::string Complaints::cell_used_twice(const Use& use, Var address) const {
  return binding(use, address) + ", but " + needs(use) + " needs a separate cell there, and " +
         value(use, address) + " is already counted: it is shared, or on a cycle";
}

std::string Complaints::no_unfolding(const Use& use) const {
  return "no unfolding of " + instance(use) + " was found to hold";
}

}  // namespace wp::diagnosis
