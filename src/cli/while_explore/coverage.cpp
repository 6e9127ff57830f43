#include "cli/while_explore/coverage.hpp"

#include <map>
#include <nlohmann/json.hpp>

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

}  // namespace

Coverage::Coverage(const Task& task, std::span<const testgen::Exploration::Reach> points)
    : sources_(*task.sources) {
  const symbolic::Layout layout(task.program);
  std::map<std::uint32_t, bool> is_reached;  // By line.
  for (std::size_t at = 0; at + 1 < points.size(); ++at) {
    const Point& point = task.program.points[at];
    if (std::holds_alternative<command::Fail>(point.command) ||
        layout.breaks_assumption(id_at<PointId>(at))) {
      continue;
    }
    is_reached[sources_.position(point.span).line] |= points[at].reached;
    if (!steers(point.command)) continue;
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
