// syntax/scope.hpp: the name spaces of predicates and records, and the predicates that a file reaches.
#pragma once

#include <deque>
#include <optional>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "syntax/ast.hpp"

namespace wp::syntax {

inline std::size_t arity(const ast::Definition& definition) {
  return definition.rules.front().head.operands.size();
}

class Scope {
 public:
  // `own` shadows the definitions file, or the built-in library if there is none. Both must outlive this.
  Scope(Sources& sources, const ast::File& own, std::optional<FileId> definitions_file);

  // Checks the name and the number of arguments, and counts the predicate as reached.
  PredId resolve(const ast::Atom& call);
  // Defines the derived predicates, such as ls_seg, that a hint uses and nothing else defines.
  void derive_for(const ast::Heap& heap);
  void refuse_derived(const ast::Formula& formula) const;
  const ast::Definition* find(std::string_view name);  // Null if there is none.
  std::vector<const ast::Definition*> visible();       // The file's own first, each in the order written.
  PredId id_of(std::string_view name) const { return ids_.at(name); }  // Of one that was resolved.
  const std::vector<const ast::Definition*>& reached() const { return reached_; }  // Indexed by PredId.
  const std::vector<const ast::Record*>& records() const { return records_; }

 private:
  void declare(const std::vector<ast::Record>& records);
  void declare(const std::vector<ast::Definition>& definitions);
  [[noreturn]] void fail_unknown(const ast::Name& name) const;

  Sources* sources_;
  const ast::File* own_;
  std::unordered_map<std::string_view, const ast::Definition*> derived_;
  std::optional<ast::File> external_;
  std::optional<FileId> library_file_;
  std::deque<ast::Definition> from_library_;
  std::unordered_map<std::string_view, const ast::Definition*> declared_;
  std::unordered_map<std::string_view, PredId> ids_;
  std::vector<const ast::Definition*> reached_;
  std::vector<const ast::Record*> records_;
  std::unordered_map<std::string_view, const ast::Record*> record_names_;
};

}  // namespace wp::syntax
