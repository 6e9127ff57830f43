#include "render/run/run_text.hpp"

#include <algorithm>
#include <deque>
#include <set>

#include "render/run/story.hpp"
#include "render/words.hpp"

namespace wp::render {
namespace {

using interpret::Address;
using interpret::Cell;
using interpret::State;
using interpret::Value;

constexpr std::size_t kChainWidth = 72;  // A longer chain goes on in another row.
constexpr std::size_t kMostRows = 40;
constexpr std::uint64_t kStepsAtEachEnd = 12;

class HeapDrawing {
 public:
  HeapDrawing(const Program& program, const State& state) : program_(program), state_(state) {}

  std::string draw(std::span<const Var> variables) {
    Words values;
    for (const Var var : variables) {
      const std::string& name = program_.variables[var.index()];
      if (is_undrawn(state_.value(var))) {
        draw_from(name, state_.address(var));
      } else {
        values.push_back(name + " = " + value_text(state_.value(var), state_));
      }
    }
    for (const auto& entry : state_.heap) {
      if (is_undrawn(entry.first)) draw_from("", entry.first);
    }
    if (state_.heap.empty()) rows_.emplace_back("no cells");
    if (rows_.size() > kMostRows) {
      const std::size_t hidden = rows_.size() - kMostRows;
      rows_.resize(kMostRows);
      rows_.push_back("... and " + counted(hidden, "more row"));
    }
    if (!values.empty()) rows_.push_back(join(values, ", "));
    return "  " + join(rows_, "\n  ") + "\n";
  }

 private:
  bool is_undrawn(const Value& value) const {
    const auto* address = std::get_if<Address>(&value);
    return address != nullptr && state_.heap.contains(*address) && !drawn_.contains(*address);
  }

  void draw_from(const std::string& source, Address address) {
    pending_.emplace_back(source, address);
    for (; !pending_.empty(); pending_.pop_front()) {
      const auto [from, start] = pending_.front();
      if (is_undrawn(start)) rows_.push_back((from.empty() ? "" : from + " --> ") + chain(start));
    }
  }

  // The slot that gets the arrow: the first that leads to a new cell, or else the first pointer.
  std::size_t arrow_slot(const Cell& cell) const {
    auto slot = std::ranges::find_if(cell, [&](const Value& value) { return is_undrawn(value); });
    if (slot == cell.end()) slot = std::ranges::find(cell, Sort::pointer, interpret::sort_of);
    return static_cast<std::size_t>(slot - cell.begin());
  }

  std::string box(Address address, const Cell& cell, std::size_t arrow) {
    const std::string name = interpret::to_string(address);
    std::string text = "[" + name;
    for (std::size_t slot = 0; slot < cell.size(); ++slot) {
      if (is_undrawn(cell[slot])) {
        pending_.emplace_back(name + "." + slot_name(program_, slot), std::get<Address>(cell[slot]));
      }
      if (slot != arrow) text += " " + slot_name(program_, slot) + "=" + value_text(cell[slot], state_);
    }
    return text + "]";
  }

  std::string chain(Address address) {
    std::string row;
    while (true) {
      drawn_.insert(address);
      const Cell& cell = state_.heap.at(address);
      const std::size_t arrow = arrow_slot(cell);
      row += box(address, cell, arrow);
      if (arrow == cell.size()) return row;
      row += " -" + slot_name(program_, arrow) + "-> ";
      if (!is_undrawn(cell[arrow]) || row.size() > kChainWidth) return row + value_text(cell[arrow], state_);
      address = std::get<Address>(cell[arrow]);
    }
  }

  const Program& program_;
  const State& state_;
  std::set<Address> drawn_;
  std::deque<std::pair<std::string, Address>> pending_;
  Words rows_;
};

std::string steps_text(const Task& task, const Story& story, const Palette& palette) {
  if (story.steps.empty()) return "";
  const auto place = [&](const Step& step) {
    return "line " + std::to_string(task.sources->position(step.span).line);
  };
  std::size_t place_width = 0;
  std::size_t command_width = 0;
  for (const Step& step : story.steps) {
    place_width = std::max(place_width, place(step).size());
    command_width = std::max(command_width, step.command.size());
  }
  const std::size_t number_width = std::to_string(story.steps.back().number).size();
  std::string text;
  if (story.repeats_from != 1) text += palette.heading(story.repeats_from ? "Stem:" : "Run:") + "\n";
  for (const Step& step : story.steps) {
    if (step.number == story.repeats_from) text += palette.heading("Repeating part:") + "\n";
    if (step.omitted > 0)
      text += palette.faint("  ... " + counted(step.omitted, "step") + " left out ...") + "\n";
    const std::string number = std::to_string(step.number);
    text += std::string(2 + number_width - number.size(), ' ');
    text += palette.faint(number + ". " + padded(place(step), place_width)) + "  ";
    text += palette.code(step.effect.empty() ? step.command : padded(step.command, command_width + 3));
    text += step.effect + "\n";
  }
  return text;
}

}  // namespace

std::string state_text(const Program& program, const State& state, std::span<const Var> variables) {
  return HeapDrawing(program, state).draw(variables);
}

std::string run_text(const Task& task, const interpret::Replayed& run, const Palette& palette) {
  const Story story = story_of(task, run, kStepsAtEachEnd);
  std::string text = palette.heading("Initial heap:") + "\n";
  text += state_text(task.program, run.witness().initial, story.inputs) + steps_text(task, story, palette);
  if (run.witness().steps == 0) return text;
  text += palette.heading(last_heap_title(run) + ":") + "\n";
  return text + state_text(task.program, run.final_state(), story.variables);
}

}  // namespace wp::render
