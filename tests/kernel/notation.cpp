#include "kernel/notation.hpp"

#include <algorithm>
#include <array>
#include <iterator>
#include <map>
#include <sstream>

#include "kernel/checker.hpp"
#include "kernel/well_formed.hpp"
#include "syntax/module.hpp"

namespace wp::test {
namespace {

using namespace kernel;

// The first specification makes every file reach the same predicates, and gives the integers their sort.
const char* const kPrelude = R"(
ls { x=y => ls(x,y) | x!=y * x->z' * ls(z',y) => ls(x,y) };
pair { x->y' * y'->nil => pair(x) };
keys { x=nil => keys(x) | x->y',k' * keys(y') => keys(x) };
len { x=nil * n=0 => len(x,n) | n>0 * k'=n-1 * x->y' * len(y',k') => len(x,n) };
loop { loop(x) => loop(x) };
some { true => some(x) };
outside { emp => outside(x) };
fields: next, key;
spec "everything" {
  precondition: ls(x,y) * pair(z) * keys(t) * len(x,n) * loop(x) * some(x) * outside(x) * x->y,n
    * m + i + k0 + k1 + k2 + k3 + q0 + q1 + j0 + j1 > 0;
}
)";

Task task_of(const std::string& specification, const std::string& commands,
             const std::string& procedures = "") {
  const std::string text = procedures + kPrelude + ("spec \"it\" {" + specification + "}\n") + commands;
  return syntax::Module({"test.wl", text}).tasks(Property::safety, "it").front();
}

// Removes the first `mark` and what follows it from the text, and returns what followed.
std::string cut_off(std::string& text, const std::string& mark) {
  const std::size_t place = text.find(mark);
  if (place == std::string::npos) return "";
  std::string tail = text.substr(place + mark.size());
  text.resize(place);
  return tail;
}

std::vector<std::string> pieces(std::string text, const std::string& separator) {
  std::vector<std::string> all;
  while (!text.empty()) {
    std::string rest = cut_off(text, separator);
    all.push_back(std::exchange(text, std::move(rest)));
  }
  return all;
}

std::vector<std::uint32_t> numbers(const std::string& text) {
  std::istringstream in(text);
  return {std::istream_iterator<std::uint32_t>(in), {}};
}

std::uint32_t number(const std::string& text) { return numbers(text).at(0); }

class Notation {
 public:
  explicit Notation(Attempt& attempt) : task_(attempt.task), proof_(attempt.proof) {}

  Formula formula(const std::string& text) const {
    const Task parsed = task_of("precondition: " + text + ";", "skip");
    Formula result;
    for (const Heap& disjunct : parsed.specification.precondition) {
      Heap& heap = result.emplace_back(disjunct.renamed([&](Var var) {
        return var.kind() == VarKind::program ? variable(parsed.program.variables[var.index()]) : var;
      }));
      std::erase_if(heap.atoms, [&](const Atom& atom) {
        if (!atom.calls(predicate("outside"))) return false;
        heap.outside.push_back(atom.args.front());
        return true;
      });
    }
    return result;
  }

  void add_postcondition(const std::string& text) {
    Postcondition& outlets = proof_.postconditions.emplace_back();
    for (std::string point : pieces(text, "; ")) {
      const std::string wanted = cut_off(point, ": ");
      outlets.push_back({PointId{number(point)}, formula(wanted)});
    }
  }

  void add_node(std::string text) {
    Node node;
    for (const std::string& item : pieces(cut_off(text, " measure "), ", ")) {
      node.measures.push_back(measure(item));
    }
    for (const std::uint32_t premise : numbers(cut_off(text, " to ")))
      node.premises.push_back(NodeId{premise});
    node.rule = rule(cut_off(text, " by "));
    node.goal = goal(cut_off(text, " |- "));
    node.heap = formula(text).at(0);
    proof_.nodes.push_back(std::move(node));
  }

 private:
  Var variable(const std::string& name) const {
    if (name == "nil") return kNil;
    const std::size_t letter = std::string_view("pqukej").find(name.front());
    if (letter != std::string_view::npos) {
      return {id_at<VarKind>(index(VarKind::parameter) + letter / 2), number(name.substr(1)),
              id_at<Sort>(letter % 2)};
    }
    const std::vector<std::string>& names = task_.program.variables;
    if (std::ranges::count(names, name) == 0) {
      task_.program.variables.push_back(name);
      task_.program.sorts.push_back(name == "n" || name == "m" || name == "i" ? Sort::integer
                                                                              : Sort::pointer);
      task_.program.temporary.push_back(false);
    }
    return task_.program.variable(static_cast<std::size_t>(std::ranges::find(names, name) - names.begin()));
  }

  PredId predicate(const std::string& name) const {
    const Definitions& all = task_.definitions;
    return id_at<PredId>(
        static_cast<std::size_t>(std::ranges::find(all, name, &Predicate::name) - all.begin()));
  }

  Expr expression(const std::string& text) const { return formula(text + " > 0").at(0).facts.at(0).left; }

  Goal goal(const std::string& text) {
    if (text.empty()) return proof_.nodes.empty() ? Goal(ProgramGoal{}) : proof_.nodes.front().goal;
    if (text.find_first_not_of("0123456789 ") == std::string::npos) {
      const std::vector<std::uint32_t> parts = numbers(text);
      return ProgramGoal{PointId{parts.front()}, PostconditionId{parts.size() > 1 ? parts[1] : 0}};
    }
    const Formula wanted = text == "post" ? task_.specification.postcondition.value() : formula(text);
    std::vector<Formula>& known = proof_.conclusions;
    const auto position = static_cast<std::size_t>(std::ranges::find(known, wanted) - known.begin());
    if (position == known.size()) known.push_back(wanted);
    return id_at<ConclusionId>(position);
  }

  Measure measure(std::string text) const {
    const std::string arguments = cut_off(text, " ");
    if (text == "height") return measure::Height{number(arguments)};
    if (text == "value") return measure::Value{expression(arguments)};
    if (text == "max") {
      std::string first = arguments;
      const std::string second = cut_off(first, " ");
      return measure::Value{expression(first), {expression(second)}};
    }
    std::string atoms = arguments;
    const std::string offset = cut_off(atoms, "+");
    return measure::Cells{numbers(atoms), offset.empty() ? 0 : std::stoi(offset)};
  }

  Substitution substitution(std::string& text) const {
    Substitution result;
    for (std::string from : pieces(cut_off(text, " with "), ", ")) {
      const std::string to = cut_off(from, ":=");
      result.set(variable(from), variable(to));
    }
    return result;
  }

  FoldStep step(std::string text) const {
    FoldStep result{.by = NodeId{}, .substitution = substitution(text)};
    result.consumed = numbers(cut_off(text, " on "));
    const std::uint32_t which = number(cut_off(text, " "));
    result.by = NodeId{which};
    if (text != "lemma") result.by = FoldStep::ByRule{predicate(text), which};
    return result;
  }

  Rule rule(std::string text) const {
    std::vector<Naming> namings;
    for (std::string name : pieces(cut_off(text, " let "), ", ")) {
      const Expr value = expression(cut_off(name, " = "));
      namings.push_back({variable(name), value});
    }
    if (text.starts_with("fold ")) {
      rule::Fold fold{namings};
      for (const std::string& item : pieces(text.substr(5), " then ")) fold.steps.push_back(step(item));
      return fold;
    }
    const Substitution images = substitution(text);
    const std::vector<AtomIndex> consumed = numbers(cut_off(text, " on "));
    const std::string argument = cut_off(text, " ");
    if (text == "unfold") return rule::Unfold{number(argument)};
    if (text == "cut") return rule::Cut{NodeId{number(argument)}, images, consumed, namings};
    if (text == "local") return rule::Local{PostconditionId{number(argument)}, consumed, images};
    if (text == "call") return rule::Call{{PostconditionId{number(argument)}, consumed, images}};
    if (text == "identity") return rule::Identity{number(argument), images, namings};
    if (text == "split") {
      const Heap heap = formula(argument).at(0);
      if (!heap.facts.empty()) return rule::SplitIntegers{heap.facts.front()};
      return rule::SplitPointers{heap.equalities.at(0).first, heap.equalities.at(0).second};
    }
    const std::map<std::string, Rule> plain{{"", rule::Open{}},
                                            {"left-or", rule::LeftOr{}},
                                            {"ex-falso", rule::ExFalso{}},
                                            {"execute", rule::Execute{}},
                                            {"simplify", rule::Simplify{}},
                                            {"frame", rule::Frame{}},
                                            {"subst", rule::Subst{images}},
                                            {"backlink", rule::Backlink{images}}};
    return plain.at(text);
  }

  Task& task_;
  Proof& proof_;
};

std::string name_of(Reason reason) {
  constexpr std::array kNames{"malformed",     "changed_definitions", "wrong_claim",
                              "open_goal",     "wrong_rule",          "wrong_premise_count",
                              "wrong_goal",    "not_contradictory",   "no_such_cell",
                              "missing_slot",  "reachable_fault",     "missing_atom",
                              "leftover_atom", "unproved_fact",       "unproved_arithmetic",
                              "live_variable", "not_fresh",           "not_a_tree",
                              "no_descent",    "leaves_region",       "dead_variable"};
  return kNames.at(index(reason));
}

}  // namespace

Attempt attempt(const std::string& program, const std::vector<std::string>& nodes) {
  std::string specification;
  std::string procedures = program;
  std::string commands =
      program.starts_with("proc ") ? cut_off(procedures, " // ") : std::exchange(procedures, "");
  while (commands.starts_with("precondition:") || commands.starts_with("postcondition:")) {
    std::string rest = cut_off(commands, "; ");
    specification += std::exchange(commands, std::move(rest)) + ";";
  }
  const bool stated = specification.starts_with("precondition:");
  Attempt result{task_of((stated ? "" : "precondition: emp;") + specification, commands, procedures)};
  result.proof.definitions = result.task.definitions;
  Notation notation(result);
  result.proof.postconditions = {own_postcondition(result.task)};
  for (const std::string& line : nodes)
    line.starts_with("until ") ? notation.add_postcondition(line.substr(6)) : notation.add_node(line);
  if (!stated) result.task.specification.precondition = {result.proof.nodes.at(0).heap};
  return result;
}

std::string verdict(const Attempt& attempt, Property property) {
  Budget budget;
  smt::Solver solver(budget);
  const auto outcome = certify(attempt.task, property, attempt.proof, solver, budget);
  const auto* rejection = std::get_if<Rejection>(&outcome);
  return rejection != nullptr ? name_of(rejection->reason) : "accepted";
}

std::string verdict_on_step(const std::string& program, const std::vector<std::string>& nodes) {
  return verdict_on_step(attempt(program, nodes));
}

std::string verdict_on_step(Attempt step) {
  auto& [task, proof] = step;
  if (proof.nodes.front().premises.empty()) {
    for (std::size_t i = 1; i < proof.nodes.size(); ++i) {
      if (std::holds_alternative<rule::Open>(proof.nodes[i].rule))
        proof.nodes.front().premises.push_back(id_at<NodeId>(i));
    }
  }
  Budget budget;
  smt::Solver solver(budget);
  const Liveness liveness = liveness_of(task, budget);
  try {
    check_tables(task, proof);
    for (const Node& node : proof.nodes) check_node_data(task, proof, node);
    Checker(task, proof, liveness, Arithmetic(solver)).check(NodeId{0});
  } catch (const Refusal& refusal) {
    return name_of(refusal.reason());
  }
  return "accepted";
}

}  // namespace wp::test
