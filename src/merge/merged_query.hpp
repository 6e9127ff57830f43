// merge/merged_query.hpp: bounded verification in one SMT query, with states merged where paths join.
//
// The query grows with the size of the unrolled program, not with its number of paths.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>

#include "symbolic/bounds.hpp"
#include "symbolic/executor.hpp"

namespace wp::merge {

using symbolic::Bounds;
using symbolic::Executor;

class MergedQuery {
 public:
  // Throws TooLarge if building the query takes more than `effort` steps. The executor must outlive it.
  MergedQuery(const Executor& executor, const Bounds& bounds, std::uint64_t effort = UINT64_MAX);
  MergedQuery(const MergedQuery&) = delete;
  MergedQuery& operator=(const MergedQuery&) = delete;
  ~MergedQuery();

  // An SMT-LIB script that is satisfiable exactly if some run within the bounds faults.
  std::string script() const;

  struct Answer {
    bool is_decided = false;
    std::optional<interpret::Replayed> fault;
  };
  // `effort` is in the solver's steps, and 0 means no limit.
  Answer find_fault(std::uint64_t effort = 0) const;

  std::size_t most_cells() const;   // In an initial heap.
  bool unrolls_every_loop() const;  // As far as can be seen without the solver.
  // Set if it was too few to list the shapes of the precondition or the postcondition.
  std::optional<std::uint64_t> most_unfoldings() const;

  bool omits_larger_heaps() const;  // The precondition may allow them.
  bool cuts_precondition() const;   // It may allow states that take more unfoldings.
  bool omits_heaps() const { return omits_larger_heaps() || cuts_precondition(); }
  // These two ask the solver.
  bool cuts_runs() const;  // Some run may need more iterations.
  bool cuts_postcondition()
      const;  // Some final state may take more unfoldings to judge. It counts as no fault.
  bool covers_everything() const { return !omits_heaps() && !cuts_runs() && !cuts_postcondition(); }

 private:
  bool may_hold(const std::string& truth) const;

  class Unrolling;
  std::unique_ptr<Unrolling> unrolling_;
};

// A fault within the bounds, on the fewest cells for which the solver finds one quickly.
interpret::Replayed shrunk(const Executor& executor, const Bounds& bounds, interpret::Replayed fault);

}  // namespace wp::merge
