#include "certificate/writer.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <set>

#include "certificate/vocabulary.hpp"
#include "program/print.hpp"

namespace wp::certificate {
namespace {

using Output = nlohmann::ordered_json;
namespace rule = kernel::rule;
namespace ending = interpret::ending;

// A shorter run is written out, so that a small proof stays easy to read.
constexpr std::ptrdiff_t kShortestCopy = 6;

std::string compact(const Output& value) {
  return value.dump(-1, ' ', false, Output::error_handler_t::replace);
}

std::string lines(std::span<const std::string> items) {
  std::string text = "[";
  for (const std::string& item : items) text.append(text.size() > 1 ? ",\n" : "\n").append(item);
  return text + (items.empty() ? "]" : "\n]");
}

// Appends a key that is known to be new. ordered_json would search all the others first.
void add_new(Output& object, const std::string& key, Output value) {
  object.get_ref<Output::object_t&>().emplace_back(key, std::move(value));
}

class Encoder {
 public:
  Encoder(const Program& program, const Definitions& definitions) : program_(&program) {
    std::set<std::string> taken;
    for (const Predicate& predicate : definitions) {
      std::string name = predicate.name;
      while (!taken.insert(name).second) name += "'";
      predicates_.push_back(name);
    }
  }

  template <typename Items>
  Output list(const Items& items) const {
    Output result = Output::array();
    for (const auto& item : items) result.push_back(encode(item));
    return result;
  }

  template <typename Items>
  std::string listing(const Items& items) const {
    std::vector<std::string> texts;
    for (const auto& item : items) texts.push_back(compact(encode(item)));
    return lines(texts);
  }

  template <typename... Kinds>
  Output encode(const std::variant<Kinds...>& value) const {
    return std::visit([this](const auto& kind) { return this->encode(kind); }, value);
  }

  // Formulas.

  Output encode(Var var) const {
    if (var.is_nil()) return "nil";
    if (var.kind() == VarKind::program) return unique_name(*program_, var);
    const char kind = kKindLetters.at(index(var.kind()) - index(VarKind::parameter));
    return std::string{kSortSigns.at(index(var.sort())), kind} + std::to_string(var.index());
  }
  Output encode(VarPair pair) const { return Output::array({encode(pair.first), encode(pair.second)}); }
  Output encode(const Expr& expr) const {
    if (expr.op() == Expr::Op::literal) return expr.decimal();
    if (expr.op() == Expr::Op::variable) return encode(expr.var());
    if (expr.op() == Expr::Op::negate) return Output::array({"-", encode(expr.left())});
    Output result = Output::array({kOperators.at(index(expr.op()) - index(Expr::Op::add))});
    for (const Expr& operand : expr.operands()) result.push_back(encode(operand));
    return result;
  }
  Output encode(const Fact& fact) const {
    return infix(kRelations.at(index(fact.relation)), fact.left, fact.right);
  }
  Output encode(const Atom& atom) const {
    Output result = Output::array({atom.is_cell() ? std::string(kPointsTo) + program_->at(atom.record()).name
                                                  : predicates_.at(index(atom.predicate()))});
    for (const Var arg : atom.args) result.push_back(encode(arg));
    return result;
  }
  Output encode(const Heap& heap, const Heap& base = {}) const {
    Output result = Output::object();
    put(result, "equal", with_copies(heap.equalities, base.equalities));
    put(result, "unequal", with_copies(heap.disequalities, base.disequalities));
    put(result, "facts", with_copies(heap.facts, base.facts));
    put(result, "atoms", with_copies(heap.atoms, base.atoms));
    put(result, "outside", with_copies(heap.outside, base.outside));
    if (heap.partial) result["true"] = true;
    return result;
  }
  Output encode(const Formula& formula) const { return list(formula); }
  static Output encode(const Parameter& parameter) { return kSorts.at(index(parameter.sort)); }
  Output definition(const Predicate& predicate, std::size_t position) const {
    return {{"name", predicates_[position]},
            {"parameters", list(predicate.parameters)},
            {"rules", list(predicate.rules)}};
  }

  // Programs.

  static Output encode(const Field& field) {
    return Output::array({field.name, kSorts.at(index(field.sort))});
  }
  static Output encode(command::Choice /*choice*/) { return "*"; }
  Output encode(const command::PointerTest& test) const {
    return Output::array({test.equal ? "=" : "!=", encode(test.left), encode(test.right)});
  }
  Output encode(const Point& point) const {
    Output result{{"command", kCommands.at(point.command.index())}};
    std::visit([&](const auto& core) { operands(core, result); }, point.command);
    put(result, "next", successors(point));
    return result;
  }

