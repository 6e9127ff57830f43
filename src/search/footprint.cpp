#include "search/footprint.hpp"

#include <algorithm>

namespace wp::search {
namespace {

void collect(const VarPair& pair, std::vector<Var>& out) { out.insert(out.end(), {pair.first, pair.second}); }
void collect(const Fact& fact, std::vector<Var>& out) { fact.collect_variables(out); }
void collect(const Atom& atom, std::vector<Var>& out) {
  out.insert(out.end(), atom.args.begin(), atom.args.end());
}

// Calls `visit` with each list of a heap's items, as a pointer to a member.
template <typename Visit>
void for_each_list(Visit visit) {
  visit(&Heap::equalities);
  visit(&Heap::disequalities);
  visit(&Heap::facts);
  visit(&Heap::atoms);
}

template <typename Item>
const std::vector<Var>& variables_in(const Item& item, std::vector<Var>& scratch) {
  scratch.clear();
  collect(item, scratch);
  std::erase(scratch, kNil);
  return scratch;
}

Split split(const Heap& heap, std::span<const Var> touched, std::span<const Var> named) {
  Components components(heap);
  std::vector<bool> is_framed(components.variables().size());
  for (const bool frames : {true, false}) {
    for (const Var var : components.variables()) {
      if (std::ranges::binary_search(frames ? named : touched, var)) is_framed[components.of(var)] = frames;
    }
  }
  Split result;
  result.frame.partial = heap.partial;
  std::vector<Var> vars;
  for_each_list([&]<typename Item>(std::vector<Item> Heap::*list) {
    for (kernel::AtomIndex i = 0; i < (heap.*list).size(); ++i) {
      const Item& item = (heap.*list)[i];
      const bool frames = !variables_in(item, vars).empty() && is_framed[components.of(vars.front())];
      ((frames ? result.frame : result.inside).*list).push_back(item);
      if (std::is_same_v<Item, Atom> && !frames) result.footprint.push_back(i);
    }
  });
  return result;
}

// Adds the variables of what one heap has more often than the other.
void add_differences(const Heap& one, const Heap& other, std::vector<Var>& out) {
  for_each_list([&](auto list) {
    if (one.*list == other.*list) return;
    for (const Heap* heap : {&one, &other}) {
      for (const auto& item : heap->*list) {
        if (std::count((one.*list).begin(), (one.*list).end(), item) !=
            std::count((other.*list).begin(), (other.*list).end(), item))
          collect(item, out);
      }
    }
  });
}

}  // namespace

void Touched::add(const Touched& more) {
  variables.insert(variables.end(), more.variables.begin(), more.variables.end());
  sort_unique(variables);
  hints.insert(hints.end(), more.hints.begin(), more.hints.end());
  returns = returns || more.returns;
  looks_anywhere = looks_anywhere || more.looks_anywhere;
  leaves_dangling = leaves_dangling || more.leaves_dangling;
}

Touched touched_in(FlowGraph::Range range, const Program& program, const FlowGraph& graph,
                   const Liveness& liveness) {
  Touched touched;
  for (const PointId id : graph.points(range)) {
    const Point& point = program.at(id);
    std::ranges::copy(variables_read(point.command), std::back_inserter(touched.variables));
    std::ranges::copy(variables_written(point.command), std::back_inserter(touched.variables));
    if (const auto* check = std::get_if<command::Check>(&point.command)) {
      touched.hints.push_back(&check->formula);
      touched.looks_anywhere = true;
    }
    if (const Formula* hint = hint_at(program, id)) {
      touched.hints.push_back(hint);
      std::ranges::copy(free_variables(*hint), std::back_inserter(touched.variables));
    }
    if (const Loop* loop = loop_at(program, id)) {
      for (const OfferedMeasure& measure : loop->measures)
        std::ranges::copy(measure.variables(), std::back_inserter(touched.variables));
    }
    for (const PointId next : successors(point))
      touched.returns = touched.returns || next == exit_of(program, id);
    const auto* free = std::get_if<command::Free>(&point.command);
    if (free != nullptr && liveness.is_live(point.next, free->base)) touched.leaves_dangling = true;
  }
  sort_unique(touched.variables);
  return touched;
}

Components::Components(const Heap& heap) : variables_(heap.variables()), sets_(variables_.size() + 1) {
  std::vector<Var> vars;
  for_each_list([&](auto list) {
    for (const auto& item : heap.*list) {
      for (const Var var : variables_in(item, vars)) sets_.union_set(of(vars.front()), of(var));
    }
  });
}

std::size_t Components::of(Var var) {
  const auto place = std::ranges::lower_bound(variables_, var);
  const bool is_known = place != variables_.end() && *place == var;
  return is_known ? sets_.find_set(static_cast<std::size_t>(place - variables_.begin())) : variables_.size();
}

std::vector<Split> split_off_frame(std::span<const Heap* const> heaps, std::vector<Var> touched,
                                   std::span<const Var> named) {
  for (;;) {
    std::vector<Split> splits;
    std::vector<Var> differing;
    for (const Heap* heap : heaps) {
      splits.push_back(split(*heap, touched, named));
      add_differences(splits.front().frame, splits.back().frame, differing);
    }
    if (differing.empty()) return splits;
    touched.insert(touched.end(), differing.begin(), differing.end());
    sort_unique(touched);
  }
}

}  // namespace wp::search
