#include "syntax/checked.hpp"

#include <algorithm>
#include <unordered_set>

#include "syntax/sorts.hpp"
#include "syntax/wording.hpp"

namespace wp::syntax {
namespace {

class Checker {
 public:
  Checker(Checked& file, Scope& scope) : file_(&file), scope_(&scope), classes_(*file.sources) {}

  void run(std::uint64_t integers) {
    declare_fields();
    check_specifications();
    block(file_->tree.body);
    if (!file_->tree.holes.empty()) decide_sorts(integers);
    record_sorts();
  }

 private:
  using Kind = ast::Expression::Kind;
  using Member = SortClasses::Member;
  using Members = std::unordered_map<std::string_view, Member>;
  enum class Place : std::uint8_t { command, formula, rule };

  [[noreturn]] void fail(const Diagnostic& diagnostic) const {
    throw InputError(diagnostic, *file_->sources);
  }

  void declare_fields() {
    const std::vector<ast::Name>& fields = file_->tree.fields;
    for (const ast::Name& field : fields) {
      const auto [entry, is_new] = file_->slots.try_emplace(field.text, file_->slots.size());
      if (!is_new) {
        fail({field.span,
              "the field " + in_quotes(field.text) + " is declared twice",
              "each slot needs a name of its own",
              {{fields[entry->second].span, "first declared here"}}});
      }
      slot(entry->second);
    }
  }

  void check_specifications() {
    std::unordered_map<std::string_view, Span> names;
    for (const ast::Specification& specification : file_->tree.specifications) {
      if (specification.name && !names.try_emplace(*specification.name, specification.span).second) {
        fail({specification.span,
              "two specifications are called " + in_quotes(*specification.name),
              "rename one",
              {{names.at(*specification.name), "the first one"}}});
      }
      formula(specification.precondition);
      if (specification.postcondition) formula(*specification.postcondition);
    }
  }

  // Formulas and definitions.

  // The definitions come first, so that a clash is reported in the text that misuses a predicate.
  void formula(const ast::Formula& formula) {
    for (const ast::Heap& disjunct : formula.disjuncts) reach(disjunct);
    place_ = Place::rule;
    for (; checked_predicates_ < scope_->reached().size(); ++checked_predicates_) {
      for (const ast::Rule& rule : scope_->reached()[checked_predicates_]->rules) {
        reach(rule.body);
        locals_ = {};
        atom(rule.head);
        for (const ast::Atom& part : rule.body.atoms) atom(part);
      }
    }
    place_ = Place::formula;
    for (const ast::Heap& disjunct : formula.disjuncts) {
      locals_ = {};
      for (const ast::Atom& part : disjunct.atoms) atom(part);
    }
    place_ = Place::command;
  }

  void reach(const ast::Heap& heap) {
    for (const ast::Atom& part : heap.atoms) {
      if (part.kind != ast::Atom::Kind::call || index(scope_->resolve(part)) < parameters_.size()) continue;
      std::ranges::generate(parameters_.emplace_back(part.operands.size()), [&] { return classes_.add(); });
    }
  }

  void atom(const ast::Atom& atom) {
    if (atom.kind == ast::Atom::Kind::comparison) return condition(atom.operands.front());
    for (std::size_t at = 0; at < atom.operands.size(); ++at) {
      if (atom.kind == ast::Atom::Kind::call) {
        match(atom.operands[at], parameters_[index(scope_->id_of(atom.predicate.text))][at]);
      } else if (at == 0) {
        require(atom.operands[at], Sort::pointer, atom.span);
      } else {
        match(atom.operands[at], slot(at - 1));
      }
    }
  }

  // Commands.

  void block(const ast::Block& statements) {
    for (const ast::Statement& statement : statements) {
      if (statement.kind == ast::Statement::Kind::assignment) {
        match(statement.operands[1], value(statement.operands[0]));
      } else if (statement.kind == ast::Statement::Kind::free) {
        require(statement.operands[0], Sort::pointer, statement.span);
      } else if (!statement.operands.empty()) {
        condition(statement.operands[0]);
      }
      for (const ast::Clause& clause : statement.clauses) {
        if (clause.condition) condition(*clause.condition);
        if (clause.invariant) formula(*clause.invariant);
        block(clause.body);
      }
    }
  }

  // Expressions.

  void condition(const ast::Expression& test) {
    if (test.kind == Kind::equal || test.kind == Kind::unequal) {
      match(test.operands[1], value(test.operands[0]));
    } else if (test.is_comparison()) {
      for (const ast::Expression& side : test.operands) require(side, Sort::integer, test.span);
    } else {
      for (const ast::Expression& operand : test.operands) condition(operand);
    }
  }

  void match(const ast::Expression& term, Member expected) {
    classes_.unite(value(term), term.span, expected);
  }

  void require(const ast::Expression& term, Sort sort, Span use) {
    classes_.require(value(term), term.span, {sort, use});
  }

  Member value(const ast::Expression& term) {
    switch (term.kind) {
      case Kind::variable:
        return place_ == Place::rule ? local(term, named(locals_, term.text)) : program_variable(term.text);
      case Kind::existential:
        return local(term, named(locals_, term.text));
      case Kind::any:
        return classes_.add();
      case Kind::allocation:
        require_fields(term.span, "'new()' needs to know the fields of a cell");
        return constant(Sort::pointer, term.span);
      case Kind::nil:
        return constant(Sort::pointer, term.span);
      case Kind::field:
        require(term.operands[0], Sort::pointer, term.span);
        return slot(slot_number(term.selector()));
      case Kind::field_hole:
        require_fields(term.selector().span, "there is no field for this hole to stand for");
        require(term.operands[0], Sort::pointer, term.span);
        return local(term, classes_.add());
      case Kind::wildcard:
      case Kind::value_hole:
      case Kind::choice_hole: {
        const Member member = local(term, classes_.add());
        for (const ast::Expression& option : term.operands) match(option, member);
        return member;
      }
      default:
        return arithmetic(term);
    }
  }

