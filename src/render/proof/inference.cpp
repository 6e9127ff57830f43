#include "render/proof/inference.hpp"

#include <set>

#include "program/print.hpp"
#include "render/words.hpp"

namespace wp::render {
namespace {

namespace rule = kernel::rule;

struct Wording {
  std::string label;
  std::string sentence;
};

// Words for the rule of one command.
class CommandWording {
 public:
  CommandWording(const Program& program, const kernel::Node& node, PointId point)
      : program_(program), node_(node), names_(operand_names(point, program)) {}

  Wording operator()(const command::Skip& /*skip*/) const {
    return {"Skip", "Control moves on, and the heap stays as it is."};
  }
  Wording operator()(const command::Stop& /*stop*/) const {
    return {"Stop", "The run ends here, so nothing is left to show."};
  }
  Wording operator()(const command::Exit& /*exit*/) const {
    if (node_.premises.empty()) return {"Empty", "The program has ended without a fault."};
    return {"Post", "The program has ended. It remains to show that the heap satisfies the postcondition."};
  }
  Wording operator()(const command::Fail& /*fail*/) const {
    return {"Fail", "Reaching this point is a fault."};
  }
  Wording operator()(const command::Assign& assign) const { return assignment(assign.target); }
  Wording operator()(const command::Compute& compute) const { return assignment(compute.target); }
  Wording operator()(const command::Havoc& havoc) const {
    if (is_temporary(havoc.target)) return {"Havoc", "An arbitrary value is chosen."};
    return {"Havoc", name(havoc.target) + " may now hold any value."};
  }
  Wording operator()(const command::Load& load) const {
    if (is_temporary(load.target))
      return {"Load",
              owned(load.base) + "it reads " + access_text(name(load.base), load.field, program_) + "."};
    return {"Load", owned(load.base) + name(load.target) + " takes the value of its field " +
                        program_.fields[load.field].name + "."};
  }
  Wording operator()(const command::Store& store) const {
    return {"Store", owned(store.base) + "its field " + program_.fields[store.field].name + " becomes " +
                         name(store.value) + "."};
  }
  Wording operator()(const command::New& allocation) const {
    return {"New", (is_temporary(allocation.target) ? "There is" : name(allocation.target) + " points to") +
                       " a new cell, apart from all the others, whose fields "
                       "hold arbitrary values."};
  }
  Wording operator()(const command::Free& release) const {
    return {"Free", owned(release.base) + "the cell leaves the heap."};
  }
  Wording operator()(const command::Check& /*check*/) const {
    return {"Assert",
            "The first premise goes on with the same heap. The second shows that a part of that heap "
            "satisfies the formula."};
  }
  Wording operator()(const command::Call& call) const {
    return {"Call", "The run enters " + program_.at(call.callee).name + "."};
  }
  Wording operator()(const command::Return& /*back*/) const {
    return {"Return",
            "The procedure has ended. It remains to show that the heap satisfies the postcondition of its "
            "summary."};
  }
  Wording operator()(const command::Branch& branch) const {
    using Origin = command::Branch::Origin;
    const std::string cases = std::holds_alternative<command::Choice>(branch.condition)
                                  ? "The choice may go either way, so each way has a premise."
                                  : "The first premise assumes " + to_string(branch.condition, names_) +
                                        ", and the second its negation.";
    switch (branch.origin) {
      case Origin::loop:
        return {"While", "The loop tests its condition. " + cases};
      case Origin::assertion:
        return {"Assert", cases + " Where the assertion fails, the heap must be contradictory."};
      case Origin::assumption:
        return {"Assume", cases + " Where the assumption fails, the run ends."};
      case Origin::divisor:
        return {"Divisor", cases + " Where the divisor is zero, the heap must be contradictory."};
      case Origin::extremum:
        return {"If", "The value of min, max or abs depends on a comparison. " + cases};
      case Origin::conditional:
        break;
    }
    return {"If", cases};
  }

 private:
  std::string name(Var var) const { return names_(var); }
  bool is_temporary(Var var) const { return program_.temporary[var.index()]; }
  std::string owned(Var base) const {
    return "The heap has a cell at " + name(base) + ", so the command is safe: ";
  }
  Wording assignment(Var target) const {
    if (is_temporary(target)) return {"Assign", "The value on the right is computed."};
    return {"Assign", name(target) +
                          " takes its new value. A primed name stands for the old one, where that "
                          "still matters."};
  }

  const Program& program_;
  const kernel::Node& node_;
  VarNames names_;
};

class RuleWording {
 public:
  RuleWording(const ProofView& view, NodeId id)
      : view_(view), definitions_(view.proof().definitions), id_(id), node_(view.proof().at(id)) {}

