#include "symbolic/fingerprint.hpp"

#include <algorithm>

#include "support/hash.hpp"
#include "support/tuning.hpp"

namespace wp::symbolic {
namespace {

// Names the classes of pointers in the order in which it reaches them.
class Survey {
 public:
  Survey(const Path& path, const std::vector<std::vector<bool>>& ignored_slots)
      : path_(path),
        ignored_slots_(ignored_slots),
        memory_(path.memory),
        names_(memory_.pointers()),
        seen_(path.folded.size()) {
    name(kNilPointer);
    add(index(path.point));
  }

  void visit(const Term& term) {
    if (term.number) numbers.push_back(term.number);
    add(term.number ? 0 : name(term.pointer));
  }

  // Follows the cells and the predicates at the pointers named so far.
  void close() {
    do {
      for (; done_ < order_.size(); ++done_) {
        const Pointer pointer = order_[done_];
        add(memory_.is_allocated(pointer) ? 2 + memory_.slots(pointer).size()
            : memory_.is_taken(pointer)   ? 1
                                          : 0);
        if (!memory_.is_allocated(pointer)) continue;
        const std::span<const Term> slots = memory_.slots(pointer);
        const std::size_t record = index(memory_.record(pointer));
        if (record != 0) add(record);
        const std::size_t listed = record < ignored_slots_.size() ? ignored_slots_[record].size() : 0;
        for (std::size_t slot = 0; slot < slots.size(); ++slot) {
          if (slot >= listed || !ignored_slots_[record][slot]) visit(slots[slot]);
        }
      }
    } while (visit_predicates());
  }

  void visit_stack() {
    for (const Term& term : path_.store) visit(term);
    for (const Activation* activation : path_.stack.events()) {
      add(index(activation->call));
      for (const Term& term : activation->saved) visit(term);
    }
    close();
  }

  void visit_garbage() {
    for (const Pointer address : memory_.allocated()) {
      if (names_[index(address)] != 0) continue;
      add(name(address));
      close();
    }
    for (std::size_t at = 0; at < seen_.size(); ++at) {
      if (!seen_[at]) visit_predicate(at);
    }
    close();
  }

  std::uint64_t shape(Budget& budget) const {
    std::uint64_t apart = 0;
    for (const auto& [left, right] : memory_.disequalities()) {
      const std::uint32_t first = names_[index(memory_.root(left))];
      const std::uint32_t second = names_[index(memory_.root(right))];
      const bool implied = memory_.is_allocated(left) && memory_.is_allocated(right);
      if (first != 0 && second != 0 && !implied)
        apart += mixed(std::min(first, second), std::uint64_t{std::max(first, second)} << 32U);
    }
    // A freed address may be that of a cell made since.
    for (std::size_t freed = 1; freed < order_.size(); ++freed) {
      if (memory_.is_allocated(order_[freed]) || !memory_.is_taken(order_[freed])) continue;
      budget.spend(order_.size() * memory_.size() / 128);
      for (std::size_t other = 1; other < order_.size(); ++other) {
        if (memory_.is_taken(order_[other]) && !memory_.share_a_moment(order_[freed], order_[other])) {
          apart += mixed(~freed, other << 32U);
        }
      }
    }
    budget.spend(1 + (order_.size() + numbers.size()) / 8 + (memory_.size() + work_) / 64);
    return mixed(hash_, apart);
  }

  std::uint64_t with_integers(std::uint64_t hash, Budget& budget) const {
    std::vector<Var> symbols;
    for (const auto& number : numbers) {
      hash = mixed(hash, hash_of(*number));
      for (const WideForm::Term& summand : number->terms) symbols.push_back(summand.first);
    }
    if (!symbols.empty()) budget.spend((symbols.size() + path_.integers.size()) / 32);
    return mixed(hash, path_.integers.hash_about(symbols));
  }

  std::vector<std::shared_ptr<const WideForm>> numbers;

 private:
  void add(std::uint64_t word) { hash_ = mixed(hash_, word); }

  std::uint32_t name(Pointer pointer) {
    std::uint32_t& given = names_[index(memory_.root(pointer))];
    if (given == 0) {
      order_.push_back(memory_.root(pointer));
      given = static_cast<std::uint32_t>(order_.size());
    }
    return given;
  }

  void visit_predicate(std::size_t position) {
    seen_[position] = true;
    add(index(path_.folded[position].predicate));
    for (const Term& arg : path_.folded[position].args) visit(arg);
  }

  bool visit_predicates() {
    std::vector<std::pair<std::uint32_t, std::size_t>> reached;
    work_ += seen_.size();
    for (std::size_t at = 0; at < seen_.size(); ++at) {
      for (const Term& arg : path_.folded[at].args) {
        const std::uint32_t given = names_[index(memory_.root(arg.pointer))];
        if (seen_[at] || given <= 1) continue;
        reached.emplace_back(given, at);
        break;
      }
    }
    std::ranges::sort(reached);
    for (const auto& entry : reached) visit_predicate(entry.second);
    return !reached.empty();
  }

  const Path& path_;
  const std::vector<std::vector<bool>>& ignored_slots_;
  const Memory& memory_;
  std::vector<std::uint32_t> names_;  // By root. Nil is 1, and 0 means not reached.
  std::vector<Pointer> order_;
  std::vector<bool> seen_;  // By position in Path::folded.
  std::size_t done_ = 0;
  std::size_t work_ = 0;
  std::uint64_t hash_ = 0;
};

}  // namespace

Fingerprint fingerprint(const Path& path, std::span<const Var> live, bool with_garbage, Budget& budget,
                        const std::vector<std::vector<bool>>& ignored_slots) {
  Survey survey(path, ignored_slots);
  budget.spend(live.size() / 32);
  for (const Var var : live) survey.visit(path.store[var.index()]);
  survey.close();
  Fingerprint result;
  result.shape = survey.shape(budget);
  result.state = result.whole = survey.with_integers(result.shape, budget);
  result.numbers = survey.numbers;
  // A deep stack would cost its length at each step, so such a path is told apart by its age.
  if (path.depth() > tuning::symbolic::kDeepestStackCompared) {
    result.whole = mixed(mixed(result.whole, path.steps), path.unfoldings);
    return result;
  }
  if (path.depth() > 0) survey.visit_stack();
  if (with_garbage) survey.visit_garbage();
  if (with_garbage || path.depth() > 0) result.whole = survey.with_integers(survey.shape(budget), budget);
  return result;
}

}  // namespace wp::symbolic
