// synth/sketch.hpp: a program with holes, lowered once for all its fillings.
//
// A hole is a point with one successor per option. Filling it picks the successor, so a run needs a hole's
// option only when it gets there. An integer that an option leaves to the solver is the hole's constant.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "support/budget.hpp"
#include "syntax/module.hpp"

namespace wp::synth {

enum class HoleId : std::uint32_t {};

struct Option {
  PointId entry{};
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

struct Sketch {
  syntax::Module module;
  std::vector<Task> tasks;  // Each has the same program.
  std::vector<Hole> holes;
  std::unordered_map<const void*, HoleId> hole_of;  // By its expression or statement.
  // By point: the hole that stands there, or at a Havoc, the hole whose constant it yields.
  std::vector<std::optional<HoleId>> hole_at;

  const Program& program() const { return tasks.front().program; }
  // An unfilled hole takes its first option. Null if it has none, as when no field has the right sort.
  const Option* option(HoleId hole, const Filling& filling) const;
};

Sketch make_sketch(const syntax::Module& module, Property property, const std::optional<std::string>& only,
                   Budget& budget);

// Whether, given the command before it, a simpler filling does the same as this option.
bool is_redundant(const Sketch& sketch, const Filling& filling, HoleId hole, std::uint32_t option);

}  // namespace wp::synth
