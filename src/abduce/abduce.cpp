#include "abduce/abduce.hpp"

#include <algorithm>

#include "abduce/gap.hpp"
#include "support/tuning.hpp"
#include "verify/verify.hpp"

namespace wp::abduce {
namespace {

using syntax::Draft;
using syntax::Filling;
using syntax::Gap;

class Abducer {
 public:
  Abducer(const Draft& draft, Property property, Budget& budget, const Log& log)
      : draft_(draft), property_(property), budget_(budget), log_(log), fillings_(draft.gaps().size()) {}

  Result run() && {
    for (std::size_t i = 0; i < fillings_.size() && !result_.obstacle; ++i) fill_gap(i);
    if (!result_.obstacle) check_all();
    return std::move(result_);
  }

 private:
  verify::Verdict verdict_on(const Task& task, std::uint64_t effort) {
    ++result_.proofs_tried;
    verify::Verdict verdict = verify::verify(task, budget_, {}, effort);
    if (const auto* stopped = std::get_if<verify::OutOfBudget>(&verdict.outcome))
      throw Exhausted(stopped->resource);
    return verdict;
  }

  bool is_proved(std::size_t position, const Filling& filling) {
    const Gap& gap = draft_.gaps()[position];
    fillings_[position] = filling;
    const verify::Verdict verdict =
        verdict_on(Draft::task_in(draft_.module_of(draft_.text_with(fillings_)), gap, property_),
                   tuning::abduce::kStepsPerProof);
    fillings_[position] = {};
    const bool holds = std::holds_alternative<verify::Proved>(verdict.outcome) && !verdict.vacuous;
    if (log_)
      log_((holds ? "proved: " : "not proved: ") + draft_.formula_of(gap, filling) +
           (filling.postcondition ? " to " + *filling.postcondition : ""));
    return holds;
  }

  void fill_gap(std::size_t position) {
    const Gap& gap = draft_.gaps()[position];
    const std::optional<Filled> filled =
        fill({draft_, gap, property_, [&](const Filling& filling) { return is_proved(position, filling); },
              defined_},
             solver_, budget_);
    std::optional<std::string> procedure;
    if (gap.procedure) procedure = draft_.tree().procedures[*gap.procedure].name.text;
    if (!filled) {
      result_.obstacle = {origin(gap.place),
                          "no precondition was found for " + procedure.value_or("the main program"),
                          "write one, or a part of one beside a placeholder such as rest(x)"};
      return;
    }
    const Filling& filling = fillings_[position] = filled->filling;
    for (const std::string& text : filling.definitions)
      defined_.emplace(text.substr(0, text.find(' ')), text);
    Inferred& inferred = result_.inferred.emplace_back(
        Inferred{procedure, origin(gap.place), draft_.as_written(draft_.formula_of(gap, filling))});
    if (filling.postcondition) inferred.postcondition = draft_.as_written(*filling.postcondition);
    inferred.definitions = filling.definitions;
    for (const Span command : filled->unreached) {
      if (std::ranges::count(inferred.unreached, origin(command)) == 0)
        inferred.unreached.push_back(origin(command));
    }
  }

  Span origin(Span span) const { return draft_.sources().origin(span); }

  // The user's own claims must hold too, and the disjuncts of a precondition were proved only one by one.
  void check_all() {
    std::string text = draft_.text_with(fillings_);
    const syntax::Module module = draft_.module_of(text);
    for (const syntax::Claim& claim : module.claims()) {
      if (std::holds_alternative<verify::Proved>(verdict_on(module.task(claim, property_), 0).outcome))
        continue;
      result_.obstacle = {
          origin(draft_.place_of(claim)),
          (claim.key() ? "the claim " + *claim.key() : "the main program's claim") + " was not proved",
          "while_prove says why"};
      return;
    }
    result_.warnings = module.warnings_text();
    result_.text = std::move(text);
  }

  const Draft& draft_;
  Property property_;
  Budget& budget_;
  const Log& log_;
  smt::Solver solver_{budget_};
  std::vector<Filling> fillings_;
  std::map<std::string, std::string> defined_;
  Result result_;
};

}  // namespace

Result abduce(const Draft& draft, Property property, Budget& budget, const Log& log) {
  return Abducer(draft, property, budget, log).run();
}

}  // namespace wp::abduce
