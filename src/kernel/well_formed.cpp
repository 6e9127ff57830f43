#include "kernel/well_formed.hpp"

#include <algorithm>

#include "kernel/rules.hpp"

namespace wp::kernel {
namespace {

// Low enough that fresh variables above them still fit in a Var.
constexpr std::uint32_t kHighestIndex = Var::kIndexLimit / 4;

enum class Place : std::uint8_t { rule_body, conclusion, sequent };

void expect(bool condition, const char* detail) { require(condition, Reason::malformed, detail); }

struct Scope {
  const Program& program;
  const Proof& proof;
  Place place = Place::sequent;
  const Predicate* owner = nullptr;  // Of a rule body.

  bool admits(Var var) const {
    switch (var.kind()) {
      case VarKind::nil:
        return var.is_nil();
      case VarKind::program:
        return place != Place::rule_body && var.index() < program.variables.size() &&
               var == program.variable(var.index());
      case VarKind::parameter:
        return owner == nullptr ||
               (var.index() < owner->parameters.size() && var == owner->parameter(var.index()));
      case VarKind::logical:
        return place == Place::sequent;
      case VarKind::bound:
        return place != Place::sequent;
    }
    return false;
  }

  void check(Var var, Sort sort) const {
    expect(admits(var) && var.index() < kHighestIndex, "a variable is out of scope");
    expect(var.sort() == sort, "a pointer meets an integer");
  }

  template <typename Term>
  void check_term(const Term& term) const {
    std::vector<Var> vars;
    term.collect_variables(vars);
    for (const Var var : vars) check(var, var.is_sequence() ? Sort::sequence : Sort::integer);
    expect(term.is_well_sorted(), "a sequence meets an integer");
  }

  void check_integers(const Fact& fact) const { check_term(fact); }
  void check_integers(const Expr& number) const {
    check_term(number);
    expect(!number.is_sequence(), "a sequence meets an integer");
  }

  void check(const Atom& atom) const {
    if (atom.is_cell()) {
      expect(index(atom.record()) < program.records.size(), "no such record");
      expect(!atom.args.empty(), "a cell has no address");
      expect(atom.record() == kUnnamedRecord ||
                 std::ranges::equal(std::span(atom.args.data(), atom.args.size()).subspan(1),
                                    program.at(atom.record()).sorts, {}, &Var::sort),
             "a cell does not fit its record");
      check(atom.address(), Sort::pointer);
      for (const Var arg : atom.args) check(arg, arg.is_integer() ? Sort::integer : Sort::pointer);
      return;
    }
    expect(index(atom.predicate()) < proof.definitions.size(), "no such predicate");
    const std::vector<Parameter>& parameters = proof.definitions[index(atom.predicate())].parameters;
    expect(atom.args.size() == parameters.size(), "a wrong number of arguments");
    for (std::size_t i = 0; i < parameters.size(); ++i) check(atom.args[i], parameters[i].sort);
  }

  void check(const Heap& heap, bool may_assume_outside = false) const {
    for (const auto* pairs : {&heap.equalities, &heap.disequalities}) {
      for (const auto& [left, right] : *pairs) {
        check(left, Sort::pointer);
        check(right, Sort::pointer);
      }
    }
    for (const Fact& fact : heap.facts) check_integers(fact);
    for (const Atom& atom : heap.atoms) check(atom);
    expect(may_assume_outside || heap.outside.empty(), "only an entailment may assume a pointer outside");
    for (const Var var : heap.outside) check(var, Sort::pointer);
  }

  void check(const Substitution& substitution) const {
    for (const auto& [from, to] : substitution.entries()) {
      expect(from.kind() != VarKind::nil, "nil is substituted");
      check(to, from.sort());
    }
  }

  void check(const std::vector<Naming>& namings) const {
    for (const auto& [name, value] : namings) {
      check(name, value.is_sequence() ? Sort::sequence : Sort::integer);
      check_term(value);
    }
  }

  // The heap of a LeftOr node is unused, so nothing may rest on it.
  void check(NodeId id) const {
    expect(index(id) < proof.nodes.size() && !std::holds_alternative<rule::LeftOr>(proof.at(id).rule),
           "no such node");
  }

  void check(const FoldStep& step) const {
    check(step.substitution);
    if (const auto* by = std::get_if<FoldStep::ByRule>(&step.by)) {
      expect(index(by->predicate) < proof.definitions.size() &&
                 by->rule < proof.definitions[index(by->predicate)].rules.size(),
             "no such rule");
    } else {
      check(std::get<NodeId>(step.by));
    }
  }

