#include "syntax/inference.hpp"

#include <algorithm>
#include <unordered_set>

#include "syntax/records.hpp"
#include "syntax/sorts.hpp"
#include "syntax/wording.hpp"

namespace wp::syntax {
namespace {

class SortInference {
 public:
  explicit SortInference(Checked& file)
      : file_(&file), scope_(&file.scope.value()), classes_(*file.sources) {}

  void run(std::uint64_t integers) {
    declare_fields();
    for (const ast::Name& global : file_->tree.globals) globals_.push_back(declared(global));
    for (const ast::Procedure& each : file_->tree.procedures) procedure(each);
    for (const ast::Lemma& each : file_->tree.lemmas) lemma(each);
    begin_routine(nullptr);
    for (const ast::Specification& each : file_->tree.specifications) specification(each);
    block(file_->tree.body);
    link_calls();
    settle_booleans();
    refuse_stored_sequences();
    if (!file_->tree.holes.empty()) decide_sorts(integers);
    record_sorts();
  }

 private:
  using Kind = ast::Expression::Kind;
  using Member = SortClasses::Member;
  enum class Place : std::uint8_t { command, assertion, precondition, formula, rule };
  struct Name {
    Member member = 0;
    Span span;  // Its first use.
    bool in_commands = false;
  };
  using Names = std::unordered_map<std::string_view, Name>;
  struct Signature {
    std::vector<Member> parameters, results;
  };
  struct Call {
    const ast::Expression* node;
    Signature given;
    std::vector<Span> result_spans;
  };

  // Declarations.

  void declare_fields() {
    for (std::size_t at = 0; at < file_->fields.size(); ++at)
      fields_.push_back(at < file_->tree.fields.size() ? slot(at) : classes_.add());
    for (const ast::Field& field : file_->tree.fields) {
      if (field.is_integer) declare_sort(field);
    }
    for (const ast::Record* record : scope_->records()) {
      for (const ast::Field& field : record->fields) declare_sort(field);
    }
  }

  void declare_sort(const ast::Field& field) {
    classes_.require(fields_[file_->slots.at(field.text)], field.span,
                     {field.is_integer ? Sort::integer : Sort::pointer, field.span},
                     "fields of one name have one sort");
  }

  Member declared(const ast::Name& name) {
    assigned_.insert(name.text);
    return stored_.emplace_back(name.span, classes_.add()).second;
  }

  void begin_routine(const ast::Procedure* procedure) {
    procedure_ = procedure;
    formals_ = {};
    variables_ = {};
  }

  Member formal(const ast::Name& name) {
    assigned_.insert(name.text);
    return stored_.emplace_back(name.span, named(formals_, name).member).second;
  }

  // A contract's logical variable is its own, except that the body's hints and assertions may name it.
  void procedure(const ast::Procedure& procedure) {
    begin_routine(&procedure);
    Signature& signature = signatures_.emplace_back();
    for (const ast::Name& name : procedure.parameters) signature.parameters.push_back(formal(name));
    for (const ast::Name& name : procedure.results) signature.results.push_back(formal(name));
    std::vector<std::pair<std::string_view, Name>> logical;
    for (const ast::Specification& contract : procedure.contracts) {
      specification(contract);
      logical.insert(logical.end(), variables_.begin(), variables_.end());
      variables_ = {};
    }
    block(procedure.body);
    for (const ast::Measure& each : procedure.measures) {
      require_known_at_call(each, procedure, logical);
      measure(each);
    }
    std::ranges::sort(logical, {}, [](const auto& entry) { return entry.second.span.begin; });
    for (const auto& [text, name] : logical) {
      const auto found = variables_.find(text);
      if (found != variables_.end() && !found->second.in_commands)
        classes_.unite(found->second.member, found->second.span, name.member);
    }
  }

  void specification(const ast::Specification& written) {
    formula(written.precondition, Place::precondition);
    scope_->refuse_derived(written.precondition);
    if (!written.postcondition) return;
    formula(*written.postcondition);
    scope_->refuse_derived(*written.postcondition);
  }

  // Guidance.

