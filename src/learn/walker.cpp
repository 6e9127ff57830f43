#include "learn/walker.hpp"

#include <algorithm>

#include "support/hash.hpp"
#include "support/tuning.hpp"

namespace wp::learn {

using symbolic::Fate;

// A fair coin would give only tiny heaps, so runs differ in how keen they are to go on.
class Walker::Dice {
 public:
  explicit Dice(std::uint64_t seed, std::optional<std::uint64_t> model = std::nullopt)
      : seed_(model.value_or(seed)),
        state_(seed << 32U),
        keenness_((model ? 4U : 2U) << seed % 3),
        leaning_(seed / 3 % 3) {}

  std::size_t below(std::size_t count) {
    return (mixed(mixed(1, state_++ * 0x2545F4914F6CDD1DU), 1) >> 8U) % count;
  }
  bool goes_on() { return below(keenness_) != 0; }
  // A way behind several tests is rare with fair coins, so every other run has its favourite at each test.
  std::size_t way_at(PointId point, std::size_t count) {
    const bool is_partial = has_favourites(seed_) && below(4) != 0;
    return is_partial ? (mixed(mixed(1, seed_), index(point) * 0x2545F4914F6CDD1DU) >> 8U) % count
                      : below(count);
  }
  // A tree is cut off at some size, so runs differ in the side that grows first.
  std::size_t turn_among(std::size_t count) {
    return leaning_ == 0 ? 0 : leaning_ == 1 ? count - 1 : below(count);
  }
  // Of the cases of an unfolding, which come smallest first.
  std::size_t case_among(const std::vector<Path>& ways) {
    // A tree that only the limit stops would seem to have leaves in certain places.
    const bool is_bushy = ways.front().folded.size() > 1;
    const bool grows =
        ways.front().input_cells < tuning::learn::kMostInitialCells && (is_bushy ? below(2) == 0 : goes_on());
    return grows && ways.size() > 1 ? 1 + below(ways.size() - 1) : 0;
  }

 private:
  std::uint64_t seed_, state_, keenness_, leaning_;
};

namespace {

// The first that has the field which the command uses.
RecordId record_for(const Command& command, const Program& program) {
  const auto* load = std::get_if<command::Load>(&command);
  const auto* store = std::get_if<command::Store>(&command);
  for (std::size_t i = 0; i < program.records.size(); ++i) {
    const auto record = id_at<RecordId>(i);
    if (load == nullptr && store == nullptr
            ? !program.at(record).fields.empty()
            : slot_of(program, record, load != nullptr ? load->field : store->field).has_value())
      return record;
  }
  return kUnnamedRecord;
}

// A predicate that cannot end where its arguments want it to unfolds for ever.
std::size_t most_cells_from(const Path& path) {
  return path.input_cells + 2 * tuning::learn::kMostInitialCells;
}

bool is_stopped(const Path& path, const Program& program) {
  return std::holds_alternative<command::Stop>(program.at(path.point).command);
}

bool is_doomed(const Path& path, const Program& program) {
  return path.fate == Fate::faulted || std::holds_alternative<command::Fail>(program.at(path.point).command);
}

}  // namespace

void Walker::supply_cell(Run& run) const {
  Path& path = run.path;
  const Program& program = executor_.task.program;
  const Command& command = program.at(path.point).command;
  const std::optional<Var> base = run.open.empty() ? std::nullopt : address_used(command);
  if (!base || path.memory.is_taken(path.pointer(*base))) return;
  const Pointer address = path.memory.root(path.pointer(*base));
  const auto place = std::ranges::find_if(
      run.open, [&](const Run::Open& open) { return path.memory.root(open.pointer) == address; });
  if (place == run.open.end() ||
      executor_.unfolder.holder(path, address, symbolic::Unfolder::Grip::may_allocate))
    return;
  const Run::Open need = run.needed.emplace_back(*place);
  const RecordId record = record_for(command, program);
  symbolic::Terms terms;
  for (const Sort sort : program.at(record).sorts) {
    terms.push_back(path.fresh(sort));
    if (sort == Sort::pointer) run.open.push_back({terms.back().pointer, need.origin, need.depth + 1});
  }
  if (!path.memory.expose(address, record, terms)) path.fate = Fate::impossible;
  terms.insert(terms.begin(), {address, {}});
  path.trail.add({.kind = symbolic::Event::Kind::input_cell, .terms = std::move(terms), .record = record});
}

std::size_t Walker::choose(const std::vector<Path>& ways, PointId from, std::uint64_t steps,
                           Dice& dice) const {
  if (ways.front().steps == steps && ways.back().steps == steps) return dice.case_among(ways);
  const Program& program = executor_.task.program;
  if (ways.size() == 2 && is_stopped(ways[0], program) != is_stopped(ways[1], program))
    return is_stopped(ways[0], program) ? 1 : 0;
  const FlowGraph::Range* cycle = graph_.cycle_around(from);
  const auto stays = [&](const Path& way) {
    return cycle != nullptr && cycle->contains(graph_.rank(way.point));
  };
  if (ways.size() != 2) return dice.below(ways.size());
  if (stays(ways[0]) == stays(ways[1])) return (dice.way_at(from, 2) == 0) == ways[0].last_outcome ? 0 : 1;
  return stays(ways[0]) == dice.goes_on() ? 0 : 1;
}

void Walker::walk(Run& run, std::uint64_t seed, Aim aim, const Visit& visit,
                  std::optional<std::uint64_t> model) const {
  const Program& program = executor_.task.program;
  Dice dice(seed, model);
  std::vector<Path> ways;
  std::size_t left =
      tuning::learn::kStepsPerRun + tuning::learn::kStepsPerRunAndPoint * program.points.size();
  const std::size_t most_cells = most_cells_from(run.path);
  for (Path& path = run.path; left-- > 0 && path.fate == Fate::running && path.input_cells <= most_cells;
       ways.clear()) {
    const PointId from = path.point;
    const std::uint64_t steps = path.steps;
    supply_cell(run);
    if (path.fate == Fate::running) executor_.step(path, ways);
    std::erase_if(ways, [](const Path& way) { return !way.is_feasible(); });
    if (!ways.empty()) {
      if (path.is_feasible()) ways.insert(ways.begin(), std::move(path));
      std::size_t chosen = choose(ways, from, steps, dice);
      for (std::size_t i = 0; i < ways.size(); ++i) {
        if (ways[i].steps != steps) visit(from, ways[i], false);
        if (is_doomed(ways[chosen], program) != (aim == Aim::fault) &&
            is_doomed(ways[i], program) == (aim == Aim::fault))
          chosen = i;
      }
      path = std::move(ways[chosen]);
    }
    if (path.steps != steps && path.is_feasible()) visit(from, path, true);
  }
}

bool Walker::unfold(Path& path, std::uint64_t seed) const {
  Dice dice(seed);
  std::vector<Path> ways;
  const std::size_t most_cells = most_cells_from(path);
  for (std::size_t left = tuning::learn::kStepsPerRun; !path.folded.empty(); ways.clear()) {
    executor_.unfolder.unfold(path, dice.turn_among(path.folded.size()), ways);
    ways.insert(ways.begin(), std::move(path));
    std::erase_if(ways, [](const Path& way) { return !way.is_feasible(); });
    path = ways.empty() ? Path{.fate = Fate::impossible} : std::move(ways[dice.case_among(ways)]);
    if (left-- == 0 || path.input_cells > most_cells) return false;
  }
  return path.is_feasible();
}

}  // namespace wp::learn
