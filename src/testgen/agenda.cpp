#include "testgen/agenda.hpp"

namespace wp::testgen {
namespace {

constexpr std::uint32_t kNoWayToTheEnd = UINT32_MAX;

// Few runs can fail a check, so a way to one does not count.
std::vector<std::uint32_t> distances_to_end(const Program& program, const symbolic::Layout& layout) {
  std::vector<std::uint32_t> distances(program.points.size(), kNoWayToTheEnd);
  std::vector<std::vector<std::size_t>> before(program.points.size());
  std::vector<std::size_t> reached;
  for (std::size_t at = 0; at < program.points.size(); ++at) {
    const std::vector<PointId> after = successors(program.points[at]);
    for (const PointId next : after) before[index(next)].push_back(at);
    if (!after.empty() || layout.breaks_assumption(id_at<PointId>(at))) continue;
    distances[at] = 0;
    if (!std::holds_alternative<command::Fail>(program.points[at].command)) reached.push_back(at);
  }
  for (std::size_t done = 0; done < reached.size(); ++done) {
    for (const std::size_t earlier : before[reached[done]]) {
      if (distances[earlier] != kNoWayToTheEnd) continue;
      distances[earlier] = distances[reached[done]] + 1;
      reached.push_back(earlier);
    }
  }
  return distances;
}

std::uint64_t weight_of(const Bundle& bundle) {
  std::uint64_t weight = bundle.laps.size() / 32;
  for (const Path& path : bundle.cases) weight += path.weight();
  return weight;
}

}  // namespace

Agenda::Agenda(const Program& program, const symbolic::Layout& layout, const BundleRunner& runner,
               std::uint64_t most_weight)
    : runner_(runner), distances_(distances_to_end(program, layout)), most_weight_(most_weight) {}

std::uint64_t Agenda::steps_to_end(const Bundle& bundle) const {
  return bundle.cases.empty() ? 0 : distances_[index(bundle.cases.front().point)];
}

void Agenda::push(Bundle bundle) {
  const Rank rank(bundle.route.steps + steps_to_end(bundle), pushes_++);
  if (bundle.route.aim) aimed_.insert(rank);
  held_.insert(rank);
  weight_ += weight_of(bundle);
  Entry& entry = waiting_[rank];
  entry.route = bundle.route;
  entry.bundle = std::make_unique<Bundle>(std::move(bundle));
  while (weight_ > most_weight_) release(*held_.rbegin());
}

std::unique_ptr<Bundle> Agenda::release(Rank rank) {
  std::unique_ptr<Bundle>& bundle = waiting_.at(rank).bundle;
  if (held_.erase(rank) != 0) weight_ -= weight_of(*bundle);
  return std::move(bundle);
}

Bundle Agenda::pop(const std::function<bool(Turn)>& is_wanted) {
  while (!aimed_.empty() && !is_wanted(*waiting_.at(*aimed_.begin()).route.aim)) aimed_.erase(aimed_.begin());
  const Rank rank = pops_++ % 2 == 1 && !aimed_.empty() ? *aimed_.begin() : waiting_.begin()->first;
  aimed_.erase(rank);
  const std::unique_ptr<Bundle> held = release(rank);
  const auto entry = waiting_.extract(rank);
  return held ? std::move(*held) : runner_.retrace(entry.mapped().route);
}

}  // namespace wp::testgen
