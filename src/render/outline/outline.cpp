#include "render/outline/outline.hpp"

#include <array>

#include "render/formula/layout.hpp"
#include "render/loops/loops.hpp"
#include "render/loops/proof_states.hpp"
#include "render/proof/proof_view.hpp"

namespace wp::render {
namespace {

bool starts_statement(const Line& line) {
  using enum Line::Kind;
  return line.kind == command || line.kind == conditional || line.kind == loop;
}

class Outliner {
 public:
  Outliner(const Task& task, const Explained& explained)
      : task_(task),
        lines_(task.program.lines),
        states_(task, *explained.invariants),
        loops_(explanation_of(task, explained).loops) {}

  Outline outline() && {
    const Specification& specification = task_.specification;
    add_written(specification.precondition, specification.precondition_names,
                specification.precondition_span);
    for (const Line& line : lines_) {
      const Line* next = &line == &lines_.back() ? nullptr : &line + 1;
      add_frame(line);
      if (line.kind == Line::Kind::loop) add_loop(line);
      add({OutlineLine::Kind::command, line.depth, line.text + ending(line, next), {}, line.span});
      add_assertion(line, next);
    }
    if (specification.postcondition)
      add_written(*specification.postcondition, specification.postcondition_names,
                  specification.postcondition_span);
    return {std::move(outline_), derived_definitions(task_, states_.proof().definitions, std::move(used_))};
  }

 private:
  static std::string ending(const Line& line, const Line* next) {
    if (line.kind == Line::Kind::loop) return " do";
    if (line.kind == Line::Kind::conditional || line.kind == Line::Kind::alternative) return " then";
    return line.kind != Line::Kind::otherwise && next != nullptr && starts_statement(*next) ? ";" : "";
  }

  void add(OutlineLine line) {
    if (line.cases.empty() && line.text.empty()) line.cases = {{{Token::Kind::constant, "false"}}};
    outline_.push_back(std::move(line));
  }

  void add_written(const Formula& formula, const BoundNames& names, Span span) {
    OutlineLine line{.kind = OutlineLine::Kind::assertion, .span = span};
    for (const ReadableHeap& heap : readable_disjuncts(formula, states_.namer(), names)) {
      line.cases.push_back(heap.tokens(task_.definitions));
      line.pictures.push_back(picture_of(heap, task_.program, task_.definitions));
    }
    if (!outline_.empty() && outline_.back().cases == line.cases) outline_.pop_back();
    add(std::move(line));
  }

  void add(OutlineLine line, const std::vector<HeadState>& states) {
    for (const HeadState& state : states) {
      line.cases.push_back(state.tokens());
      line.pictures.push_back(state.picture());
      collect_predicates(state.heap(), used_);
    }
    add(std::move(line));
  }

  void add_frame(const Line& line) {
    if (line.first == line.end) return;
    const std::vector<HeadState> frames = states_.frames(line.first, setting());
    if (!frames.empty())
      add({.kind = OutlineLine::Kind::frame, .depth = line.depth, .span = line.span}, frames);
  }

  void add_loop(const Line& line) {
    const auto loop = std::ranges::lower_bound(task_.program.loops, line.first, {}, &Loop::head);
    const LoopAccount& account = loops_.at(static_cast<std::size_t>(loop - task_.program.loops.begin()));
    add({OutlineLine::Kind::invariant, line.depth, "", account.invariant, line.span, account.pictures});
    for (const Heap& heap : account.formula) collect_predicates(heap, used_);
    if (account.termination && !account.invariant.empty())
      add({OutlineLine::Kind::measure, line.depth, *account.termination, {}, line.span});
    settings_.push_back(states_.setting(&*loop));
  }

  // The points from which control comes to just below the line.
  std::pair<PointId, PointId> sources_below(const Line& line) {
    using enum Line::Kind;
    if (line.kind == conditional || line.kind == loop) open_.push_back({&line, &line});
    if (line.kind == alternative) open_.back().last_test = &line;
    if (line.kind == otherwise) return {open_.back().last_test->first, open_.back().last_test->end};
    if (line.kind != closing) return {line.first, line.end};
    const Line* opening = open_.back().opening;
    open_.pop_back();
    if (opening->kind == loop) settings_.pop_back();
    return {opening->first, line.end};
  }

  void add_assertion(const Line& line, const Line* next) {
    const bool ends_conditional =
        line.kind == Line::Kind::closing && open_.back().opening->kind != Line::Kind::loop;
    const auto [first, end] = sources_below(line);
    const bool opens_block = line.kind != Line::Kind::command && line.kind != Line::Kind::closing;
    const bool leads_to_command =
        next != nullptr && starts_statement(*next) && next->kind != Line::Kind::loop;
    // Unless the proof joins the branches here, this would only repeat the assertions that end them.
    if (ends_conditional && !leads_to_command) return;
    const Arrivals& arrivals = states_.arrivals();
    const std::vector<HeadState> states =
        states_.at(leads_to_command ? arrivals.before(next->first) : arrivals.leaving(first, end, line.below),
                   setting());
    if (states.empty() && (next == nullptr || !starts_statement(*next))) return;
    add({OutlineLine::Kind::assertion, line.depth + (opens_block ? 1 : 0)}, states);
  }

  const HeadState::Setting& setting() const { return settings_.back(); }

  struct OpenStatement {
    const Line* opening;
    const Line* last_test;
  };
  const Task& task_;
  const std::vector<Line>& lines_;
  ProofStates states_;
  std::vector<LoopAccount> loops_;
  std::vector<HeadState::Setting> settings_{states_.setting(nullptr)};  // One more for each open loop.
  std::vector<OpenStatement> open_;
  std::vector<OutlineLine> outline_;
  std::vector<PredId> used_;
};

}  // namespace

std::vector<Tokens> OutlineLine::parts() const {
  return cases.empty() ? std::vector<Tokens>{word_tokens(text)} : cases;
}

Outline outline_of(const Task& task, const Explained& explained) {
  return Outliner(task, explained).outline();
}

std::string kind_name(OutlineLine::Kind kind) {
  constexpr std::array kNames{"command", "assertion", "invariant", "measure", "frame"};
  return kNames.at(index(kind));
}

}  // namespace wp::render
