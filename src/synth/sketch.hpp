// synth/sketch.hpp: a program with holes, lowered once for each claim, and for all its fillings.
//
// A hole is a point with one successor per option. Filling it picks the successor, so a run needs a hole's
// option only when it gets there. An integer that an option leaves to the solver is the hole's constant.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

#include "support/budget.hpp"
#include "syntax/module.hpp"

namespace wp::synth {

enum class HoleId : std::uint32_t {};

struct Option {
  std::string text;                                 // The constant, if there is one, follows it.
  const syntax::ast::Expression* listed = nullptr;  // Takes the place of `text` in ??{...}.
  bool has_constant = false;
  std::optional<Command> effect;  // Of a command hole. A constant shows as a Havoc, or as nil in a Store.
};

struct Hole {
  std::vector<Option> options;     // Simplest first.
  std::optional<HoleId> previous;  // The command hole just before this one in the same block.
};

// An option for each hole, by HoleId.
using Filling = std::vector<std::uint32_t>;
inline constexpr std::uint32_t kUnfilled = UINT32_MAX;

// A hole of a procedure stands in the program of each claim that reaches it, and may stand there twice.
struct Site {
  HoleId hole{};
  std::vector<PointId> entries;  // Of its options. Empty at a Havoc, which yields the hole's constant.
};
using Sites = std::vector<std::optional<Site>>;  // By point.

struct Sketch {
  syntax::Module module;
  std::vector<Task> tasks;
  std::vector<Sites> sites;  // By task.
  std::vector<Hole> holes;
  std::unordered_map<const void*, HoleId> hole_of;  // By its expression or statement.
  std::vector<const syntax::ast::Block*> bodies;    // Those that some claim reaches, in source order.
  std::vector<Span> unreached;                      // The holes of the others.

  // An unfilled hole takes its first option. Null if it has none, as when no field has the right sort.
  const Option* option(HoleId hole, const Filling& filling) const;
};

Sketch make_sketch(const syntax::Module& module, std::span<const syntax::Claim> claims, Property property,
                   Budget& budget);

// Whether, given the command before it, a simpler filling does the same as this option.
bool is_redundant(const Sketch& sketch, const Filling& filling, HoleId hole, std::uint32_t option);

}  // namespace wp::synth
