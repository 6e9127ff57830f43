// syntax/checked.hpp: a file whose names are resolved and whose sorts are known; what lowering starts from.
#pragma once

#include <memory>
#include <optional>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "syntax/ast.hpp"
#include "syntax/claim.hpp"
#include "syntax/routine.hpp"
#include "syntax/scope.hpp"

namespace wp::syntax {

inline constexpr const char* kDeclareFields = "declare the fields first, as in 'fields: next;'";
inline constexpr std::size_t kMostExtrema = 10;  // In one heap. Each doubles its cases.

struct Global {
  ast::Name name;
  Sort sort = Sort::pointer;
  bool is_changed_by_calls = false;  // Some procedure may assign it.
};

// Holds pointers into its own tree, so it is never copied or moved.
struct Checked {
  std::shared_ptr<const Sources> sources;
  ast::File tree;
  std::optional<Scope> scope;

  std::vector<Field> fields;                                  // As in Program.
  std::unordered_map<std::string_view, std::uint32_t> slots;  // Positions in `fields`.
  std::vector<Record> records;                                // As in Program.
  std::unordered_map<std::string_view, RecordId> record_ids;
  std::vector<Sort> slot_sorts;                    // Of unnamed cells; at least one per field.
  std::vector<std::vector<Sort>> parameter_sorts;  // Indexed by PredId.

  std::vector<Global> globals;
  std::unordered_map<std::string_view, std::size_t> global_numbers;
  std::vector<Routine> routines;  // Each procedure, as in the tree, each lemma, and then the main program.
  std::unordered_map<std::string_view, std::size_t> procedure_numbers;
  std::vector<Claim> claims;  // The lemmas, the contracts, and then the main program's specifications.
  std::vector<Diagnostic> warnings;

  // For a sketch: how many classes of holes, fields and variables of commands have a sort that no use
  // decides.
  std::size_t undecided_sorts = 0;

  const Routine& main() const { return routines.back(); }
  const Routine& callee(const ast::Expression& call) const {
    return routines[procedure_numbers.at(call.text)];
  }
  [[noreturn]] void fail(const Diagnostic& diagnostic) const { throw InputError(diagnostic, *sources); }
};

// Fills in the rest from `sources`, `tree` and `scope`. Throws InputError. Bit i of `integers` makes the i-th
// undecided class of a sketch an integer; the last bit stands for all further classes.
void check(Checked& file, std::uint64_t integers);

// The digits of a literal, a negated one, `true` or `false`, as Expr::literal takes them.
std::optional<std::string> literal_value(const ast::Expression& value);

}  // namespace wp::syntax
