#include "abduce/gap.hpp"

#include <algorithm>

#include "abduce/guesses.hpp"
#include "learn/learner.hpp"
#include "logic/print.hpp"
#include "shape/segments.hpp"
#include "support/tuning.hpp"

namespace wp::abduce {
namespace {

bool has_name(const std::vector<syntax::ast::Name>& names, const std::string& name) {
  return std::ranges::find(names, name, &syntax::ast::Name::text) != names.end();
}

// A contract can speak of no local variable.
std::vector<Var> inputs_of(const Task& task, const Question& question, Budget& budget) {
  const syntax::ast::File& tree = question.draft.tree();
  const Liveness liveness(task, budget);
  std::vector<Var> inputs;
  std::ranges::copy_if(liveness.at(PointId{}), std::back_inserter(inputs), [&](Var var) {
    const std::string& name = task.program.variables[var.index()];
    const std::optional<std::size_t> procedure = question.gap.procedure;
    return !task.program.temporary[var.index()] &&
           (!procedure || has_name(tree.procedures[*procedure].parameters, name) ||
            has_name(tree.globals, name));
  });
  return inputs;
}

// The task with predicates for what the runs need, and for segments of that.
Task with_learned(Task task, const Probe& probe) {
  const learn::Tests tests(task, probe.budget());
  const std::vector<learn::Sample> samples = probe.footprints(tests);
  const std::vector<learn::Forest> forests = learn::forests_of(samples, task.program, probe.budget());
  shape::Vocabulary vocabulary(task.definitions, probe.budget());
  learn::Learner learner(vocabulary.definitions(), learn::all_of(task.definitions), task.program, tests,
                         probe.budget());
  const std::vector<PredId> plain = learner.learn(forests, learn::Sight::pointers);
  learner.learn(forests, learn::Sight::patterns);
  vocabulary.define(learner.predicates());
  shape::Segments segments(vocabulary);
  for (const PredId id : plain) segments.from(id, shape::Fit::loose);
  return task;
}

// The disjuncts that were proved with one set of predicates.
class Answer {
 public:
  Answer(const Question& question, Task task, std::vector<Var> inputs, std::size_t known, smt::Solver& solver,
         Budget& budget)
      : question_(question), probe_(std::move(task), std::move(inputs), solver, budget), known_(known) {
    const std::optional<Trial> start = probe_.mended(probe_.blank());
    if (!start) return;
    is_deep_ = start->is_deep;
    choose(complete_guesses(*start, probe_));
    is_full_ = start->covered.is_subset_of(covered_);
  }

  const Probe& probe() const { return probe_; }
  // Cells without a bound need a predicate, whatever the few that were written out may cover.
  auto merit() const {
    const bool is_bounded =
        std::ranges::none_of(chosen_, [](const Trial& trial) { return trial.guess.has_predicate(); });
    return std::tuple(!chosen_.empty(), !is_deep_ || !is_bounded, covered_.count());
  }
  bool is_good() const { return is_full_ && std::get<0>(merit()) && std::get<1>(merit()); }

  std::optional<Filled> filled() const {
    if (chosen_.empty()) return std::nullopt;
    Filled result{filling_of(chosen_), unreached()};
    if (question_.gap.kind != syntax::Gap::Kind::contract) return result;
    for (const std::string& postcondition : postconditions()) {
      result.filling.postcondition = postcondition;
      if (question_.is_proved(result.filling)) return result;
    }
    result.filling.postcondition.reset();
    return result;
  }

 private:
  // A guess joins the answer if it reaches more, or if plain cells may come to say more than a predicate did.
  void choose(std::vector<Trial> guesses) {
    covered_.resize(2 * probe_.task().program.points.size());
    std::vector<Trial> plain;
    std::size_t tries = 0;
    for (Trial& trial : guesses) {
      if (!chosen_.empty() && trial.covered.is_subset_of(covered_)) {
        if (!trial.guess.has_predicate()) plain.push_back(std::move(trial));
      } else if (chosen_.size() < tuning::abduce::kMostDisjuncts && tries++ < tuning::abduce::kMostProofs &&
                 confirm(trial)) {
        covered_ |= trial.covered;
        chosen_.push_back(std::move(trial));
      }
    }
    std::ranges::copy_if(chosen_, std::back_inserter(plain),
                         [](const Trial& trial) { return !trial.guess.has_predicate(); });
    const auto is_replaced = [&](const Trial& trial) { return probe_.is_within(trial, plain); };
    if (!is_deep_ && !chosen_.empty() && plain.size() <= tuning::abduce::kMostDisjuncts &&
        std::ranges::all_of(chosen_, is_replaced) && question_.is_proved(filling_of(plain)))
      chosen_ = std::move(plain);
  }

  // Random runs say little of termination, so signs and orders of the integers are tried here.
  bool confirm(Trial& trial) const {
    const auto holds_with = [&](const std::vector<Fact>& facts) {
      Trial guarded{trial.guess};
      guarded.guess.heap.conjoin({.facts = facts});
      return question_.is_proved(filling_of({&guarded, 1}));
    };
    if (holds_with({})) return true;
    for (std::vector<Fact> facts : guards()) {
      if (!holds_with(facts)) continue;
      for (std::size_t i = facts.size(); facts.size() > 1 && i-- > 0;) {
        std::vector<Fact> fewer = facts;
        fewer.erase(fewer.begin() + static_cast<std::ptrdiff_t>(i));
        if (holds_with(fewer)) facts = std::move(fewer);
      }
      trial.guess.heap.conjoin({.facts = facts});
      trial.models.reset();
      return true;
    }
    return false;
  }

