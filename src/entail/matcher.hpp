// entail/matcher.hpp: the state of one find_match. chaining.cpp searches, and completion.cpp checks a result.
#pragma once

#include "entail/lemmas.hpp"
#include "entail/match.hpp"
#include "kernel/knowledge.hpp"
#include "linear/system.hpp"

namespace wp::entail {

class Matcher {
 public:
  Matcher(const Heap& heap, const Request& request, Lemmas& lemmas);
  std::optional<Match> run(const Clause& pattern);

 private:
  template <typename T, std::size_t N = 16>
  using List = boost::container::small_vector<T, N>;

  // One use of a clause. The pattern is use 0. Its variables are the unknowns from `offset` on.
  struct Use {
    const Clause* clause = nullptr;
    Clause* conjecture = nullptr;  // The same clause, if it may still need its proof.
    std::uint32_t offset = 0;
    std::uint32_t first_goal = 0;  // Its atoms are the goals from here on.
    std::uint32_t goal = 0;        // The goal that it solves.
    std::uint32_t idle = 0;        // How many uses in a row, down to this, have had nothing to consume.
  };
  struct Wanted {
    enum class State : std::uint8_t { pending, in_heap, by_use, hole };
    const Atom* atom = nullptr;
    std::uint32_t owner = 0;
    State state = State::pending;
    std::uint32_t solution = 0;  // An atom of the heap, or a use.
  };
  struct Mark {
    std::size_t trail, unknowns, uses, goals, equations;
  };

  // Each of these says whether the search is over.
  bool solve();
  bool try_heap_atoms(std::uint32_t goal);
  bool try_lemmas(std::uint32_t goal);
  bool try_hypotheses(std::uint32_t goal);
  bool try_rules(std::uint32_t goal);
  bool try_hole(std::uint32_t goal);
  bool try_clause(std::uint32_t goal, Use use, std::optional<AtomIndex> pivot);
  bool consume_and_solve(std::uint32_t goal, AtomIndex atom);
  bool complete();

  std::optional<std::uint32_t> next_goal() const;
  int priority_of(const Wanted& goal) const;
  bool is_available(AtomIndex atom) const;
  bool touches(const Wanted& goal, const Atom& atom) const;
  bool start_use(Use use);
  bool may_hold(const Use& use) const;

  Var resolved(Var term) const;
  Var term(Var var, std::uint32_t offset) const;
  Var argument(const Wanted& goal, std::size_t position) const;
  bool unify(Var one, Var other);
  Mark mark() const;
  void undo(const Mark& mark);

  void choose_pointers();
  bool check_pointers(std::uint32_t use, std::vector<Doubt>& doubts) const;
  bool check_outside(std::uint32_t use, Var var, std::vector<Doubt>& doubts) const;
  std::vector<Fact> wanted_facts() const;
  bool may_settle();
  bool settle_integers(Match& match);
  void describe(Match& match) const;
  void describe_steps(Match& match) const;
  void assess(const Use& use, Losses& losses) const;
  Atom instance(const Wanted& goal) const;
  AtomIndex position(const Wanted& goal) const;

  const Heap& heap_;
  const Request& request_;
  Lemmas& lemmas_;
  const Theory& theory_;
  kernel::Knowledge known_;
  std::optional<linear::System> integers_;
  linear::Constraints settled_;  // What may_settle has let pass.

  List<Var, 64> unknowns_;  // Each stands for itself until it is bound.
  List<std::uint32_t, 64> trail_;
  List<Use> uses_;
  List<Wanted, 32> goals_;
  List<VarPair, 4> equations_;   // Between integers of the heap, left to arithmetic.
  List<std::int32_t> consumer_;  // For each atom of the heap: a goal, or -1.
  std::size_t used_ = 0;
  std::size_t cells_ = 0;
  std::size_t cells_used_ = 0;
  bool has_hole_ = false;
  int integer_failures_ = 0;
  std::int64_t fuel_;

  std::optional<Match> best_;
  int best_score_;
};

}  // namespace wp::entail
