#include "syntax/warnings.hpp"

#include <algorithm>
#include <boost/algorithm/string/case_conv.hpp>
#include <set>

#include "syntax/wording.hpp"

namespace wp::syntax {
namespace {

using NodeKind = ast::Expression::Kind;

// Each costs a pass over all names, and nobody reads more.
constexpr std::size_t kMostWarnings = 100;

// The first use of each name.
class Names {
 public:
  void add(const ast::Expression& use) {
    if (known_.insert(use.text).second) in_order_.push_back({use.text, use.span});
  }
  void add_all(const ast::Formula& formula, NodeKind kind) {
    for (const ast::Heap& heap : formula.disjuncts) {
      for (const ast::Atom& atom : heap.atoms) {
        ast::for_each_node(atom.operands, [&](const ast::Expression& node) {
          if (node.kind == kind) add(node);
        });
      }
    }
  }
  bool contains(std::string_view name) const { return known_.contains(name); }
  const std::vector<ast::Name>& in_order() const { return in_order_; }

 private:
  std::set<std::string_view> known_;
  std::vector<ast::Name> in_order_;
};

struct VariableUses {
  Names read;
  Names given;  // Assigned, or mentioned by a formula.
  bool a_hole_may_assign = false;

  void add_block(const ast::Block& block) {
    for (const ast::Statement& statement : block) {
      a_hole_may_assign |= statement.kind == ast::Statement::Kind::hole;
      if (statement.kind == ast::Statement::Kind::assignment) add_target(statement.operands.front());
      for (const ast::Expression& operand : statement.operands) add_value(operand);
      for (const ast::Clause& clause : statement.clauses) {
        if (clause.condition) add_value(*clause.condition);
        if (clause.invariant) given.add_all(*clause.invariant, NodeKind::variable);
        add_block(clause.body);
      }
    }
  }

  void add_value(const ast::Expression& value) {
    if (value.kind == NodeKind::variable) read.add(value);
    for (const ast::Expression& operand : value.operands) add_value(operand);
  }

  void add_target(const ast::Expression& target) {
    a_hole_may_assign |= target.kind == NodeKind::value_hole;
    if (target.kind == NodeKind::variable) given.add(target);
    if (target.kind != NodeKind::choice_hole) return;
    for (const ast::Expression& option : target.operands) add_target(option);
  }
};

// What to write for a constant of another language.
std::optional<std::string> constant_for(std::string_view name) {
  const std::string word = boost::to_lower_copy(std::string(name), std::locale::classic());
  if (word == "null" || word == "none" || word == "nullptr" || word == "nil") return "did you mean 'nil'?";
  if (word == "true" || word == "false")
    return "there are no Boolean values; write 1 for true and 0 for false";
  return std::nullopt;
}

std::string hint_for_unset(std::string_view name, const Names& given) {
  std::vector<std::string_view> known;
  for (const ast::Name& other : given.in_order()) known.push_back(other.text);
  if (const auto near = nearest(name, known)) return "did you mean " + in_quotes(*near) + "?";
  return "if it is an input, say so in the precondition, as in " + in_quotes(std::string(name) + " = _");
}

void warn_of_unset_variables(const ast::File& file, std::vector<Diagnostic>& warnings) {
  VariableUses uses;
  for (const ast::Specification& specification : file.specifications) {
    uses.given.add_all(specification.precondition, NodeKind::variable);
    if (specification.postcondition) uses.given.add_all(*specification.postcondition, NodeKind::variable);
  }
  uses.add_block(file.body);
  for (const auto& [name, span] : uses.read.in_order()) {
    if (uses.given.contains(name) || warnings.size() == kMostWarnings) continue;
    const std::optional<std::string> constant = constant_for(name);
    if (uses.a_hole_may_assign && !constant) continue;
    warnings.push_back(
        {span,
         in_quotes(name) +
             " is a variable that is never assigned and that no formula mentions, so it may hold anything",
         constant ? *constant : hint_for_unset(name, uses.given)});
  }
}

void warn_of_unshared_primes(const ast::Specification& specification, std::vector<Diagnostic>& warnings) {
  if (!specification.postcondition) return;
  Names before;
  Names after;
  before.add_all(specification.precondition, NodeKind::existential);
  after.add_all(*specification.postcondition, NodeKind::existential);
  for (const auto& [name, span] : after.in_order()) {
    if (!before.contains(name) || warnings.size() == kMostWarnings) continue;
    const Span first = std::ranges::find(before.in_order(), name, &ast::Name::text)->span;
    warnings.push_back({span,
                        std::string(name) + " in the postcondition is not the " + std::string(name) +
                            " of the precondition, and may be any value",
                        "for one value in both, use an unprimed name that the program never assigns",
                        {{first, "a primed variable is local to its formula"}}});
  }
}

}  // namespace

std::vector<Diagnostic> warnings_about(const ast::File& file) {
  std::vector<Diagnostic> warnings;
  for (const ast::Specification& specification : file.specifications)
    warn_of_unshared_primes(specification, warnings);
  warn_of_unset_variables(file, warnings);
  if (warnings.size() == kMostWarnings) {
    warnings.back().notes.push_back({warnings.back().span, "no further warnings are shown"});
  }
  return warnings;
}

}  // namespace wp::syntax