  // Proofs.

  Output encode(const kernel::Naming& naming) const {
    return Output::array({encode(naming.name), encode(naming.value)});
  }
  Output encode(const kernel::Outlet& outlet) const {
    return {{"point", outlet.point}, {"formula", encode(outlet.formula.value())}};
  }
  Output encode(const kernel::Postcondition& postcondition) const { return list(postcondition); }
  Output encode(const kernel::FoldStep& step) const {
    Output result;
    if (const auto* by = std::get_if<kernel::FoldStep::ByRule>(&step.by)) {
      result = {{"predicate", predicates_.at(index(by->predicate))}, {"case", by->rule}};
    } else {
      result["lemma"] = std::get<kernel::NodeId>(step.by);
    }
    put(result, "substitution", list(step.substitution.entries()));
    put(result, "consumed", step.consumed);
    return result;
  }
  static Output encode(const kernel::measure::Height& height) { return {{"height", height.atom}}; }
  static Output encode(const kernel::measure::Cells& cells) {
    return {{"cells", cells.atoms}, {"offset", cells.offset}};
  }
  Output encode(const kernel::measure::Value& value) const {
    Output result{{"value", encode(value.term)}};
    for (const Expr& rival : value.rivals) result["rivals"].push_back(encode(rival));
    return result;
  }

  Output node(const kernel::Proof& proof, const kernel::Node& node,
              std::optional<kernel::NodeId> base) const {
    Output result;
    std::visit(Overloaded{[&](const kernel::ProgramGoal& goal) {
                            result["point"] = goal.point;
                            if (goal.postcondition != kernel::kOwnPostcondition)
                              result["postcondition"] = goal.postcondition;
                          },
                          [&](kernel::ConclusionId conclusion) { result["conclusion"] = conclusion; }},
               node.goal);
    if (base && worth_a_base(node.heap)) {
      result["base"] = *base;
      result["heap"] = encode(node.heap, proof.at(*base).heap);
    } else {
      result["heap"] = encode(node.heap);
    }
    result["rule"] = kRules.at(node.rule.index());
    std::visit([&](const auto& applied) { arguments(applied, result); }, node.rule);
    put(result, "premises", node.premises);
    put(result, "measures", list(node.measures));
    return result;
  }

  // Witnesses.

  static Output encode(bool holds) { return holds; }
  static Output encode(const interpret::Value& value) { return interpret::to_string(value); }
  Output encode(const interpret::Allocation& allocation) const {
    return {{"new", encode(interpret::Value(allocation.address))}, {"slots", list(allocation.slots)}};
  }
  Output encode(const interpret::Cell& cell) const {
    if (cell.record == kUnnamedRecord) return list(cell);
    return {{"record", program_->at(cell.record).name}, {"slots", list(cell)}};
  }
  static Output encode(const Record& record) { return {{"name", record.name}, {"fields", record.fields}}; }
  Output encode(const Procedure& procedure) const {
    Output result{
        {"name", procedure.name}, {"entry", procedure.entry}, {"parameters", list(procedure.parameters)}};
    if (procedure.is_assumed) result["assumed"] = list(procedure.contracts);
    return result;
  }
  Output encode(const Contract& contract) const {
    return {{"precondition", list(contract.precondition)}, {"postcondition", list(contract.postcondition)}};
  }
  Output encode(const interpret::State& state) const {
    Output store = Output::object();
    for (std::size_t i = 0; i < state.store.size(); ++i)
      add_new(store, unique_name(*program_, program_->variable(i)), encode(state.store[i]));
    Output heap = Output::object();
    for (const auto& [address, cell] : state.heap) add_new(heap, interpret::to_string(address), encode(cell));
    return {{"store", std::move(store)}, {"heap", std::move(heap)}};
  }
  static Output encode(const ending::Confined::Turn& turn) {
    return {{"point", turn.point}, {"holds", turn.holds}};
  }
  Output encode(const interpret::Ending& end) const {
    Output result{{"kind", kEndings.at(end.index())}};
    std::visit([&](const auto& kind) { arguments(kind, result); }, end);
    return result;
  }

 private:
  static void put(Output& object, const char* key, Output items) {
    if (!items.empty()) object[key] = std::move(items);
  }

  Output infix(std::string_view sign, const Expr& left, const Expr& right) const {
    Output result = Output::array({sign});
    result.push_back(encode(left));
    result.push_back(encode(right));
    return result;
  }

