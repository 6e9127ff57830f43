#include "learn/sample.hpp"

#include <algorithm>
#include <ranges>

#include "support/tuning.hpp"

namespace wp::learn {
namespace {

using symbolic::Term;

struct Contents {
  RecordId record{};
  std::span<const Term> slots;
};

using CellAt = std::function<std::optional<Contents>(Pointer)>;

class Tracer {
 public:
  Tracer(const Path& path, CellAt cell_at, const Tests& tests)
      : path_(path), cell_at_(std::move(cell_at)), tests_(tests) {}

  // Where `is_partial`, a pointer with no cell is unknown, unless a variable holds it too or it was tested.
  Sample run(const std::vector<Term>& store, std::span<const Var> named, bool is_partial) && {
    std::vector<Pointer> held;
    for (const Var var : named) {
      if (var.is_integer()) continue;
      held.push_back(root(store[var.index()]));
      number_from(held.back());
      if (const auto place = numbers_.find(held.back()); place != numbers_.end())
        sample_.roots.emplace_back(var, place->second);
    }
    sample_.cells.resize(numbers_.size());
    Path scratch{.integers = path_.integers};
    for (const auto& [address, number] : numbers_) {
      const auto [record, slots] = cell_at_(address).value_or(Contents());
      Sample::Cell& cell = sample_.cells[number];
      cell = {record, {}, std::ranges::count(held, address) > 0};
      for (const Term& term : slots) {
        const bool is_seen = !is_partial || std::ranges::count(held, root(term)) > 0 ||
                             path_.memory.are_equal(term.pointer, symbolic::kNilPointer).has_value();
        cell.slots.push_back(term.number ? Value{Value::Kind::number,
                                                 tests_.outcomes(record, cell.slots.size(), slots, scratch)}
                                         : pointer_value(root(term), is_seen));
      }
    }
    for (const Sample::Cell& cell : sample_.cells) {
      for (const Value value : cell.slots) {
        if (value.kind == Value::Kind::cell) ++sample_.cells[value.id].pointers_in;
      }
    }
    return std::move(sample_);
  }

 private:
  Pointer root(const Term& term) const { return path_.memory.root(term.pointer); }

  void number_from(Pointer start) {
    const std::size_t most = numbers_.size() + tuning::learn::kMostCellsFromVariable;
    for (std::vector<Pointer> pending{start}; !pending.empty() && numbers_.size() < most;) {
      const Pointer address = pending.back();
      pending.pop_back();
      const std::optional<Contents> cell = cell_at_(address);
      if (!cell || !numbers_.try_emplace(address, numbers_.size()).second) continue;
      for (const Term& term : std::views::reverse(cell->slots)) pending.push_back(root(term));
    }
  }

  Value pointer_value(Pointer pointer, bool is_seen) const {
    if (pointer == symbolic::kNilPointer) return {Value::Kind::nil};
    if (const auto place = numbers_.find(pointer); place != numbers_.end())
      return {Value::Kind::cell, place->second};
    return is_seen && !cell_at_(pointer) ? Value{Value::Kind::dangling, static_cast<std::uint32_t>(pointer)}
                                         : Value{};
  }

  const Path& path_;
  CellAt cell_at_;
  const Tests& tests_;
  std::map<Pointer, std::uint32_t> numbers_;
  Sample sample_;
};

}  // namespace

Sample present_heap(const Path& path, std::span<const Var> named, const Tests& tests) {
  const auto cell_at = [&memory = path.memory](Pointer address) {
    return memory.is_allocated(address)
               ? std::optional(Contents{memory.record(address), memory.slots(address)})
               : std::nullopt;
  };
  return Tracer(path, cell_at, tests).run(path.store, named, false);
}

Sample footprint(const Path& path, std::span<const Var> named, const Tests& tests) {
  std::map<Pointer, Contents> cells;
  for (const symbolic::Event* event : path.trail.events()) {
    if (event->kind != symbolic::Event::Kind::input_cell) continue;
    cells[path.memory.root(event->terms.front().pointer)] = {
        event->record, {event->terms.data() + 1, event->terms.size() - 1}};
  }
  const auto cell_at = [&](Pointer address) {
    return cells.contains(address) ? std::optional(cells.at(address)) : std::nullopt;
  };
  return Tracer(path, cell_at, tests).run(*path.inputs, named, true);
}

}  // namespace wp::learn