  // Its variables are its own, as a procedure's parameters are.
  void lemma(const ast::Lemma& lemma) {
    begin_routine(nullptr);
    for (const ast::Formula* side : {&lemma.premise(), &lemma.conclusion()}) {
      ast::for_each_variable(*side, [&](const ast::Expression& name, bool) { named(formals_, name.name()); });
      hint(*side, Place::precondition);
    }
  }

  void hint(const ast::Formula& written, Place place = Place::formula) {
    for (const ast::Heap& disjunct : written.disjuncts) scope_->derive_for(disjunct);
    formula(written, place);
  }

  void measure(const ast::Measure& written) {
    ast::for_each_node({written.value}, [&](const ast::Expression& part) {
      if (part.kind != Kind::existential && part.kind != Kind::wildcard) return;
      file_->fail(
          {part.span, "a measure cannot use " + in_quotes(file_->sources->text(part.span)),
           "it belongs to one formula; count a predicate's cells with cells(x), or keep the value in a "
           "variable"});
    });
    place_ = Place::formula;
    extrema_ = 0;
    require(written.value, written.counts_cells ? Sort::pointer : Sort::integer, written.span);
    place_ = Place::command;
  }

  void require_known_at_call(const ast::Measure& written, const ast::Procedure& procedure,
                             const std::vector<std::pair<std::string_view, Name>>& logical) const {
    ast::for_each_variable(written.value, [&](const ast::Expression& name, bool) {
      if (std::ranges::count(procedure.parameters, name.text, &ast::Name::text) > 0 ||
          file_->global_numbers.contains(name.text) ||
          std::ranges::any_of(logical, [&](const auto& entry) { return entry.first == name.text; }))
        return;
      file_->fail(
          {name.span, in_quotes(name.text) + " has no value at a call of " + in_quotes(procedure.name.text),
           "a procedure's measure may use its parameters, globals and its contracts' logical variables"});
    });
  }

  // Formulas and definitions.

  // The definitions come first, so that a clash is reported in the text that misuses a predicate.
  void formula(const ast::Formula& formula, Place place = Place::formula) {
    for (const ast::Heap& disjunct : formula.disjuncts) reach(disjunct);
    place_ = Place::rule;
    for (; checked_predicates_ < scope_->reached().size(); ++checked_predicates_) {
      for (const ast::Rule& rule : scope_->reached()[checked_predicates_]->rules) {
        reach(rule.body);
        heap(rule.body, &rule.head);
      }
    }
    place_ = place;
    for (const ast::Heap& disjunct : formula.disjuncts) heap(disjunct, nullptr);
    place_ = Place::command;
  }

  void reach(const ast::Heap& heap) {
    for (const ast::Atom& part : heap.atoms) {
      if (part.kind != ast::Atom::Kind::call || index(scope_->resolve(part)) < parameters_.size()) continue;
      std::ranges::generate(parameters_.emplace_back(part.operands.size()), [&] { return classes_.add(); });
    }
  }

  void heap(const ast::Heap& heap, const ast::Atom* head) {
    locals_ = {};
    extrema_ = 0;
    if (head != nullptr) atom(*head);
    in_rule_body_ = head != nullptr;
    for (const ast::Atom& part : heap.atoms) atom(part);
    in_rule_body_ = false;
  }

  void atom(const ast::Atom& atom) {
    if (atom.kind == ast::Atom::Kind::comparison) return condition(atom.operands.front());
    if (atom.record) return record_cell(atom, *atom.record);
    for (std::size_t at = 0; at < atom.operands.size(); ++at) {
      if (atom.kind == ast::Atom::Kind::call) {
        match(atom.operands[at], parameters_[index(scope_->id_of(atom.predicate.text))][at]);
      } else if (at == 0) {
        require(atom.operands[at], Sort::pointer, atom.span);
      } else {
        match(atom.operands[at], stored_.emplace_back(atom.operands[at].span, slot(at - 1)).second);
      }
    }
  }

