// interpret/pointer_facts.hpp: what is known of the live pointers of a confined run, at one point.
//
// Invariant: each pointer in reach of the live variables is nil or leads to a cell of one record, with all
// its slots. We choose nil for each pointer that the program leaves open, and an unused address for each new
// cell. A cell may be freed only through its last pointer. So only nil can make a dereference fail.
#pragma once

#include <boost/container/flat_set.hpp>
#include <optional>
#include <span>

#include "interpret/sharing.hpp"
#include "program/program.hpp"

namespace wp::interpret {

class PointerFacts {
 public:
  // The state must meet the invariant. Following who shares a cell costs time, and only serves `free`.
  PointerFacts(const State& state, std::span<const Var> live, bool allows_free);

  // Runs a command other than a test; false if it might fault, end the run or break the invariant.
  bool run(const Command& command, const Program& program, RecordId record, std::span<const Var> live_after);
  bool assume(const command::PointerTest& test, bool outcome);  // False if it cannot come out so.
  void keep_only(std::span<const Var> live);

  bool covers(const PointerFacts& other) const;  // Every state that fits the other fits this.
  void widen(const PointerFacts& other);
  std::size_t size() const { return known_.size(); }

 private:
  struct Known {
    enum class Kind : std::uint8_t {
      nil,          // var = nil
      cell,         // var != nil
      slot_cell,    // var.slot != nil
      slot_copied,  // var.slot = copy
    };
    Kind kind = Kind::nil;
    Var var;
    std::uint32_t slot = 0;
    Var copy;
    auto operator<=>(const Known&) const = default;
  };

  bool is_nil(Var var) const { return var.is_nil() || known_.contains({Known::Kind::nil, var}); }
  bool is_cell(Var var) const { return known_.contains({Known::Kind::cell, var}); }
  template <typename Unwanted>
  void drop(const Unwanted& unwanted);
  void overwrite(Var target, bool nil, bool cell);
  bool learn(Var var, Var other, bool equal);
  void unlink_copies(Var base, std::optional<std::uint32_t> slot);

  bool apply(const command::Assign& assign);
  bool apply(const command::Load& load);
  bool apply(const command::Store& store);
  bool apply(const command::Free& release);
  bool make_up(Var target, bool is_new_cell);

  boost::container::flat_set<Known> known_;
  std::optional<Sharing> sharing_;
};

}  // namespace wp::interpret
