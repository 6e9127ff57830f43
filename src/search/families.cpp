#include "search/families.hpp"

#include <algorithm>
#include <boost/pending/disjoint_sets.hpp>
#include <map>
#include <set>

#include "search/footprint.hpp"

namespace wp::search {
namespace {

// What the members of a family contribute.
struct Contribution {
  Formula mentioned{1};
  Formula aimed{1};
  std::set<std::uint32_t> read, linked;
  bool allocates = false;

  void add(const Command& command) {
    if (const auto* load = std::get_if<command::Load>(&command)) read.insert(load->field);
    const auto* store = std::get_if<command::Store>(&command);
    if (store != nullptr && !store->value.is_nil() && !store->value.is_integer()) linked.insert(store->field);
    allocates = allocates || std::holds_alternative<command::New>(command);
  }

  void mention(const Atom& atom, bool is_aim) {
    for (Formula* formula : {&mentioned, is_aim ? &aimed : &mentioned}) {
      std::vector<Atom>& atoms = formula->front().atoms;
      if (std::ranges::count(atoms, atom.symbol, &Atom::symbol) == 0) atoms.push_back(atom);
    }
  }

  void mention(const Formula& formula, bool is_aim) {
    for (const Heap& disjunct : formula) {
      for (const Atom& atom : disjunct.atoms) mention(atom, is_aim);
    }
  }

  void add(const Contribution& more) {
    mention(more.mentioned, false);
    mention(more.aimed, true);
    read.insert(more.read.begin(), more.read.end());
    linked.insert(more.linked.begin(), more.linked.end());
    allocates = allocates || more.allocates;
  }

  Family family(const shape::Vocabulary& vocabulary) const {
    Family result{vocabulary.reached_from(mentioned), vocabulary.reached_from(aimed), {}, allocates};
    std::ranges::sort(result.predicates);
    std::ranges::set_intersection(read, linked, std::back_inserter(result.rewired_fields));
    return result;
  }
};

Contribution contribution_of_procedures(const Program& program) {
  Contribution all;
  for (const Procedure& procedure : program.procedures) {
    for (std::size_t at = index(procedure.entry); at < index(procedure.exit); ++at) {
      const Command& command = program.points[at].command;
      all.add(command);
      if (const auto* check = std::get_if<command::Check>(&command)) all.mention(check->formula, false);
      if (const Formula* hint = hint_at(program, id_at<PointId>(at))) all.mention(*hint, false);
    }
    for (const Contract& contract : procedure.contracts) {
      all.mention(contract.precondition, false);
      all.mention(contract.postcondition, true);
    }
  }
  return all;
}

// The members are the blocks, and then the initial values of the variables.
class Ties {
 public:
  Ties(const Program& program, std::size_t blocks) : sets_(blocks + program.variables.size()) {
    for (std::size_t i = 0; i < program.variables.size(); ++i) sources_.push_back(blocks + i);
  }

  std::size_t family(std::size_t member) { return sets_.find_set(member); }
  void read(std::size_t block, Var var) { sets_.union_set(block, sources_[var.index()]); }
  void join(std::size_t block, std::size_t other) { sets_.union_set(block, other); }
  void write(std::size_t block, Var var) { sources_[var.index()] = block; }

  // Ties the variables of each connected part, or of all disjuncts, and says to whom each call belongs.
  void read(const Formula& formula,
            const std::function<void(std::optional<std::size_t>, const Atom&)>& visit) {
    const std::vector<Var> named = free_variables(formula);
    for (const Heap& disjunct : formula) {
      Components components(disjunct);
      const auto part_of = [&](Var var) { return formula.size() > 1 ? 0 : components.of(var); };
      std::map<std::size_t, std::size_t> members;
      for (const Var var : named)
        sets_.union_set(members.try_emplace(part_of(var), sources_[var.index()]).first->second,
                        sources_[var.index()]);
      for (const Atom& atom : disjunct.atoms) {
        if (atom.is_cell()) continue;
        const auto arg = std::ranges::find_if_not(atom.args, &Var::is_nil);
        const auto member = arg == atom.args.end() ? members.end() : members.find(part_of(*arg));
        visit(member == members.end() ? std::nullopt : std::optional(member->second), atom);
      }
    }
  }