  void record_cell(const ast::Atom& cell, const ast::Name& name) {
    require(cell.operands[0], Sort::pointer, cell.span);
    const Record& record = file_->records[index(record_named(*file_, name))];
    const std::vector<const ast::Expression*> values = slot_values(*file_, cell);
    for (std::size_t at = 0; at < values.size(); ++at) {
      if (values[at] != nullptr) match(*values[at], fields_[record.fields[at]]);
    }
  }

  // Commands.

  void block(const ast::Block& statements) {
    for (const ast::Statement& statement : statements) {
      for (const ast::Expression& target : statement.targets()) note_target(target);
      operands(statement);
      if (statement.counts()) counters_.emplace(statement.operands[0].text, statement.operands[0].span);
      for (const ast::Clause& clause : statement.clauses) {
        if (clause.condition) condition(*clause.condition);
        if (clause.invariant) hint(*clause.invariant);
        for (const ast::Measure& each : clause.measures) measure(each);
        block(clause.body);
      }
      if (statement.counts()) counters_.erase(statement.operands[0].text);
    }
  }

  void note_target(const ast::Expression& target) {
    if (target.kind == Kind::choice_hole) {
      for (const ast::Expression& option : target.operands) note_target(option);
    }
    if (target.kind != Kind::variable) return;
    assigned_.insert(target.text);
    if (!counters_.contains(target.text)) return;
    file_->fail({target.span,
                 "the body of a 'for' loop assigns its counter " + in_quotes(target.text),
                 "use another variable, or a 'while' loop",
                 {{counters_.at(target.text), "the counter"}}});
  }

  void operands(const ast::Statement& statement) {
    using enum ast::Statement::Kind;
    const std::vector<ast::Expression>& parts = statement.operands;
    if (statement.kind == assignment) return match(parts[1], value(parts[0]));
    if (statement.kind == free) return require(parts[0], Sort::pointer, statement.span);
    if (statement.kind == finish) return give_back(statement);
    if (statement.kind == call) return call_command(statement);
    if (statement.formula) return hint(*statement.formula);
    place_ = statement.kind == assertion ? Place::assertion : Place::command;
    for (const ast::Expression& part : parts) {
      statement.counts() ? require(part, Sort::integer, statement.clauses.front().span) : condition(part);
    }
    place_ = Place::command;
  }

  void give_back(const ast::Statement& statement) {
    const std::vector<ast::Expression>& values = statement.operands;
    if (values.empty()) return;
    if (procedure_ == nullptr) {
      file_->fail({values.front().span, "the main program has no results",
                   "here 'return' takes no value; leave the result in a variable"});
    }
    if (values.size() == 1 && values[0].kind == Kind::call && callee_of(values[0]).results.size() > 1) {
      file_->fail({values[0].span, "a call with several results is no value",
                   "assign them first, as in 'a, b := f(x); return a, b'"});
    }
    require_results(*procedure_, values.size(), statement.span, "this 'return' gives");
    for (std::size_t at = 0; at < values.size(); ++at) match(values[at], signatures_.back().results[at]);
  }

  // Calls.

  void require_results(const ast::Procedure& procedure, std::size_t count, Span span, const char* use) const {
    if (count == procedure.results.size()) return;
    file_->fail({span,
                 in_quotes(procedure.name.text) + " has " + counted(procedure.results.size(), "result") +
                     ", but " + use + " " + std::to_string(count),
                 procedure.results.empty() ? "name its results in its header, as in 'returns (r)'"
                                           : "there must be one for each result",
                 {{procedure.header, "declared here"}}});
  }

  const ast::Procedure& callee_of(const ast::Expression& call) const {
    const auto found = file_->procedure_numbers.find(call.text);
    if (found == file_->procedure_numbers.end())
      file_->fail(
          {call.span, "unknown procedure " + in_quotes(call.text), "declare it before the main program"});
    return file_->tree.procedures[found->second];
  }

  void add_call(const ast::Expression& node, std::vector<Member> results, std::vector<Span> result_spans) {
    const ast::Procedure& callee = callee_of(node);
    if (node.operands.size() != callee.parameters.size()) {
      file_->fail({node.span,
                   in_quotes(node.text) + " takes " + counted(callee.parameters.size(), "argument") +
                       ", but is given " + std::to_string(node.operands.size()),
                   "there must be one for each parameter",
                   {{callee.header, "declared here"}}});
    }
    Call call{&node, {{}, std::move(results)}, std::move(result_spans)};
    for (const ast::Expression& argument : node.operands) call.given.parameters.push_back(value(argument));
    calls_.push_back(std::move(call));
  }

