#include "abduce/guesses.hpp"

#include <algorithm>

#include "shape/vocabulary.hpp"
#include "support/tuning.hpp"

namespace wp::abduce {
namespace {

// Of two that allow the same heaps, the one with the least is the easier to read.
auto weight_of(const Trial& trial) {
  const Heap& heap = trial.guess.heap;
  std::size_t arguments = 0;
  for (const Atom& atom : heap.atoms)
    arguments +=
        atom.is_cell()
            ? 0
            : 1 + static_cast<std::size_t>(std::ranges::count(atom.args, VarKind::bound, &Var::kind));
  return std::pair(arguments, heap.equalities.size() + heap.disequalities.size() + heap.facts.size());
}

class Guesser {
 public:
  explicit Guesser(const Probe& probe) : probe_(probe), definitions_(probe.task().definitions) {}

  std::vector<Trial> run(const Trial& start) && {
    expand(start);
    return widest(std::move(complete_));
  }

 private:
  // A wider guess is no substitute if it still needs cells that this one has accounted for.
  bool gives_way(const Trial& trial, const Trial& other) const {
    return (!other.need || other.need == trial.need) && probe_.is_within(trial, {&other, 1});
  }

  std::vector<Trial> widest(std::vector<Trial> trials) const {
    std::ranges::stable_sort(trials, {}, weight_of);
    std::vector<Trial> kept;
    for (Trial& trial : trials) {
      const auto includes = [&](const Trial& other) { return gives_way(trial, other); };
      if (!probe_.has_model(trial) || std::ranges::any_of(kept, includes)) continue;
      probe_.run(trial, tuning::abduce::kRunsPerRival);
      if (!trial.is_safe || std::ranges::any_of(kept, includes)) continue;
      std::erase_if(kept, [&](const Trial& other) { return gives_way(other, trial); });
      kept.push_back(std::move(trial));
    }
    std::ranges::stable_sort(kept, std::greater<>(), [](const Trial& trial) {
      return std::pair(trial.covered.count(), !trial.need);
    });
    return kept;
  }

  // Chooses the arguments from `position` on in every way, as far as `left` allows.
  void add_calls(Guess& guess, std::size_t position, Var root, std::size_t& left,
                 std::vector<Trial>& safe) const {
    const std::size_t last = guess.heap.atoms.size() - 1;
    const std::vector<Parameter>& parameters =
        definitions_[index(guess.heap.atoms[last].predicate())].parameters;
    if (position == parameters.size()) {
      --left;
      if (std::optional<Trial> trial = probe_.mended(guess)) safe.push_back(std::move(*trial));
      return;
    }
    if (guess.heap.atoms[last].args[position] == root)
      return add_calls(guess, position + 1, root, left, safe);
    const Sort sort = parameters[position].sort;
    std::vector<Var> values = sort == Sort::pointer ? probe_.pointers_of(guess) : probe_.inputs();
    std::erase_if(values, [&](Var var) { return var == root || var.sort() != sort; });
    values.insert(values.begin(), probe_.wildcard(guess, sort));
    if (sort == Sort::pointer) values.insert(values.begin(), kNil);
    for (const Var value : values) {
      guess.heap.atoms[last].args[position] = value;
      if (left > 0) add_calls(guess, position + 1, root, left, safe);
    }
    guess.heap.atoms[last].args[position] = kNil;
  }

  std::vector<Trial> with_predicates(const Guess& closed, Var root) const {
    std::vector<Trial> safe;
    for (std::size_t i = 0; i < definitions_.size(); ++i) {
      const shape::Profile& profile = vocabulary_.profile(id_at<PredId>(i));
      const std::size_t arity = definitions_[i].parameters.size();
      for (std::size_t position = 0; position < arity; ++position) {
        if (!profile.may_allocate.has(position)) continue;
        Guess guess = closed;
        guess.heap.atoms.emplace_back(Atom{id_at<PredId>(i), Args(arity)}).args[position] = root;
        std::size_t left = tuning::abduce::kMostCallsOfPredicate;
        add_calls(guess, 0, root, left, safe);
      }
    }
    return widest(std::move(safe));
  }

  std::optional<Trial> with_cell(Guess guess, Var root, RecordId record) const {
    const Program& program = probe_.task().program;
    guess.heap.atoms.push_back({record, {root}});
    for (std::size_t slot = 0; slot < program.at(record).sorts.size(); ++slot) {
      const Sort sort = program.at(record).sorts[slot];
      const std::optional<std::uint32_t> field = field_at(program, record, slot);
      const std::optional<Var> spare =
          sort == Sort::pointer && field ? probe_.spare(guess, program.fields[*field].name) : std::nullopt;
      if (spare) guess.open.push_back(*spare);
      guess.heap.atoms.back().args.push_back(spare.value_or(probe_.wildcard(guess, sort)));
    }
    return probe_.mended(std::move(guess));
  }

  void expand(Trial trial) {
    if (!trial.need) probe_.run(trial, tuning::abduce::kRunsPerRival);
    if (!trial.is_safe) return;
    if (!trial.need) return complete_.push_back(std::move(trial));
    if (expansions_++ >= tuning::abduce::kMostExpansions) return;
    if (!complete_.empty() && probe_.budget().steps() > last_step_) return;
    Guess closed = trial.guess;
    std::erase(closed.open, *trial.need);
    std::vector<Trial> next = with_predicates(closed, *trial.need);
    if (next.size() > tuning::abduce::kMostPredicatesFollowed)
      next.resize(tuning::abduce::kMostPredicatesFollowed);
    Coverage missed = trial.covered;
    for (const Trial& child : next) missed -= child.covered;
    const Program& program = probe_.task().program;
    for (std::size_t i = 0; i < program.records.size() && (!trial.is_deep || missed.any() || next.empty());
         ++i) {
      if (program.records[i].fields.empty()) continue;
      if (std::optional<Trial> cell = with_cell(closed, *trial.need, id_at<RecordId>(i)))
        next.push_back(std::move(*cell));
    }
    closed.heap.equalities.emplace_back(*trial.need, kNil);
    std::optional<Trial> nil = !trial.is_deep || missed.any() ? probe_.mended(closed) : std::nullopt;
    if (nil) next.push_back(std::move(*nil));
    for (Trial& child : next) expand(std::move(child));
  }

  const Probe& probe_;
  Definitions definitions_;
  shape::Vocabulary vocabulary_{definitions_, probe_.budget()};
  std::vector<Trial> complete_;
  std::size_t expansions_ = 0;
  std::uint64_t last_step_ = probe_.budget().steps() + tuning::abduce::kStepsForAlternatives;
};

}  // namespace

std::vector<Trial> complete_guesses(const Trial& start, const Probe& probe) {
  return Guesser(probe).run(start);
}

}  // namespace wp::abduce
