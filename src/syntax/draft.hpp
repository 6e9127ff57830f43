// syntax/draft.hpp: a file that still lacks preconditions, and the text that it becomes once they are found.
#pragma once

#include <span>

#include "syntax/module.hpp"

namespace wp::syntax {

class Scope;

struct Gap {
  enum class Kind : std::uint8_t {
    contract,      // The procedure has none.
    precondition,  // The specification has none.
    placeholders,  // One disjunct of the precondition calls predicates that are not defined.
  };
  Kind kind = Kind::precondition;
  Span span;                             // What the filling replaces. It may be empty.
  Span place;                            // For messages.
  std::optional<std::size_t> procedure;  // Its position in the tree; none for the main program.
  std::size_t specification = 0;         // Its position among those of the procedure or the main program.
  ast::Heap given;                       // The rest of the disjunct.
};

struct Filling {
  std::vector<std::vector<std::string>> disjuncts;  // Each is a list of atoms. With none it is false.
  std::optional<std::string> postcondition;         // Of a whole contract.
  std::vector<std::string> definitions;             // Other fillings may have the same ones.
};

class Draft {
 public:
  // Throws InputError.
  Draft(Input program, std::optional<Input> definitions);
  Draft(const Draft&) = delete;
  Draft& operator=(const Draft&) = delete;
  virtual ~Draft() = default;

  const Sources& sources() const { return *sources_; }
  const ast::File& tree() const { return tree_; }
  const std::vector<Gap>& gaps() const { return gaps_; }  // In the order of the text.

  // Its precondition is what is given, and it has each predicate that could describe the file's cells.
  Task task_for(const Gap& gap, Property property) const;
  std::string formula_of(const Gap& gap, const Filling& filling) const;
  // There is a filling for each gap. An empty one leaves a procedure without a contract.
  virtual std::string text_with(std::span<const Filling> fillings) const;
  virtual Module module_of(std::string text) const;
  virtual std::string as_written(const std::string& formula) const { return formula; }  // In that text.
  Span place_of(const Claim& claim) const;     // In the draft, of a claim of such a module.
  bool mentions(std::string_view word) const;  // In the program or its definitions.
  static Task task_in(const Module& module, const Gap& gap, Property property);

 protected:
  // Of a file that was generated from the others. Only what stems from the first of them is completed.
  Draft(std::shared_ptr<Sources> sources, FileId generated, std::optional<Input> definitions);
  std::optional<Input> definitions() const;

 private:
  void read(std::optional<Input> definitions);
  void find_gaps(std::optional<std::size_t> procedure, Span start, Scope& scope);
  void find_fitting_predicates(Scope& scope);
  Module checked(ast::File tree, std::span<const ast::Atom> offered) const;
  ast::File tree_for(const Gap* open) const;

  std::shared_ptr<Sources> sources_;
  FileId program_{};
  std::optional<FileId> definitions_;
  ast::File tree_;
  std::vector<Gap> gaps_;
  std::vector<ast::Atom> offered_;
};

}  // namespace wp::syntax
