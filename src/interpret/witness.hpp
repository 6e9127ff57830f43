// interpret/witness.hpp: one run of a program, as plain data. Nothing here is trusted until it is replayed.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <variant>
#include <vector>

#include "interpret/state.hpp"
#include "program/program.hpp"

namespace wp::interpret {

// What `new()` returned, and what the cell's slots held.
struct Allocation {
  Address address{};
  Values slots;
  bool operator==(const Allocation&) const = default;
};

// How a run settles what the program leaves open: whether a `*` holds, the value of `x := *`, or a `new()`.
using Choice = std::variant<bool, Value, Allocation>;

enum class FaultKind : std::uint8_t {
  nil_dereference,
  use_after_free,
  double_free,
  dangling_pointer,
  uninitialised_pointer,
  missing_slot,
  failed_assertion,
  division_by_zero,
  postcondition_violated,
  leak,  // The postcondition describes a part of the final heap, but not all of it.
  lost_cell,
};

std::string_view to_string(FaultKind kind);  // "nil dereference", "use after free", ...
std::optional<FaultKind> fault_kind_named(std::string_view name);

// What is claimed of the run once it has taken its steps.
namespace ending {
// It stands at a `stop`, or at the end of the program with the postcondition satisfied.
struct Finishes {
  State state;
  bool operator==(const Finishes&) const = default;
};

// The command at which it stands is a fault.
struct Faults {
  FaultKind kind = FaultKind::nil_dereference;
  bool operator==(const Faults&) const = default;
};

// It is where it was after `stem` steps, with the same live variables and reachable cells, up to the names
// of addresses.
struct Repeats {
  std::uint64_t stem = 0;
  bool operator==(const Repeats&) const = default;
};

// It is at the point where it was after `stem` steps, and was in `set` then. From every state in `set`, the
// commands that it has run since (the lap) can run again, and lead back into `set`.
struct Recurs {
  // The integer that an `x := *` takes in every lap, in terms of the variables there.
  struct Pick {
    PointId point{};
    Expr value;
    bool operator==(const Pick&) const = default;
  };
  std::uint64_t stem = 0;
  Heap set;  // Cells, pure facts and `true`, over program and bound variables.
  std::vector<Pick> picks;
  bool operator==(const Recurs&) const = default;
};

// No pointer within its reach dangles, and `facts` hold. If each `*` in `turns` always goes the way given,
// both stay so at every jump back and every test of pointers, and no command that it can still reach ends
// the run or faults.
struct Confined {
  struct Turn {
    PointId point{};
    bool holds = true;
    bool operator==(const Turn&) const = default;
  };
  std::vector<Turn> turns;
  std::vector<Fact> facts;  // Over program variables.
  bool operator==(const Confined&) const = default;
};
}  // namespace ending

using Ending =
    std::variant<ending::Finishes, ending::Faults, ending::Repeats, ending::Recurs, ending::Confined>;

struct Witness {
  State initial;
  std::vector<Choice> choices;  // In the order in which the run needs them; none is left over.
  std::uint64_t steps = 0;      // How many core commands run, from point 0. A faulting one is not counted.
  PointId point{};              // Where the run stands after them.
  Ending ending;

  bool is_fault() const { return std::holds_alternative<ending::Faults>(ending); }
  bool is_endless() const { return !is_fault() && !std::holds_alternative<ending::Finishes>(ending); }
  bool operator==(const Witness&) const = default;
};

}  // namespace wp::interpret