 private:
  boost::disjoint_sets_with_storage<> sets_;
  std::vector<std::size_t> sources_;  // For each variable, the member that last gave it a value.
};

struct Mention {
  std::optional<std::size_t> member;  // All, if none.
  const Atom* atom = nullptr;
  bool is_aim = false;
};

std::vector<Mention> tie_up(const Task& task, const FlowGraph& graph, const Liveness& liveness, Ties& ties) {
  std::vector<Mention> mentions;
  const auto note = [&](const Formula& formula, bool is_aim) {
    ties.read(formula, [&](std::optional<std::size_t> member, const Atom& atom) {
      mentions.push_back({member, &atom, is_aim});
    });
  };
  note(task.specification.precondition, false);
  for (std::size_t block = 0; block < graph.blocks().size(); ++block) {
    const FlowGraph::Range range = graph.blocks()[block];
    const Touched touched = touched_in(range, task.program, graph, liveness);
    // The failure of a last assertion is a block of its own.
    if (touched.variables.empty() && block > 0) ties.join(block, block - 1);
    for (const Var var : touched.variables) {
      if (liveness.is_live(graph.order()[range.begin], var)) ties.read(block, var);
      ties.write(block, var);
    }
    for (const Formula* hint : touched.hints) {
      for (const Heap& disjunct : *hint) {
        for (const Atom& atom : disjunct.atoms) mentions.push_back({block, &atom});
      }
    }
    if (touched.returns && task.specification.postcondition) note(*task.specification.postcondition, true);
  }
  return mentions;
}

}  // namespace

Families::Families(const Task& task, const FlowGraph& graph, const Liveness& liveness,
                   const shape::Vocabulary& vocabulary) {
  Ties ties(task.program, graph.blocks().size());
  const std::vector<Mention> mentions = tie_up(task, graph, liveness, ties);
  std::vector<Contribution> parts(1);
  std::map<std::size_t, std::uint32_t> numbers;
  std::set<std::uint32_t> callers{0};
  for (std::size_t block = 0; block < graph.blocks().size(); ++block) {
    const std::uint32_t number = numbers.try_emplace(ties.family(block), parts.size()).first->second;
    parts.resize(numbers.size() + 1);
    for (const PointId point : graph.points(graph.blocks()[block])) {
      by_rank_.push_back(number);
      for (const std::uint32_t part : {0U, number}) parts[part].add(task.program.at(point).command);
      if (std::holds_alternative<command::Call>(task.program.at(point).command)) callers.insert(number);
    }
  }
  for (const Mention& mention : mentions) {
    const auto add_to = [&](Contribution& part) { part.mention(*mention.atom, mention.is_aim); };
    add_to(parts.front());
    if (!mention.member) std::ranges::for_each(parts, add_to);
    const auto number = mention.member ? numbers.find(ties.family(*mention.member)) : numbers.end();
    if (number != numbers.end()) add_to(parts[number->second]);
  }
  const Contribution procedures = contribution_of_procedures(task.program);
  for (const std::uint32_t caller : callers) parts[caller].add(procedures);
  for (const Contribution& part : parts) families_.push_back(part.family(vocabulary));
  families_.front().is_whole = true;
}

bool Families::meets(FlowGraph::Range range, const Family& family) const {
  if (family.is_whole || range.begin >= by_rank_.size()) return true;
  return std::ranges::any_of(std::span(by_rank_).subspan(range.begin, range.end - range.begin),
                             [&](std::uint32_t number) { return &families_[number] == &family; });
}

const Family& Families::of(FlowGraph::Range range) const {
  if (range.begin >= by_rank_.size()) return whole();
  const std::span<const std::uint32_t> numbers =
      std::span(by_rank_).subspan(range.begin, range.end - range.begin);
  return std::ranges::count(numbers, numbers.front()) == std::ssize(numbers) ? families_[numbers.front()]
                                                                             : whole();
}

}  // namespace wp::search