  void call_command(const ast::Statement& statement) {
    const ast::Expression& call = statement.operands.back();
    std::vector<Member> results;
    std::vector<Span> spans;
    for (const ast::Expression& target : statement.targets()) {
      results.push_back(value(target));
      spans.push_back(target.span);
    }
    if (!results.empty())
      require_results(callee_of(call), results.size(), statement.span, "this command takes");
    add_call(call, std::move(results), std::move(spans));
  }

  Member call_value(const ast::Expression& call) {
    require_results(callee_of(call), 1, call.span, "a value needs");
    const Member result = classes_.add();
    add_call(call, {result}, {call.span});
    return result;
  }

  // Last, so that a clash between a caller and a callee is reported at the call.
  void link_calls() {
    constexpr const char* kHint = "a procedure's parameter or result has one sort in all its calls";
    for (const auto& [node, given, result_spans] : calls_) {
      const Signature& wanted = signatures_[file_->procedure_numbers.at(node->text)];
      for (std::size_t at = 0; at < given.parameters.size(); ++at)
        classes_.unite(given.parameters[at], node->operands[at].span, wanted.parameters[at], kHint);
      for (std::size_t at = 0; at < given.results.size(); ++at) {
        const bool is_value = result_spans[at] == node->span;
        classes_.unite(is_value ? wanted.results[at] : given.results[at], result_spans[at],
                       is_value ? given.results[at] : wanted.results[at], kHint);
      }
    }
  }

  // Expressions.

  void condition(const ast::Expression& test) {
    if (test.kind == Kind::equal || test.kind == Kind::unequal) {
      match(test.operands[1], value(test.operands[0]));
    } else if (test.is_sequence_fact()) {
      require(test.operands[0], test.kind == Kind::permutation ? Sort::sequence : Sort::integer, test.span);
      require(test.operands[1], Sort::sequence, test.span);
    } else if (test.compares()) {
      for (const ast::Expression& side : test.operands) require(side, Sort::integer, test.span);
    } else if (test.is_connective() || test.kind == Kind::choice_hole) {
      for (const ast::Expression& operand : test.operands) condition(operand);
    } else if (!test.is_boolean() && test.kind != Kind::any && test.kind != Kind::condition_hole) {
      classes_.require(value(test), test.span, {Sort::integer, test.span},
                       "a pointer is no condition: compare it, as in x != nil; '!' binds tightly, so write "
                       "!(x = y)");
    }
  }

  void match(const ast::Expression& term, Member expected) {
    classes_.unite(value(term), term.span, expected);
  }

  void require(const ast::Expression& term, Sort sort, Span use) {
    classes_.require(value(term), term.span, {sort, use});
  }

  Member value(const ast::Expression& term) {
    const Member member = class_of(term);
    values_.emplace_back(&term, member);
    return member;
  }

  Member class_of(const ast::Expression& term) {
    if (term.compares() || term.is_connective()) {
      condition(term);
      return constant(Sort::integer, term.span);
    }
    if (term.takes_or_makes_sequence()) return sequence_term(term);
    switch (term.kind) {
      case Kind::variable:
        return variable(term);
      case Kind::existential:
        return named(locals_, term.name()).member;
      case Kind::any:
        return classes_.add();
      case Kind::allocation:
        record_allocated(*file_, term);
        return constant(Sort::pointer, term.span);
      case Kind::nil:
        return constant(Sort::pointer, term.span);
      case Kind::field:
        require(term.operands[0], Sort::pointer, term.span);
        return fields_[field_number(*file_, term.selector())];
      case Kind::field_hole:
        if (file_->fields.empty())
          file_->fail({term.selector().span, "there is no field for this hole to stand for", kDeclareFields});
        require(term.operands[0], Sort::pointer, term.span);
        return holes_.emplace_back(classes_.add());
      case Kind::wildcard:
        return classes_.add();
      case Kind::value_hole:
      case Kind::choice_hole: {
        const Member member = holes_.emplace_back(classes_.add());
        for (const ast::Expression& option : term.operands) match(option, member);
        return member;
      }
      case Kind::call:
        return call_value(term);
      case Kind::old:
        return old(term);
      default:
        return arithmetic(term);
    }
  }

