#include "syntax/lower_claim.hpp"

#include "syntax/lower_formula.hpp"

namespace wp::syntax {
namespace {

class ContractLowering {
 public:
  ContractLowering(const Frame& frame, const Checked& file) : frame_(&frame), file_(&file) {}

  Contract run(const ast::Specification& written, const ast::Formula& postcondition) && {
    const Meaning before = [&](const ast::Expression& name, bool /*is_old*/) { return at_call(name); };
    const Meaning after = [&](const ast::Expression& name, bool is_old) { return at_return(name, is_old); };
    contract_.span = written.span;
    contract_.precondition = lower_formula(written.precondition, *file_, before).formula;
    contract_.postcondition = lower_formula(postcondition, *file_, after).formula;
    for (Heap& disjunct : contract_.precondition) disjunct.conjoin(ties_);
    contract_.measures = measures();
    return std::move(contract_);
  }

  // With the logical variables that have been met.
  std::vector<OfferedMeasure> measures() {
    return lower_measures(frame_->routine().procedure->measures, *file_,
                          [&](const ast::Expression& name, bool /*is_old*/) -> std::optional<Var> {
                            const Variable* known = frame_->routine().find(name.text);
                            const bool is_given = known != nullptr && (known->is_parameter || known->global);
                            if (!is_given && !logical_.contains(std::string(name.text))) return std::nullopt;
                            return at_call(name);
                          });
  }

 private:
  Var at_call(const ast::Expression& name) {
    const Variable* known = frame_->routine().find(name.text);
    if (known != nullptr && (known->is_parameter || known->global)) return frame_->variable(name.text);
    return logical(std::string(name.text), name.sort).first;
  }

  Var at_return(const ast::Expression& name, bool is_old) {
    const Variable* known = frame_->routine().find(name.text);
    if (known == nullptr || known->is_local()) return at_call(name);
    const Var var = frame_->variable(name.text);
    if (!is_old && (known->is_result || (known->global && frame_->routine().may_assign(*known)))) return var;
    const auto [initial, is_new] = logical("old(" + std::string(name.text) + ")", name.sort);
    if (!is_new || (!known->is_parameter && !known->global)) return initial;
    if (var.is_integer()) {
      ties_.facts.push_back({Expr::variable(var), Relation::equal, Expr::variable(initial)});
    } else {
      ties_.equalities.emplace_back(var, initial);
    }
    return initial;
  }

  std::pair<Var, bool> logical(const std::string& name, Sort sort) {
    const auto number = static_cast<std::uint32_t>(logical_.size());
    const auto [entry, is_new] = logical_.try_emplace(name, VarKind::parameter, number, sort);
    if (is_new) contract_.logical_names.push_back(name);
    return {entry->second, is_new};
  }

  const Frame* frame_;
  const Checked* file_;
  Contract contract_;
  std::unordered_map<std::string, Var> logical_;
  Heap ties_;  // Between parameters and the logical variables that keep their values.
};

}  // namespace

Specification lower_specification(const Claim& claim, const Checked& file) {
  const Frame frame(file, claim);
  const ast::Specification& written = *claim.written;
  LoweredFormula before = lower_formula(written.precondition, file, [&](const ast::Expression& name, bool) {
    return frame.in_precondition(name.text);
  });
  Specification specification{.name = claim.name,
                              .precondition = std::move(before.formula),
                              .precondition_span = written.precondition.span,
                              .precondition_names = std::move(before.names),
                              .procedure = claim.procedure(),
                              .lemma = claim.lemma()};
  if (file.tree.tracks_cells && claim.routine == &file.main()) {
    specification.keepers.emplace();
    for (const std::size_t global : claim.routine->globals_used) {
      if (!frame.global(global).is_integer()) specification.keepers->push_back(frame.global(global));
    }
  }
  if (!written.postcondition) return specification;
  LoweredFormula after = lower_formula(
      *written.postcondition, file,
      [&](const ast::Expression& name, bool is_old) { return frame.in_postcondition(name.text, is_old); });
  specification.postcondition = std::move(after.formula);
  specification.postcondition_span = written.postcondition->span;
  specification.postcondition_names = std::move(after.names);
  return specification;
}

std::vector<Contract> lower_contracts(const Frame& frame, const Checked& file) {
  std::vector<Contract> contracts;
  for (const ast::Specification& written : *frame.routine().specifications) {
    if (written.postcondition)
      contracts.push_back(ContractLowering(frame, file).run(written, *written.postcondition));
  }
  return contracts;
}

std::vector<OfferedMeasure> lower_measures(const Frame& frame, const Checked& file) {
  return ContractLowering(frame, file).measures();
}

std::vector<StatedLemma> lower_lemmas(const Claim& claim, const Checked& file) {
  std::vector<StatedLemma> lemmas;
  for (const ast::Lemma& lemma : file.tree.lemmas) {
    if (&lemma == claim.routine->lemma) break;
    std::unordered_map<std::string_view, Var> parameters;
    const Meaning meaning = [&](const ast::Expression& name, bool /*is_old*/) {
      const auto number = static_cast<std::uint32_t>(parameters.size());
      return parameters.try_emplace(name.text, VarKind::parameter, number, name.sort).first->second;
    };
    lemmas.push_back({lower_formula(lemma.premise(), file, meaning).formula,
                      lower_formula(lemma.conclusion(), file, meaning).formula, lemma.name.span});
  }
  return lemmas;
}

}  // namespace wp::syntax
