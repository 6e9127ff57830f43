#include "cli/while_explore/coverage.hpp"

#include <map>
#include <nlohmann/json.hpp>

#include "program/print.hpp"
#include "program/wording.hpp"
#include "render/words.hpp"
#include "symbolic/layout.hpp"

namespace wp::cli {
namespace {

constexpr std::size_t kWidestCondition = 60;

bool steers(const Command& command) {
  using enum command::Branch::Origin;
  const auto* branch = std::get_if<command::Branch>(&command);
  return branch != nullptr && (branch->origin == conditional || branch->origin == loop);
}

// The main part of a contract is a copy of a procedure's body, so a recursive one has each test twice.
// Gives each point what its runs and those of its twin reach.
std::vector<testgen::Exploration::Reach> with_twins(const Program& program,
                                                    std::span<const testgen::Exploration::Reach> points,
                                                    std::vector<bool>& is_twin) {
  std::vector<testgen::Exploration::Reach> joint(points.begin(), points.end());
  std::multimap<std::pair<std::uint32_t, std::uint32_t>, std::size_t> originals;  // By span.
  for (std::size_t at = 0; at < joint.size(); ++at) {
    const Point& point = program.points[at];
    if (!steers(point.command)) continue;
    const std::pair span(point.span.begin, point.span.end);
    if (procedure_at(program, id_at<PointId>(at)) == nullptr) {
      originals.emplace(span, at);
    } else if (const auto original = originals.lower_bound(span);
               original != originals.end() && original->first == span) {
      joint[original->second].held |= joint[at].held;
      joint[original->second].failed |= joint[at].failed;
      is_twin[at] = true;
      originals.erase(original);
    }
  }
  return joint;
}

bool is_header_or_footer(const Program& program, PointId point) {
  const Line* line = line_of(point, program);
  return line != nullptr && (line->kind == Line::Kind::header || line->kind == Line::Kind::footer);
}

}  // namespace

Coverage::Coverage(const Task& task, std::span<const testgen::Exploration::Reach> reached_points)
    : sources_(*task.sources) {
  std::vector<bool> is_twin(reached_points.size());
  const std::vector<testgen::Exploration::Reach> points = with_twins(task.program, reached_points, is_twin);
  const symbolic::Layout layout(task.program);
  std::map<std::uint32_t, bool> is_reached;  // By line.
  for (std::size_t at = 0; at + 1 < points.size(); ++at) {
    const Point& point = task.program.points[at];
    if (std::holds_alternative<command::Fail>(point.command) ||
        layout.breaks_assumption(id_at<PointId>(at)) ||
        is_header_or_footer(task.program, id_at<PointId>(at))) {
      continue;
    }
    is_reached[sources_.position(point.span).line] |= points[at].reached;
    const bool is_silent = task.program.wording && task.program.wording->is_silent(id_at<PointId>(at));
    if (!steers(point.command) || is_twin[at] || is_silent) continue;
    branches_ += 2;
    for (const bool outcome : {true, false}) {
      const bool is_taken = outcome != std::get<command::Branch>(point.command).is_negated
                                ? points[at].held
                                : points[at].failed;
      if (!is_taken) missed_branches_.push_back({point.span, outcome});
    }
  }
  lines_ = is_reached.size();
  for (const auto& [line, reached] : is_reached) {
    if (!reached) missed_lines_.push_back(line);
  }
}

std::string Coverage::missed_lines_text() const {
  render::Words ranges;
  for (std::size_t first = 0, last = 0; first < missed_lines_.size(); first = ++last) {
    while (last + 1 < missed_lines_.size() && missed_lines_[last + 1] == missed_lines_[last] + 1) ++last;
    ranges.push_back(std::to_string(missed_lines_[first]));
    if (last != first) ranges.back() += "-" + std::to_string(missed_lines_[last]);
  }
  return ranges.empty() ? ""
                        : "  never reached: line" + std::string(missed_lines_.size() > 1 ? "s " : " ") +
                              render::join(ranges, ", ") + "\n";
}

std::string Coverage::text() const {
  const auto share = [](const std::string& what, std::size_t all, std::size_t missed) {
    return "covered " + what + " = " + std::to_string(all - missed) + " of " + std::to_string(all) + "\n";
  };
  std::string text = share("lines", lines_, missed_lines_.size()) + missed_lines_text() +
                     share("branches", branches_, missed_branches_.size());
  for (const auto& [condition, outcome] : missed_branches_) {
    text += "  " + sources_.place(condition) + (outcome ? ": never true: " : ": never false: ") +
            render::one_line(sources_.text(condition), kWidestCondition) + "\n";
  }
  return text;
}

render::Json Coverage::json() const {
  render::Json missed = render::Json::array();
  for (const auto& [condition, outcome] : missed_branches_) {
    missed.push_back({{"location", render::json_location(condition, sources_)},
                      {"condition", sources_.text(condition)},
                      {"outcome", outcome}});
  }
  return {{"lines", lines_},
          {"missed_lines", missed_lines_},
          {"branches", branches_},
          {"missed_branches", std::move(missed)}};
}

}  // namespace wp::cli