  Member sequence_term(const ast::Expression& term) {
    for (const ast::Expression& operand : term.operands)
      require(operand, term.kind == Kind::list ? Sort::integer : Sort::sequence, term.span);
    return constant(term.kind == Kind::size || term.kind == Kind::sum ? Sort::integer : Sort::sequence,
                    term.span);
  }

  bool in_formula() const { return place_ != Place::command && place_ != Place::assertion; }

  Member old(const ast::Expression& term) {
    if (place_ != Place::formula && place_ != Place::assertion) {
      file_->fail({term.span, "'old' stands only in a postcondition, a hint or an assertion",
                   place_ == Place::command ? "keep the value in a variable" : "leave it out"});
    }
    ast::for_each_node(term.operands, [&](const ast::Expression& part) {
      if (part.kind != Kind::field && part.kind != Kind::call && !part.is_hole()) return;
      file_->fail({part.span, "'old' takes only variables and arithmetic",
                   "name the value in the precondition, as in x->v"});
    });
    return value(term.operands[0]);
  }

  Member arithmetic(const ast::Expression& term) {
    const auto is_emp = [](const ast::Expression& factor) { return factor.text == "emp"; };
    if (term.kind == Kind::multiply && in_formula() && std::ranges::any_of(term.operands, is_emp))
      file_->fail({term.span, "inside parentheses, '*' multiplies", "a heap takes no parentheses"});
    if (term.is_extremum() && in_formula() && ++extrema_ > kMostExtrema) {
      file_->fail({term.span,
                   "a heap may use 'min', 'max' and 'abs' at most " + std::to_string(kMostExtrema) + " times",
                   "each use doubles its cases; move some into a predicate"});
    }
    for (const ast::Expression& operand : term.operands) require(operand, Sort::integer, term.span);
    const bool divides = term.kind == Kind::divide || term.kind == Kind::modulo;
    if (divides && in_formula() && literal_value(term.operands[1]).value_or("0") == "0") {
      file_->fail({term.operands[1].span, "in a formula, a divisor must be a non-zero literal",
                   "state it with a product instead, as in n = (q' * d) + r'"});
    }
    return constant(Sort::integer, term.span);
  }

  Member constant(Sort sort, Span span) {
    const Member member = classes_.add();
    classes_.require(member, span, {sort, span});
    return member;
  }

  Name& named(Names& names, const ast::Name& name) {
    const auto [entry, is_new] = names.try_emplace(name.text);
    if (is_new) entry->second = {classes_.add(), name.span};
    return entry->second;
  }

  Member variable(const ast::Expression& term) {
    const bool may_be_constant = term.text == "true" || term.text == "false";
    if (may_be_constant && in_rule_body_ && !locals_.contains(term.text)) {
      make_constant(term);
      return constant(Sort::integer, term.span);
    }
    const Member member = place_ == Place::rule ? named(locals_, term.name()).member : program_variable(term);
    if (may_be_constant) booleans_.emplace_back(&term, member);
    if (!in_formula()) in_commands_.push_back(stored_.emplace_back(term.span, member).second);
    return member;
  }

  // A parameter or a result hides a global.
  Member program_variable(const ast::Expression& term) {
    if (const auto found = formals_.find(term.text); found != formals_.end()) return found->second.member;
    if (const auto found = file_->global_numbers.find(term.text); found != file_->global_numbers.end())
      return globals_[found->second];
    Name& name = named(variables_, term.name());
    name.in_commands = name.in_commands || !in_formula();
    return name.member;
  }

  Member slot(std::size_t number) {
    while (slots_.size() <= number) slots_.push_back(classes_.add());
    return slots_[number];
  }

  // The outcome.

