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

using Lines = std::vector<OutlineLine>;

bool read_alike(const Lines& one, const Lines& other) {
  return std::ranges::equal(one, other, [](const OutlineLine& left, const OutlineLine& right) {
    return left.text == right.text && left.cases == right.cases;
  });
}

// Whether a summary starts and ends as the main part does.
bool states_claim(const Lines& summary, const Lines& main_part) {
  return std::ranges::find(summary, OutlineLine::Kind::precondition, &OutlineLine::kind)->cases ==
             main_part.front().cases &&
         summary.back().cases == main_part.back().cases;
}

class Outliner {
 public:
  Outliner(const Task& task, const Explained& explained)
      : task_(task), states_(task, *explained.invariants), explanation_(explanation_of(task, explained)) {}

  Outline outline() && {
    const Specification& specification = task_.specification;
    add_written(specification.precondition, specification.precondition_names,
                specification.precondition_span);
    const std::vector<Line>& lines = task_.program.lines;
    auto header = next_header(lines.begin());
    add_body({lines.begin(), header});
    if (specification.postcondition)
      add_written(*specification.postcondition, specification.postcondition_names,
                  specification.postcondition_span);
    const Lines main_part = std::exchange(outline_, {});
    std::vector<Lines> sections;
    bool repeats_main_part = false;
    while (header != lines.end()) {
      const auto end = next_header(header + 1);
      for (const CallSummary& summary : states_.summaries_of(*procedure_at(task_.program, header->first))) {
        add_summary(summary, {header, end});
        Lines section = std::exchange(outline_, {});
        repeats_main_part = repeats_main_part || (specification.procedure == summary.procedure->name &&
                                                  states_claim(section, main_part));
        if (std::ranges::none_of(sections,
                                 [&](const Lines& earlier) { return read_alike(earlier, section); }))
          sections.push_back(std::move(section));
      }
      header = end;
    }
    if (!repeats_main_part) outline_ = main_part;
    for (Lines& section : sections) std::ranges::move(section, std::back_inserter(outline_));
    return {std::move(outline_), derived_definitions(task_, states_.proof().definitions, std::move(used_))};
  }

 private:
  using LineIterator = std::vector<Line>::const_iterator;
  LineIterator next_header(LineIterator from) const {
    return std::find_if(from, task_.program.lines.end(), [&](const Line& line) {
      return line.kind == Line::Kind::header && procedure_at(task_.program, line.first) != nullptr;
    });
  }

  void add_body(std::span<const Line> lines) {
    for (const Line& line : lines) {
      if (line.kind == Line::Kind::header || line.kind == Line::Kind::footer) continue;
      const Line* next = &line == &lines.back() ? nullptr : &line + 1;
      add_frame(line);
      if (line.kind == Line::Kind::loop) add_loop(line);
      add({OutlineLine::Kind::command, line.depth, line.text + ending(line, next), {}, line.span});
      add_assertion(line, next);
    }
  }

  // The procedure's lines, once more for each of its summaries.
  void add_summary(const CallSummary& summary, std::span<const Line> lines) {
    summary_ = &summary;
    const Line& header = lines.front();
    const std::uint32_t depth = header.depth + 1;
    add({OutlineLine::Kind::header, header.depth, header.text, {}, header.span});
    const auto position = static_cast<std::size_t>(summary.procedure - task_.program.procedures.data());
    if (const std::optional<std::string>& reason = explanation_.procedures[position].termination)
      add({OutlineLine::Kind::measure, depth, *reason, {}, header.span});
    const ProofStates::Contract contract = states_.contract(summary);
    add_cases({.kind = OutlineLine::Kind::precondition, .depth = depth, .span = header.span},
              contract.precondition);
    add_body(lines);
    add_cases({.kind = OutlineLine::Kind::postcondition, .depth = depth, .span = lines.back().span},
              contract.postcondition);
    if (task_.program.wording) add({OutlineLine::Kind::command, header.depth, "}", {}, lines.back().span});
  }

  void add_cases(OutlineLine line, const std::vector<ProofStates::Case>& cases) {
    for (const ProofStates::Case& each : cases) {
      line.cases.push_back(each.tokens);
      line.pictures.push_back(each.picture);
      collect_predicates(each.heap, used_);
    }
    if (outline_.back().kind == OutlineLine::Kind::assertion && outline_.back().cases == line.cases)
      outline_.pop_back();
    add(std::move(line));
  }

  // Those of the summary at hand.
  std::vector<NodeId> own(std::vector<NodeId> nodes) const {
    if (summary_ != nullptr)
      std::erase_if(nodes, [&](NodeId node) { return !summary_->nodes.contains(node); });
    return nodes;
  }

  std::string ending(const Line& line, const Line* next) const {
    if (task_.program.wording) return "";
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
    const std::vector<HeadState> frames =
        states_.frames(own(states_.arrivals().framing(line.first)), setting());
    if (!frames.empty())
      add({.kind = OutlineLine::Kind::frame, .depth = line.depth, .span = line.span}, frames);
  }

  void add_loop(const Line& line) {
    const auto loop = std::ranges::lower_bound(task_.program.loops, line.first, {}, &Loop::head);
    const LoopAccount& account =
        explanation_.loops.at(static_cast<std::size_t>(loop - task_.program.loops.begin()));
    settings_.push_back(states_.setting(&*loop));
    if (summary_ != nullptr && states_.summaries_of(*summary_->procedure).size() > 1) {
      add({.kind = OutlineLine::Kind::invariant, .depth = line.depth, .span = line.span},
          states_.at(own(states_.arrivals().starting(loop->head)), setting()));
    } else {
      add({OutlineLine::Kind::invariant, line.depth, "", account.invariant, line.span, account.pictures});
      for (const Heap& heap : account.formula) collect_predicates(heap, used_);
    }
    if (account.termination && !outline_.back().pictures.empty())
      add({OutlineLine::Kind::measure, line.depth, *account.termination, {}, line.span});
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
    const std::vector<HeadState> states = states_.at(
        own(leads_to_command ? arrivals.before(next->first) : arrivals.leaving(first, end, line.below)),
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
  ProofStates states_;
  Explanation explanation_;
  const CallSummary* summary_ = nullptr;                                // Null in the main part.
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
  constexpr std::array kNames{"command", "assertion", "invariant",    "measure",
                              "frame",   "header",    "precondition", "postcondition"};
  return kNames.at(index(kind));
}

}  // namespace wp::render