  Wording operator()(const rule::Open& /*open*/) const { return {"Open", "This goal is not proved."}; }
  Wording operator()(const rule::LeftOr& /*split*/) const {
    return {"L.Or", "Each disjunct of the precondition is proved by itself."};
  }
  Wording operator()(const rule::ExFalso& /*absurd*/) const {
    return {"Ex Falso", "No state satisfies this heap, so this case never arises."};
  }
  Wording operator()(const rule::Unfold& unfold) const {
    const Predicate& predicate = definitions_[index(node_.heap.atoms[unfold.atom].predicate())];
    return {predicate.name + " L.Unf.", "The atom " + atom_text(unfold.atom) +
                                            " is replaced by its definition: one premise for each rule."};
  }
  Wording operator()(const rule::SplitPointers& split) const {
    const ReadableHeap heap = view_.heap(id_);
    return cases(heap.text(split.left) + "=" + heap.text(split.right));
  }
  Wording operator()(const rule::SplitIntegers& split) const {
    return cases(view_.heap(id_).text(split.fact));
  }
  Wording operator()(const rule::Execute& /*execute*/) const {
    const Program& program = view_.task().program;
    const auto& goal = std::get<kernel::ProgramGoal>(node_.goal);
    const Command& command = program.at(goal.point).command;
    const bool returns = std::holds_alternative<command::Return>(command);
    if (const Procedure* procedure = procedure_at(program, goal.point);
        procedure != nullptr && procedure->entry == goal.point)
      return {"Enter", "The body of " + procedure->name +
                           " starts, on this heap alone. It must leave what stands in braces."};
    if (!returns && region_outlet(view_.proof(), id_) != nullptr)
      return {"Post",
              "The region ends here. It remains to show that the heap is one of those that it may leave."};
    Wording wording = std::visit(CommandWording(program, node_, goal.point), command);
    if (!returns && node_.premises.size() == 1 && (variable_written(command) || changes_facts())) {
      wording.label += "/Simplify";
    }
    return wording;
  }
  Wording operator()(const rule::Simplify& /*simplify*/) const {
    return {"Simplify", "The pure facts are restated, and those no longer needed are dropped."};
  }
  Wording operator()(const rule::Frame& /*frame*/) const {
    const Words dropped = dropped_atoms();
    return {"Frame", "The rest of the proof does not need " +
                         (dropped.empty() ? "some facts" : listed(dropped)) +
                         ", so the premise goes without."};
  }
  Wording operator()(const rule::Subst& /*subst*/) const {
    return {"Subst", "The heap is an instance of the premise's" + renaming_clause() + "."};
  }
  Wording operator()(const rule::Backlink& /*link*/) const {
    return {"Backl", "This goal is an instance of node " +
                         std::to_string(view_.number(node_.premises.front())) + renaming_clause() +
                         ", so the proof goes on from there."};
  }
  Wording operator()(const rule::Fold& fold) const {
    Words labels;
    Words reasons;
    for (const kernel::FoldStep& step : fold.steps) {
      if (const auto* by = std::get_if<kernel::FoldStep::ByRule>(&step.by)) {
        add_once(labels, "fold " + definitions_[index(by->predicate)].name);
        add_once(reasons, "the definition of " + definitions_[index(by->predicate)].name);
      } else {
        add_once(labels, lemma_name(view_, id_, std::get<NodeId>(step.by)));
        add_once(reasons, lemma_name(view_, id_, std::get<NodeId>(step.by)));
      }
    }
    if (labels.empty()) return {"Cut", "The value of an integer expression gets a name."};
    return {"Cut: " + join(labels, ", "), "By " + listed(reasons) + ", " + replacement() + "."};
  }
  Wording operator()(const rule::Cut& cut) const {
    const std::string lemma = lemma_name(view_, id_, cut.lemma);
    return {"Cut: " + lemma, "By " + lemma + ", " + replacement() + "."};
  }
  Wording operator()(const rule::Identity& /*identity*/) const {
    return {"Id", "The heap matches the right-hand side, atom for atom."};
  }
  Wording operator()(const rule::Local& local) const {
    Words outlets;
    for (const kernel::Outlet& outlet : view_.proof().postconditions[index(local.postcondition)])
      outlets.push_back(std::to_string(index(outlet.point)));
    const std::string ends = listed(outlets, "or");
    return {outlets.empty() ? "Local" : "Local: up to " + ends,
            "The first premise runs the program" + (outlets.empty() ? "" : " up to command " + ends) +
                " on the part of the heap that it touches. Any others go on from what it leaves" +
                frame_clause()};
  }
  Wording operator()(const rule::Call& /*call*/) const {
    const Program& program = view_.task().program;
    const Command& command = program.at(std::get<kernel::ProgramGoal>(node_.goal).point).command;
    const std::string& name = program.at(std::get<command::Call>(command).callee).name;
    return {"Call: " + name,
            "The first premise runs " + name + " on the part of the heap that it needs" +
                (node_.premises.size() == 1
                     ? ", and shows that it does not return."
                     : ". The others go on after the call from what it leaves" + frame_clause())};
  }