  static bool worth_a_base(const Heap& heap) {
    return std::max({std::ssize(heap.equalities), std::ssize(heap.disequalities), std::ssize(heap.facts),
                     std::ssize(heap.atoms)}) >= kShortestCopy;
  }

  // A step changes little of a heap, so a large proof is mostly runs that the parent has too.
  template <typename Item>
  Output with_copies(const std::vector<Item>& items, const std::vector<Item>& base) const {
    Output result = Output::array();
    auto hint = base.begin();
    for (auto item = items.begin(); item != items.end();) {
      auto source = std::find(hint, base.end(), *item);
      if (source == base.end()) source = std::find(base.begin(), hint, *item);
      const std::ptrdiff_t run = std::mismatch(item, items.end(), source, base.end()).first - item;
      if (run < kShortestCopy) {
        result.push_back(encode(*item++));
        continue;
      }
      result.push_back({{"copy", source - base.begin()}, {"count", run}});
      item += run;
      hint = source + run;
    }
    return result;
  }

  template <typename Core>
  void operands(const Core& core, Output& out) const {
    if constexpr (requires { core.target; }) out["target"] = encode(core.target);
    if constexpr (requires { core.base; }) out["base"] = encode(core.base);
    if constexpr (requires { core.field; }) out["slot"] = core.field;
    if constexpr (requires { core.source; }) out["value"] = encode(core.source);
    if constexpr (requires { core.value; }) out["value"] = encode(core.value);
    if constexpr (requires { core.condition; }) out["condition"] = encode(core.condition);
    if constexpr (requires { core.formula; }) out["formula"] = encode(core.formula);
    if constexpr (requires { core.results; }) out["results"] = list(core.results);
    if constexpr (requires { core.record; }) {
      if (core.record != kUnnamedRecord) out["record"] = program_->at(core.record).name;
    }
    if constexpr (requires { core.callee; }) {
      out["procedure"] = program_->at(core.callee).name;
      out["arguments"] = list(core.arguments);
      out["targets"] = list(core.targets);
    }
  }

  template <typename Plain>
  requires std::is_empty_v<Plain>
  static void arguments(const Plain& /*rule*/, Output& /*out*/) {}
  static void arguments(const rule::Unfold& unfold, Output& out) { out["atom"] = unfold.atom; }
  void arguments(const rule::SplitPointers& split, Output& out) const {
    out["pair"] = encode(VarPair(split.left, split.right));
  }
  void arguments(const rule::SplitIntegers& split, Output& out) const { out["fact"] = encode(split.fact); }
  void arguments(const rule::Subst& subst, Output& out) const {
    put(out, "substitution", list(subst.substitution.entries()));
  }
  void arguments(const rule::Backlink& link, Output& out) const {
    put(out, "substitution", list(link.substitution.entries()));
  }
  void arguments(const rule::Fold& fold, Output& out) const {
    put(out, "namings", list(fold.namings));
    put(out, "steps", list(fold.steps));
  }
  void arguments(const rule::Cut& cut, Output& out) const {
    out["lemma"] = cut.lemma;
    put(out, "substitution", list(cut.substitution.entries()));
    put(out, "consumed", cut.consumed);
    put(out, "namings", list(cut.namings));
  }
  void arguments(const rule::Identity& identity, Output& out) const {
    out["disjunct"] = identity.disjunct;
    put(out, "substitution", list(identity.witnesses.entries()));
    put(out, "namings", list(identity.namings));
  }
  void arguments(const rule::Local& local, Output& out) const {
    out["until"] = local.postcondition;
    put(out, "footprint", local.footprint);
    put(out, "substitution", list(local.substitution.entries()));
  }
  void arguments(const ending::Finishes& end, Output& out) const { out["state"] = encode(end.state); }
  static void arguments(const ending::Faults& end, Output& out) { out["fault"] = to_string(end.kind); }
  static void arguments(const ending::Repeats& end, Output& out) { out["stem"] = end.stem; }
  void arguments(const ending::Recurs& end, Output& out) const {
    out["stem"] = end.stem;
    out["set"] = encode(end.set);
    for (const auto& [point, value] : end.picks)
      out["picks"].push_back(Output{{"point", point}, {"value", encode(value)}});
  }
  void arguments(const ending::Confined& end, Output& out) const {
    put(out, "turns", list(end.turns));
    put(out, "facts", list(end.facts));
  }

