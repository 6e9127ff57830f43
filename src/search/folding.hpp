// search/folding.hpp: choosing one fold: which atoms become which predicate, and what that forgets.
#pragma once

#include "entail/lemmas.hpp"
#include "entail/match.hpp"
#include "kernel/knowledge.hpp"
#include "search/families.hpp"
#include "search/precision.hpp"
#include "search/survey.hpp"

namespace wp::search {

// From the least harmful to the most.
enum class Loss : std::uint8_t { nothing, contents, pointer };

struct Folding {
  entail::Match match;
  Loss loss = Loss::nothing;
  int score = 0;  // Higher is better.

  const Atom& result() const { return match.instance.atoms.front(); }
};

class Folder {
 public:
  // A summary must hide a variable and take several atoms. A lift may take just one.
  enum class Purpose : std::uint8_t { summary, lift };

  // All must outlive the folder. `derived` may grow meanwhile.
  Folder(entail::Lemmas& lemmas, const Precision& precision, const Family& family,
         const std::vector<PredId>& derived, std::function<bool(Var)> is_cursor)
      : lemmas_(lemmas),
        theory_(lemmas.theory()),
        precision_(precision),
        family_(family),
        derived_(derived),
        is_cursor_(std::move(is_cursor)) {}

  const Precision& precision() const { return precision_; }
  bool has_aims() const { return !family_.aims.empty(); }

  // The predicates to fold into, the most readable first.
  const std::vector<PredId>& targets();
  // Both come beside the family's predicates.
  void offer(std::vector<PredId> predicates) { offered_ = std::move(predicates); }
  void prefer(std::vector<PredId> patterns);

  std::optional<Folding> fold(const Survey& survey, AtomIndex start, PredId target, Purpose purpose);
  std::optional<Folding> best_fold(const Survey& survey, AtomIndex start);  // As a summary.

 private:
  shape::Fit fit() const { return precision_.keeps(Detail::guards) ? shape::Fit::tight : shape::Fit::loose; }
  bool is_pattern(PredId target) const;
  bool is_kept(const Survey& survey, AtomIndex atom) const;
  void add_source(PredId predicate);  // It and its segments become targets.
  const entail::Clause& pattern(PredId target);
  std::optional<Loss> loss_of(const Survey& survey, const entail::Match& match, Purpose purpose) const;
  bool has_no_hole(const Atom& atom) const;
  bool has_costly_guard(const Atom& atom) const;
  void fit_integers_to_hole(const Heap& heap, Folding& folding);

  entail::Lemmas& lemmas_;
  entail::Theory& theory_;
  const Precision& precision_;
  const Family& family_;
  const std::vector<PredId>& derived_;
  std::function<bool(Var)> is_cursor_;
  std::size_t derived_seen_ = 0;
  bool has_own_targets_ = false;  // Segments are derived only when a fold is first needed.
  std::vector<PredId> offered_, preferred_;
  std::vector<PredId> aims_;
  std::vector<PredId> targets_;
  std::map<PredId, entail::Clause> patterns_;
};

// If the atom is a segment: values for the integers at its hole, with which the other atoms fill the hole.
std::vector<Fact> values_at_hole(const Atom& atom, const Heap& heap, const std::vector<bool>& blocked,
                                 entail::Request::Mode mode, entail::Lemmas& lemmas);

// The pairs whose difference shows that the atom has a cell, or that an argument is not nil.
std::vector<VarPair> emptiness_tests(const Atom& atom, const shape::Vocabulary& vocabulary);

}  // namespace wp::search