  static void make_constant(const ast::Expression& word) {
    word.kind = word.text == "true" ? Kind::truth : Kind::falsity;
  }

  // Each of the two words stays a variable in a file that assigns it, or uses it as a pointer.
  void settle_booleans() {
    for (const auto& [term, member] : booleans_) {
      if (classes_.is_decided(member) && classes_.sort_of(member) == Sort::pointer)
        assigned_.insert(term->text);
    }
    for (const auto& [term, member] : booleans_) {
      if (assigned_.contains(term->text)) continue;
      make_constant(*term);
      classes_.require(member, term->span, {Sort::integer, term->span});
    }
  }

  void refuse_stored_sequences() {
    for (const auto& [span, member] : stored_) {
      if (classes_.sort_of(member) != Sort::sequence) continue;
      file_->fail(
          {span, in_quotes(file_->sources->text(span)) + " is a sequence, which no command or cell can hold",
           "sequences stand only in formulas; to assert that two are equal, write assert(emp * s = t)"});
    }
  }

  void decide_sorts(std::uint64_t integers) {
    const auto decide = [&](Member member) {
      if (classes_.is_decided(member)) return;
      constexpr std::size_t kLastBit = 63;
      const bool is_integer = (integers >> std::min(file_->undecided_sorts++, kLastBit) & 1U) != 0;
      classes_.require(member, {}, {is_integer ? Sort::integer : Sort::pointer, {}});
    };
    std::ranges::sort(in_commands_);  // By first appearance.
    std::ranges::for_each(in_commands_, decide);
    std::ranges::for_each(fields_, decide);
    std::ranges::for_each(holes_, decide);
  }

  std::vector<Sort> sorts_of(std::span<const Member> members) {
    std::vector<Sort> sorts(members.size());
    std::ranges::transform(members, sorts.begin(), [&](Member member) { return classes_.sort_of(member); });
    return sorts;
  }

  void record_sorts() {
    for (const auto& [term, member] : values_) term->sort = classes_.sort_of(member);
    for (std::size_t at = 0; at < fields_.size(); ++at)
      file_->fields[at].sort = classes_.sort_of(fields_[at]);
    for (std::size_t at = 0; at < globals_.size(); ++at)
      file_->globals[at].sort = classes_.sort_of(globals_[at]);
    file_->slot_sorts = sorts_of(slots_);
    file_->records.front().sorts = sorts_of(std::span(slots_).first(file_->tree.fields.size()));
    for (const std::vector<Member>& members : parameters_)
      file_->parameter_sorts.push_back(sorts_of(members));
    for (const Signature& signature : signatures_) {
      file_->routines.push_back(
          {.parameter_sorts = sorts_of(signature.parameters), .result_sorts = sorts_of(signature.results)});
    }
    file_->routines.resize(signatures_.size() + file_->tree.lemmas.size() + 1);
  }

  Checked* file_;
  Scope* scope_;
  SortClasses classes_;
  std::vector<Member> slots_;                    // Of unnamed cells.
  std::vector<Member> fields_, globals_;         // As in the file.
  std::vector<std::vector<Member>> parameters_;  // Indexed by PredId.
  std::vector<Signature> signatures_;            // Of each procedure so far.
  std::size_t checked_predicates_ = 0;

  const ast::Procedure* procedure_ = nullptr;
  Names formals_, variables_;  // Of the current routine.
  std::unordered_map<std::string_view, Span> counters_;
  Place place_ = Place::command;
  Names locals_;  // Of the current disjunct or rule.
  std::size_t extrema_ = 0;
  bool in_rule_body_ = false;

  std::vector<Call> calls_;
  std::vector<std::pair<const ast::Expression*, Member>> values_, booleans_;
  std::unordered_set<std::string_view> assigned_;  // Or declared, anywhere in the file.
  std::vector<Member> in_commands_, holes_;
  std::vector<std::pair<Span, Member>> stored_;  // What a run holds in a variable or a cell.
};

}  // namespace

void infer_sorts(Checked& file, std::uint64_t integers) { SortInference(file).run(integers); }

}  // namespace wp::syntax
