#include "search/threads.hpp"

#include <algorithm>

#include "support/tuning.hpp"

namespace wp::search {
namespace {

void add_call(Heap& heap, PredId predicate, std::initializer_list<Var> args) {
  Atom& call = heap.atoms.emplace_back();
  call.symbol = predicate;
  call.args.assign(args);
}

// Each side pointer owns one of the structures, or else is nil, or if not `is_exact` anything.
Formula cells_of(RecordId record, std::size_t link, Var address, const std::vector<PredId>& structures,
                 bool is_exact, const Program& program) {
  Formula cells{Heap{.atoms = {{record, {address}}}}};
  for (std::uint32_t slot = 0; slot < program.at(record).sorts.size(); ++slot) {
    const Var value(VarKind::bound, slot, program.at(record).sorts[slot]);
    const bool is_side = slot != link && !value.is_integer();
    Formula longer;
    for (const Heap& cell : cells) {
      longer.emplace_back(cell).atoms.front().args.push_back(is_side && is_exact ? kNil : value);
      for (std::size_t i = 0;
           is_side && i < structures.size() && longer.size() < tuning::search::kMostListsThroughField; ++i) {
        longer.emplace_back(cell).atoms.front().args.push_back(value);
        add_call(longer.back(), structures[i], {value});
      }
    }
    cells = std::move(longer);
  }
  return cells;
}

}  // namespace

std::vector<PredId> lists_through(std::uint32_t field, const Program& program,
                                  shape::Vocabulary& vocabulary) {
  std::vector<PredId> structures;
  for (std::size_t i = 0; i < vocabulary.own_count(); ++i) {
    const auto id = id_at<PredId>(i);
    if (vocabulary.predicate(id).parameters.size() == 1 && vocabulary.profile(id).near.has(0))
      structures.push_back(id);
  }
  Predicate list{.name = program.fields[field].name + "_list"};
  const Var first = shape::add_parameter(list, "first", Sort::pointer);
  const Var end = shape::add_parameter(list, "end", Sort::pointer);
  std::vector<PredId> lists;
  for (std::size_t i = 0; i < program.records.size(); ++i) {
    const auto record = id_at<RecordId>(i);
    const std::optional<std::size_t> link = slot_of(program, record, field);
    if (!link || program.at(record).sorts[*link] != Sort::pointer) continue;
    const auto define = [&](const Formula& cells) {
      list.rules = {Heap{.equalities = {{first, end}}}};
      for (const Heap& cell : cells)
        add_call(list.rules.emplace_back(cell), vocabulary.next_id(),
                 {cell.atoms.front().args[*link + 1], end});
      lists.push_back(vocabulary.next_id());
      vocabulary.define({list});
    };
    for (const Heap& cell : cells_of(record, *link, first, structures, true, program)) define({cell});
    define(cells_of(record, *link, first, structures, false, program));
  }
  return lists;
}

std::optional<Var> nearest_thread(const Survey& survey, std::uint32_t field, const Program& program,
                                  const shape::Vocabulary& vocabulary) {
  const std::vector<Atom>& atoms = survey.heap().atoms;
  const auto is_named = [&](Var var) { return survey.is_named(var); };
  const auto leads_back = [&](Var value) {
    return is_named(value) ||
           std::ranges::any_of(
               Survey(survey.heap(), {&value, 1}, vocabulary).walk(Survey::Order::nearest_first),
               [&](AtomIndex i) { return std::ranges::any_of(atoms[i].args, is_named); });
  };
  for (const AtomIndex i : survey.walk(Survey::Order::nearest_first)) {
    const Atom& cell = atoms[i];
    if (!cell.is_cell() || is_named(cell.address())) continue;
    const std::optional<std::size_t> link = slot_of(program, cell.record(), field);
    for (std::size_t slot = 0; link && slot + 1 < cell.args.size(); ++slot) {
      if (slot != *link && !cell.args[slot + 1].is_integer() && leads_back(cell.args[slot + 1]))
        return cell.address();
    }
  }
  return std::nullopt;
}

}  // namespace wp::search
