// learn/tests.hpp: the questions about the integers of a cell by which the learner tells cells apart.
#pragma once

#include "learn/flows.hpp"
#include "learn/walker.hpp"

namespace wp::learn {

// For each field, the program's comparisons of it with a constant or with an earlier field of the same cell,
// and whether it holds one of the constants that the program gives it.
class Tests {
 public:
  Tests(const Task& task, Budget& budget);
  // Two bits for each test of the slot: whether the path has settled it, and how.
  std::uint32_t outcomes(RecordId record, std::size_t slot, std::span<const symbolic::Term> values,
                         Path& path) const;
  // `values` has a variable for each slot up to this one.
  std::vector<Fact> facts(RecordId record, std::size_t slot, std::uint32_t outcomes,
                          std::span<const Var> values, Budget& budget) const;

 private:
  struct Test {
    Fact fact;  // Over Flows::kSubject and kOther.
    std::optional<std::uint32_t> other;
  };
  static constexpr Var kOther{VarKind::parameter, 1, Sort::integer};

  void add(std::uint32_t field, Test test);
  void add_pairs();
  std::span<const Test> of(RecordId record, std::size_t slot) const;
  std::optional<std::size_t> second_slot(const Test& test, RecordId record, std::size_t slot) const;

  const Program& program_;
  std::map<std::uint32_t, std::vector<Test>> by_field_;
};

}  // namespace wp::learn