 private:
  std::string frame_clause() const {
    const ReadableHeap heap = view_.heap(id_);
    Words frame;
    for (const Atom& atom : frame_of(node_)) frame.push_back(heap.text(atom, definitions_));
    return frame.empty() ? "." : ", with " + join(frame, " * ") + " unchanged beside that.";
  }
  static Wording cases(const std::string& fact) {
    return {"Split", "Two cases: the first premise assumes " + fact + ", and the second its negation."};
  }
  std::string atom_text(std::size_t atom) const {
    return view_.heap(id_).text(node_.heap.atoms[atom], definitions_);
  }
  bool changes_facts() const {
    const Heap& after = view_.proof().at(node_.premises.front()).heap;
    return after.equalities != node_.heap.equalities || after.disequalities != node_.heap.disequalities ||
           after.facts != node_.heap.facts;
  }
  Words dropped_atoms() const {
    const kernel::Flow* flow = view_.flow(id_, node_.premises.front());
    if (flow == nullptr) return {};
    std::vector<bool> kept(node_.heap.atoms.size());
    for (const kernel::Origin& origin : flow->origins) kept[origin.index] = true;
    const ReadableHeap heap = view_.heap(id_);
    Words dropped;
    for (std::size_t atom = 0; atom < kept.size(); ++atom) {
      if (!kept[atom]) dropped.push_back(heap.text(node_.heap.atoms[atom], definitions_));
    }
    return dropped;
  }
  // "x->y * ls(y, nil) entails ls(x, nil), which takes its place"
  std::string replacement() const {
    const kernel::Flow* flow = node_.premises.size() == 1 ? view_.flow(id_, node_.premises.front()) : nullptr;
    if (flow == nullptr) return "atoms give way to the cases that they entail";
    const ReadableHeap before = view_.heap(id_);
    const ReadableHeap after = view_.heap(flow->target);
    std::vector<bool> kept(node_.heap.atoms.size());
    Words made;
    for (std::size_t atom = 0; atom < flow->origins.size(); ++atom) {
      if (flow->origins[atom].kind == kernel::Origin::Kind::same) {
        kept[flow->origins[atom].index] = true;
      } else {
        made.push_back(after.text(after.heap().atoms[atom], definitions_));
      }
    }
    Words consumed;
    for (std::size_t atom = 0; atom < kept.size(); ++atom) {
      if (!kept[atom]) consumed.push_back(before.text(node_.heap.atoms[atom], definitions_));
    }
    const std::string result = made.empty() ? "emp" : join(made, " * ");
    if (consumed.empty()) return result + " holds of no cells here, so it can be added";
    return join(consumed, " * ") + " entails " + result + ", which takes its place";
  }
  std::string renaming_clause() const {
    const Words changes = renamings(view_, id_);
    return changes.empty() ? "" : ", with " + listed(changes);
  }

  const ProofView& view_;
  const Definitions& definitions_;
  NodeId id_;
  const kernel::Node& node_;
};

Wording wording_of(const ProofView& view, NodeId node) {
  return std::visit(RuleWording(view, node), view.proof().at(node).rule);
}

const Substitution* substitution_of(const kernel::Rule& applied) {
  if (const auto* link = std::get_if<rule::Backlink>(&applied)) return &link->substitution;
  if (const auto* step = std::get_if<rule::Subst>(&applied)) return &step->substitution;
  return nullptr;
}

}  // namespace

std::string rule_label(const ProofView& view, NodeId node) { return wording_of(view, node).label; }

std::string rule_sentence(const ProofView& view, NodeId node) { return wording_of(view, node).sentence; }

std::string lemma_name(const ProofView& view, NodeId user, NodeId lemma) {
  const bool is_other_tree = view.depth(lemma) == 0 && view.tree(lemma) != view.tree(user);
  return is_other_tree ? view.title(view.tree(lemma)) : "hypothesis " + std::to_string(view.number(lemma));
}

std::vector<std::pair<unsigned, unsigned>> tag_pairs(const ProofView& view, NodeId bud) {
  const NodeId companion = view.proof().at(bud).premises.front();
  const kernel::Flow* flow = view.flow(bud, companion);
  std::set<std::pair<unsigned, unsigned>> pairs;
  for (std::size_t atom = 0; flow != nullptr && atom < flow->origins.size(); ++atom) {
    const unsigned tag = view.tags(companion)[atom];
    if (tag != 0) pairs.emplace(view.tags(bud)[flow->origins[atom].index], tag);
  }
  return {pairs.begin(), pairs.end()};
}

std::vector<std::string> renamings(const ProofView& view, NodeId node) {
  const Substitution* substitution = substitution_of(view.proof().at(node).rule);
  if (substitution == nullptr) return {};
  const NodeId premise = view.proof().at(node).premises.front();
  const ReadableHeap here = view.heap(node);
  const ReadableHeap there = view.heap(premise);
  Words changes;
  for (const Var var : view.proof().at(premise).heap.variables()) {
    const std::string image = here.text((*substitution)(var));
    if (!there.is_inlined(var) && there.text(var) != image)
      changes.push_back(there.text(var) + " := " + image);
  }
  return changes;
}

}  // namespace wp::render