  const Program* program_;
  std::vector<std::string> predicates_;  // Distinct, even if a derived predicate took a name in use.
};

std::string opening(const Task& task, const std::string& kind) {
  const std::optional<std::string> name = task.specification.key();
  return "{\"spec\":" + (name ? compact(*name) : "null") + ",\"" + kind + "\":{\n";
}

std::string framed(std::string_view format, int version, std::span<const std::string> entries) {
  return "{\"format\":" + compact(format) + ",\"version\":" + std::to_string(version) +
         ",\"entries\":" + lines(entries) + "}\n";
}

std::string definitions_from(std::size_t first, const Definitions& definitions, const Encoder& encoder) {
  std::vector<std::string> texts;
  for (std::size_t i = first; i < definitions.size(); ++i) {
    texts.push_back(compact(encoder.definition(definitions[i], i)));
  }
  return "\"definitions\":" + lines(texts);
}

// What only some tasks have.
std::string core_extras(const Task& task, const Encoder& encoder) {
  std::string text;
  if (const auto& keepers = task.specification.keepers)
    text += ",\n\"keepers\":" + compact(encoder.list(*keepers));
  std::vector<std::string> limits;
  for (const Limit& limit : task.program.limits) {
    limits.push_back(compact({{"point", index(limit.point)},
                              {"fact", encoder.encode(limit.fact)},
                              {"binds", limit.binds_endless_runs ? "runs" : "faults"}}));
  }
  return limits.empty() ? text : text + ",\n\"limits\":" + lines(limits);
}

std::string core_entry(const Task& task) {
  const Program& program = task.program;
  const Encoder encoder(program, task.definitions);
  Output variables = Output::object();
  for (std::size_t i = 0; i < program.variables.size(); ++i) {
    add_new(variables, unique_name(program, program.variable(i)), kSorts.at(index(program.sorts[i])));
  }
  const std::optional<Formula>& postcondition = task.specification.postcondition;
  return opening(task, "task") +
         "\"property\":" + compact(task.property == Property::termination ? "termination" : "safety") +
         ",\n\"fields\":" + compact(encoder.list(program.fields)) +
         (program.records.size() > 1 ? ",\n\"records\":" + encoder.listing(program.records) : "") +
         (program.procedures.empty() ? "" : ",\n\"procedures\":" + encoder.listing(program.procedures)) +
         ",\n\"variables\":" + compact(variables) + ",\n" + definitions_from(0, task.definitions, encoder) +
         ",\n\"precondition\":" + compact(encoder.encode(task.specification.precondition)) +
         ",\n\"postcondition\":" + (postcondition ? compact(encoder.encode(*postcondition)) : "null") +
         core_extras(task, encoder) + ",\n\"points\":" + encoder.listing(program.points) + "\n}}";
}

}  // namespace

// The text is put together from one small value per line, since one value for a large proof costs far more.
std::string entry(const Task& task, const kernel::Proof& proof) {
  const Encoder encoder(task.program, proof.definitions);
  std::vector<std::string> nodes;
  std::vector<std::optional<kernel::NodeId>> parents(proof.nodes.size());
  for (const kernel::Node& node : proof.nodes) {
    const auto id = id_at<kernel::NodeId>(nodes.size());
    nodes.push_back(compact(encoder.node(proof, node, parents[index(id)])));
    for (const kernel::NodeId premise : node.premises) {
      if (premise > id && index(premise) < parents.size()) parents[index(premise)] = id;
    }
  }
  return opening(task, "proof") + definitions_from(task.definitions.size(), proof.definitions, encoder) +
         ",\n\"conclusions\":" + encoder.listing(proof.conclusions) +
         ",\n\"postconditions\":" + encoder.listing(std::span(proof.postconditions).subspan(1)) +
         ",\n\"nodes\":" + lines(nodes) + "\n}}";
}

std::string entry(const Task& task, const interpret::Witness& witness) {
  const Encoder encoder(task.program, task.definitions);
  return opening(task, "witness") + "\"initial\":" + compact(encoder.encode(witness.initial)) +
         ",\n\"choices\":" + compact(encoder.list(witness.choices)) +
         ",\n\"steps\":" + std::to_string(witness.steps) +
         ",\n\"point\":" + std::to_string(index(witness.point)) +
         ",\n\"ending\":" + compact(encoder.encode(witness.ending)) + "\n}}";
}

std::string document(std::span<const std::string> entries) { return framed(kFormat, kVersion, entries); }

std::string test_document(const Task& task, const interpret::Witness& witness) {
  return framed(kFormat, task.program.records.size() > 1 ? kVersion : 1, std::vector{entry(task, witness)});
}

std::string core_document(std::span<const Task> tasks) {
  std::vector<std::string> entries;
  for (const Task& task : tasks) entries.push_back(core_entry(task));
  return framed(kCoreFormat, kCoreVersion, entries);
}

}  // namespace wp::certificate