  void check_rule(const Rule& rule) const {
    std::visit(Overloaded{
                   [](const rule::Open&) {},
                   [](const rule::LeftOr&) {},
                   [](const rule::ExFalso&) {},
                   [](const rule::Unfold&) {},  // The rule itself checks the position.
                   [](const rule::Execute&) {},
                   [](const rule::Simplify&) {},
                   [](const rule::Frame&) {},
                   [&](const rule::SplitPointers& split) {
                     check(split.left, Sort::pointer);
                     check(split.right, Sort::pointer);
                   },
                   [&](const rule::SplitIntegers& split) { check_integers(split.fact); },
                   [&](const rule::Subst& subst) { check(subst.substitution); },
                   [&](const rule::Backlink& link) { check(link.substitution); },
                   [&](const rule::Fold& fold) {
                     check(fold.namings);
                     for (const FoldStep& step : fold.steps) check(step);
                   },
                   [&](const rule::Cut& cut) {
                     check(cut.lemma);
                     check(cut.substitution);
                     check(cut.namings);
                   },
                   [&](const rule::Identity& identity) {
                     check(identity.witnesses);
                     check(identity.namings);
                   },
                   [&](const rule::Local& local) {
                     expect(local.postcondition != kOwnPostcondition &&
                                index(local.postcondition) < proof.postconditions.size(),
                            "no such postcondition");
                     expect(std::ranges::adjacent_find(local.footprint, std::greater_equal<>()) ==
                                local.footprint.end(),
                            "the footprint is not ascending");
                     check(local.substitution);
                   },
               },
               rule);
  }

  void check_measure(const Measure& measure, const Heap& heap) const {
    const auto check_atom = [&](AtomIndex i) {
      expect(i < heap.atoms.size() && !heap.atoms[i].is_cell(), "a measure names no predicate atom");
    };
    std::visit(Overloaded{
                   [&](const measure::Height& height) { check_atom(height.atom); },
                   [&](const measure::Cells& cells) { std::ranges::for_each(cells.atoms, check_atom); },
                   [&](const measure::Value& value) {
                     for (const Expr& term : value.terms()) check_integers(term);
                   },
               },
               measure);
  }
};

}  // namespace

void check_tables(const Task& task, const Proof& proof) {
  require(task.definitions.size() <= proof.definitions.size(), Reason::changed_definitions);
  for (std::size_t i = 0; i < task.definitions.size(); ++i) {
    const Predicate& own = task.definitions[i];
    const Predicate& copy = proof.definitions[i];
    require(own.name == copy.name && own.parameters == copy.parameters && own.rules == copy.rules,
            Reason::changed_definitions);
  }
  for (const Predicate& predicate : proof.definitions) {
    for (const Heap& body : predicate.rules)
      Scope{task.program, proof, Place::rule_body, &predicate}.check(body);
  }
  for (const Formula& conclusion : proof.conclusions) {
    for (const Heap& disjunct : conclusion) Scope{task.program, proof, Place::conclusion}.check(disjunct);
  }
  require(!proof.postconditions.empty() && proof.postconditions.front() == own_postcondition(task),
          Reason::wrong_claim);
  for (const Postcondition& postcondition : std::span(proof.postconditions).subspan(1)) {
    for (const Outlet& outlet : postcondition) {
      expect(index(outlet.point) < task.program.points.size() &&
                 outlet_at(postcondition, outlet.point) == &outlet,
             "an outlet has no point of its own");
      expect(outlet.formula.has_value(), "an outlet has no formula");
      for (const Heap& disjunct : *outlet.formula)
        Scope{task.program, proof, Place::conclusion}.check(disjunct);
    }
  }
  expect(!proof.nodes.empty(), "the proof has no node");
}

void check_node_data(const Task& task, const Proof& proof, const Node& node) {
  const Scope scope{task.program, proof};
  const auto* conclusion = std::get_if<ConclusionId>(&node.goal);
  const auto* program = std::get_if<ProgramGoal>(&node.goal);
  expect(conclusion != nullptr ? index(*conclusion) < proof.conclusions.size()
                               : index(program->point) < task.program.points.size() &&
                                     index(program->postcondition) < proof.postconditions.size(),
         "no such right-hand side");
  scope.check(node.heap, conclusion != nullptr);
  scope.check_rule(node.rule);
  for (const NodeId premise : node.premises) scope.check(premise);
  for (const Measure& measure : node.measures) scope.check_measure(measure, node.heap);
}

std::optional<NodeId> find_tangle(const Proof& proof) {
  const auto children = [&](std::size_t i) {
    const Node& node = proof.nodes[i];
    return std::holds_alternative<rule::Backlink>(node.rule) ? std::span<const NodeId>() : node.premises;
  };
  std::vector<bool> has_parent(proof.nodes.size());
  for (std::size_t i = 0; i < proof.nodes.size(); ++i) {
    for (const NodeId child : children(i)) {
      if (has_parent[index(child)]) return child;
      has_parent[index(child)] = true;
    }
  }
  std::vector<std::size_t> pending;
  for (std::size_t i = 0; i < proof.nodes.size(); ++i) {
    if (!has_parent[i]) pending.push_back(i);
  }
  std::vector<bool> rooted(proof.nodes.size());
  while (!pending.empty()) {
    const std::size_t i = pending.back();
    pending.pop_back();
    rooted[i] = true;
    for (const NodeId child : children(i)) pending.push_back(index(child));
  }
  const auto loose = std::find(rooted.begin(), rooted.end(), false);
  if (loose == rooted.end()) return std::nullopt;
  return id_at<NodeId>(static_cast<std::size_t>(loose - rooted.begin()));
}

}  // namespace wp::kernel