  Member arithmetic(const ast::Expression& term) {
    const auto is_emp = [](const ast::Expression& factor) { return factor.text == "emp"; };
    if (term.kind == Kind::multiply && place_ != Place::command &&
        std::ranges::any_of(term.operands, is_emp)) {
      fail({term.span, "inside parentheses, '*' multiplies", "a heap takes no parentheses"});
    }
    for (const ast::Expression& operand : term.operands) require(operand, Sort::integer, term.span);
    const bool divides = term.kind == Kind::divide || term.kind == Kind::modulo;
    if (divides && place_ != Place::command && literal_value(term.operands[1]).value_or("0") == "0") {
      fail({term.operands[1].span, "in a formula, a divisor must be a non-zero literal",
            "state it with a product instead, as in n = (q' * d) + r'"});
    }
    return constant(Sort::integer, term.span);
  }

  Member constant(Sort sort, Span span) {
    const Member member = classes_.add();
    classes_.require(member, span, {sort, span});
    return member;
  }

  Member named(Members& members, std::string_view name) {
    const auto [entry, is_new] = members.try_emplace(name);
    if (is_new) entry->second = classes_.add();
    return entry->second;
  }

  Member program_variable(std::string_view name) {
    const Member member = named(variables_, name);
    if (variables_.size() > file_->variable_names.size()) file_->variable_names.push_back(name);
    if (place_ == Place::command) in_commands_.insert(name);
    return member;
  }

  Member local(const ast::Expression& term, Member member) {
    local_uses_.emplace_back(&term, member);
    return member;
  }

  Member slot(std::size_t number) {
    while (slots_.size() <= number) slots_.push_back(classes_.add());
    return slots_[number];
  }

  void require_fields(Span span, const std::string& message) const {
    if (file_->tree.fields.empty()) fail({span, message, "declare the fields first, as in 'fields: next;'"});
  }

  std::uint32_t slot_number(const ast::Name& field) const {
    if (const auto found = file_->slots.find(field.text); found != file_->slots.end()) return found->second;
    const std::string message = "unknown field " + in_quotes(field.text);
    require_fields(field.span, message);
    std::vector<std::string_view> declared;
    for (const ast::Name& name : file_->tree.fields) declared.push_back(name.text);
    fail({field.span, message, "declared fields: " + listed(declared)});
  }

  std::vector<Sort> sorts_of(const std::vector<Member>& members) {
    std::vector<Sort> sorts(members.size());
    std::ranges::transform(members, sorts.begin(), [&](Member member) { return classes_.sort_of(member); });
    return sorts;
  }

  void decide_sorts(std::uint64_t integers) {
    const auto decide = [&](Member member) {
      if (classes_.is_decided(member)) return;
      constexpr std::size_t kLastBit = 63;
      const bool is_integer = (integers >> std::min(file_->undecided_sorts++, kLastBit) & 1U) != 0;
      classes_.require(member, {}, {is_integer ? Sort::integer : Sort::pointer, {}});
    };
    for (const std::string_view name : file_->variable_names) {
      if (in_commands_.contains(name)) decide(variables_.at(name));
    }
    std::ranges::for_each(std::span(slots_).first(file_->tree.fields.size()), decide);
    for (const auto& [term, member] : local_uses_) {
      if (term->is_hole()) decide(member);
    }
  }

  void record_sorts() {
    for (const std::string_view name : file_->variable_names) {
      const auto position = static_cast<std::uint32_t>(file_->variables.size());
      const Var var(VarKind::program, position, classes_.sort_of(variables_.at(name)));
      file_->variables.emplace(name, var);
      if (in_commands_.contains(name)) file_->in_commands.push_back(var);
    }
    file_->slot_sorts = sorts_of(slots_);
    for (const std::vector<Member>& members : parameters_)
      file_->parameter_sorts.push_back(sorts_of(members));
    for (const auto& [term, member] : local_uses_) file_->local_sorts.emplace(term, classes_.sort_of(member));
  }

  Checked* file_;
  Scope* scope_;
  SortClasses classes_;
  Place place_ = Place::command;
  Members variables_;
  std::unordered_set<std::string_view> in_commands_;
  Members locals_;  // Of the current disjunct or rule.
  std::vector<Member> slots_;
  std::vector<std::vector<Member>> parameters_;  // Indexed by PredId.
  std::vector<std::pair<const ast::Expression*, Member>> local_uses_;
  std::size_t checked_predicates_ = 0;
};

}  // namespace

Sort Checked::sort_of(const ast::Expression& value) const {
  using Kind = ast::Expression::Kind;
  if (const auto found = local_sorts.find(&value); found != local_sorts.end()) return found->second;
  if (value.kind == Kind::variable) return variables.at(value.text).sort();
  if (value.kind == Kind::field) return slot_sorts[slots.at(value.text)];
  return value.kind == Kind::integer || value.is_arithmetic() ? Sort::integer : Sort::pointer;
}

void check(Checked& file, std::uint64_t integers) { Checker(file, file.scope.value()).run(integers); }

std::optional<std::string> literal_value(const ast::Expression& value) {
  const bool negative = value.kind == ast::Expression::Kind::negate;
  const ast::Expression& number = negative ? value.operands[0] : value;
  if (number.kind != ast::Expression::Kind::integer) return std::nullopt;
  const std::size_t first = number.text.find_first_not_of('0');
  if (first == std::string_view::npos) return "0";
  return (negative ? "-" : "") + std::string(number.text.substr(first));
}

}  // namespace wp::syntax
