#include "render/formula/roles.hpp"

#include <algorithm>

#include "program/print.hpp"
#include "program/wording.hpp"
#include "render/formula/definition_shape.hpp"

namespace wp::render {
namespace {

bool is_taken(const std::string& name, const Scope& scope) {
  return std::ranges::any_of(scope, [&](const auto& entry) { return entry.second == name; });
}

// The same symbol, and the same program variables wherever the written atom has one.
bool is_instance(const Atom& atom, const Atom& written) {
  return atom.symbol == written.symbol &&
         std::ranges::equal(atom.args, written.args, [](Var given, Var wanted) {
           return wanted.kind() == VarKind::bound || given == wanted;
         });
}

class Roles {
 public:
  Roles(const Heap& heap, const Program& program, const Definitions& definitions, Scope& scope)
      : heap_(heap), program_(program), definitions_(definitions), scope_(scope) {}

  void name_all() {
    for (const Atom& atom : heap_.atoms) {
      const std::size_t slots =
          atom.is_cell() ? std::min(atom.args.size() - 1, program_.at(atom.record()).fields.size()) : 0;
      for (std::size_t slot = 0; slot < slots; ++slot) {
        if (lacks_name(atom.args[slot + 1])) give(atom.args[slot + 1], field_role(atom, slot));
      }
    }
    for (const Atom& atom : heap_.atoms) {
      for (std::size_t position = 0; position < atom.args.size(); ++position) {
        if (lacks_name(atom.args[position])) give(atom.args[position], argument_role(atom, position));
      }
    }
    for (const Var var : heap_.variables()) {
      if (lacks_name(var)) give(var, var.is_integer() ? "val" : "ptr");
    }
  }

 private:
  bool lacks_name(Var var) const { return var.kind() == VarKind::logical && !scope_.contains(var); }
  bool is_variable(const std::string& name) const { return std::ranges::count(program_.variables, name) > 0; }

  // x' would read as an earlier value of the variable x.
  void give(Var var, std::string role) {
    role = identifier_from(std::move(role));
    std::string stem = role;
    for (unsigned serial = 2; is_variable(stem) || is_taken(stem + "'", scope_); ++serial)
      stem = role + std::to_string(serial);
    scope_.emplace(var, stem + "'");
  }

  std::string field_role(const Atom& cell, std::size_t slot) const {
    const Var owner = cell.address();
    const std::uint32_t position = program_.at(cell.record()).fields[slot];
    const std::string& field = program_.fields[position].name;
    const auto hides_one = [&](const Atom& atom) {
      const std::optional<std::size_t> at =
          atom.is_cell() ? slot_of(program_, atom.record(), position) : std::nullopt;
      return at && *at + 1 < atom.args.size() && atom.args[*at + 1].kind() == VarKind::logical;
    };
    if (owner.kind() == VarKind::program && program_.wording && program_.wording->is_scalar(cell.record()) &&
        program_.variables[owner.index()].starts_with('&'))
      return program_.variables[owner.index()];
    const bool is_ambiguous = is_variable(field) || std::ranges::count_if(heap_.atoms, hides_one) > 1;
    const bool has_name = owner.kind() == VarKind::program && !program_.temporary[owner.index()];
    return is_ambiguous && has_name ? program_.variables[owner.index()] + "_" + field : field;
  }

  std::string argument_role(const Atom& atom, std::size_t position) const {
    const Var var = atom.args[position];
    if (atom.is_cell()) return position == 0 ? "cell" : "val";
    if (end_argument(atom, definitions_) == position) {
      const auto starts_there = [&](const Atom& other) { return root_of(other, definitions_) == var; };
      return std::ranges::any_of(heap_.atoms, starts_there) ? "mid" : "end";
    }
    if (root_argument(atom, definitions_) == position) return "start";
    return definitions_[index(atom.predicate())].parameters[position].name;
  }

  const Heap& heap_;
  const Program& program_;
  const Definitions& definitions_;
  Scope& scope_;
};

}  // namespace

void borrow_names(const Heap& heap, const Formula& formula, const BoundNames& names, Scope& scope) {
  for (std::size_t disjunct = 0; disjunct < formula.size(); ++disjunct) {
    const Scope written = written_scope(formula[disjunct], VarKind::bound, names, disjunct);
    for (const Atom& pattern : formula[disjunct].atoms) {
      const auto atom =
          std::ranges::find_if(heap.atoms, [&](const Atom& given) { return is_instance(given, pattern); });
      for (std::size_t at = 0; atom != heap.atoms.end() && at < pattern.args.size(); ++at) {
        const auto name = written.find(pattern.args[at]);
        if (name != written.end() && atom->args[at].kind() == VarKind::logical &&
            !is_taken(name->second, scope))
          scope.emplace(atom->args[at], name->second);
      }
    }
  }
}

void name_by_roles(const Heap& heap, const Program& program, const Definitions& definitions, Scope& scope) {
  Roles(heap, program, definitions, scope).name_all();
}

}  // namespace wp::render