  std::vector<std::vector<Fact>> guards() const {
    std::vector<Expr> numbers;
    for (const Var var : probe_.inputs()) {
      if (var.is_number() && numbers.size() < tuning::abduce::kMostGuardedIntegers)
        numbers.push_back(Expr::variable(var));
    }
    std::vector<std::vector<Fact>> all(numbers.empty() ? 0 : 2);
    for (const Expr& number : numbers) {
      all[0].push_back({number, Relation::greater_equal, Expr()});
      all[1].push_back({number, Relation::greater, Expr()});
      all.push_back({{number, Relation::less_equal, Expr()}});
      for (const Expr& other : numbers) {
        if (other != number) all.insert(all.begin() + 2, {{number, Relation::less_equal, other}});
      }
    }
    return all;
  }

  // A word that occurs anywhere in the draft is avoided, which is simpler than to ask what it is there.
  void give_names(const std::vector<PredId>& own, bool may_repeat_earlier, Definitions& definitions) const {
    const auto is_taken = [&](const std::string& name) {
      return question_.draft.mentions(name) || std::ranges::count(definitions, name, &Predicate::name) > 0 ||
             (!may_repeat_earlier && question_.defined.contains(name));
    };
    for (std::size_t i = known_; i < definitions.size(); ++i) definitions[i].name.clear();
    for (const PredId id : own) {
      std::string stem = probe_.task().definitions[index(id)].name;
      stem.erase(stem.find_last_not_of("0123456789") + 1);
      std::string name = stem;
      for (int number = 2; is_taken(name); ++number) name = stem + std::to_string(number);
      definitions[index(id)].name = name;
    }
  }

  syntax::Filling filling_of(std::span<const Trial> trials) const {
    Definitions definitions = probe_.task().definitions;
    Formula formula;
    for (const Trial& trial : trials) formula.push_back(trial.guess.heap);
    std::vector<PredId> own = shape::Vocabulary(definitions, probe_.budget()).reached_from(formula);
    std::erase_if(own, [&](PredId id) { return index(id) < known_; });
    give_names(own, true, definitions);
    const auto clashes = [&](PredId id) {
      const auto earlier = question_.defined.find(definitions[index(id)].name);
      return earlier != question_.defined.end() &&
             earlier->second != to_string(definitions[index(id)], definitions);
    };
    if (std::ranges::any_of(own, clashes)) give_names(own, false, definitions);
    syntax::Filling filling;
    for (const PredId id : own) filling.definitions.push_back(to_string(definitions[index(id)], definitions));
    for (const Trial& trial : trials) filling.disjuncts.push_back(probe_.atoms_of(trial.guess, definitions));
    return filling;
  }

  // That nothing is left, or the same structures, or one of them at a result instead or as well.
  std::vector<std::string> postconditions() const {
    std::vector<Trial> guesses(1);
    const Program& program = probe_.task().program;
    const Guess& guess = chosen_.front().guess;
    const Trial same{{.heap = {.atoms = guess.heap.atoms}, .spares = guess.spares}};
    if (chosen_.size() == 1 && !guess.heap.atoms.empty()) guesses.push_back(same);
    for (const syntax::ast::Name& result :
         question_.draft.tree().procedures[question_.gap.procedure.value()].results) {
      const auto name = std::ranges::find(program.variables, result.text);
      if (name == program.variables.end() || chosen_.size() > 1) continue;
      const Var var = program.variable(static_cast<std::size_t>(name - program.variables.begin()));
      for (std::size_t i = 0; i < guess.heap.atoms.size() && !var.is_integer(); ++i) {
        Atom moved = guess.heap.atoms[i];
        moved.args.front() = var;
        guesses.emplace_back(same).guess.heap.atoms[i] = moved;
        guesses.emplace_back(same).guess.heap.atoms.push_back(moved);
        if (guess.heap.atoms.size() > 1) guesses.emplace_back(same).guess.heap.atoms = {moved};
      }
    }
    std::vector<std::string> texts;
    for (const Trial& each : guesses) {
      // With the precondition in front, the predicates get the same names.
      syntax::Filling both = filling_of(std::vector{chosen_.front(), each});
      both.disjuncts.erase(both.disjuncts.begin());
      const std::string text = question_.draft.formula_of(question_.gap, both);
      if (text.find('\'') == std::string::npos) texts.push_back(text);
    }
    return texts;
  }

  std::vector<Span> unreached() const {
    const Program& program = probe_.task().program;
    Coverage covered(covered_.size());
    for (Trial trial : chosen_) {
      probe_.run(trial, tuning::abduce::kRunsForReport);
      covered |= trial.covered;
    }
    std::vector<Span> spans;
    for (const Line& line : program.lines) {
      if (line.kind != Line::Kind::command || line.first == line.end ||
          procedure_at(program, line.first) != nullptr)
        continue;
      if (!covered[2 * index(line.first)] && !covered[2 * index(line.first) + 1] &&
          !ends_run(program.at(line.first).command))
        spans.push_back(line.span);
    }
    return spans;
  }

  const Question& question_;
  Probe probe_;
  std::size_t known_;  // The predicates before those that were learned.
  std::vector<Trial> chosen_;
  Coverage covered_;
  bool is_deep_ = false;
  bool is_full_ = false;
};

}  // namespace

std::optional<Filled> fill(const Question& question, smt::Solver& solver, Budget& budget) {
  const Task task = question.draft.task_for(question.gap, question.property);
  const std::vector<Var> inputs = inputs_of(task, question, budget);
  const Answer first(question, task, inputs, task.definitions.size(), solver, budget);
  if (first.is_good()) return first.filled();
  Task richer = with_learned(task, first.probe());
  if (richer.definitions.size() == task.definitions.size()) return first.filled();
  const Answer second(question, std::move(richer), inputs, task.definitions.size(), solver, budget);
  return (second.merit() > first.merit() ? second : first).filled();
}

}  // namespace wp::abduce
