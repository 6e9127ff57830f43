// The page: page/page.html with its style and scripts, and a report from which the scripts draw everything.
#include <boost/algorithm/string/replace.hpp>
#include <nlohmann/json.hpp>

#include "render/assets.hpp"
#include "render/escape.hpp"
#include "render/json/report.hpp"
#include "render/page/sequel.hpp"
#include "render/proof/inference.hpp"
#include "render/proof/traces.hpp"
#include "render/run/story.hpp"
#include "render/verdict/summary.hpp"

namespace wp::render {
namespace {

Json picture_json(const Picture& picture) {
  Json atoms = Json::array();
  for (const Picture::Box& box : picture.boxes) {
    Json slots = Json::array();
    for (const auto& [label, value] : box.slots) slots.push_back({{"label", label}, {"value", value}});
    atoms.push_back({{"text", box.text},
                     {"cell", box.is_cell},
                     {"root", box.root ? Json(*box.root) : Json()},
                     {"slots", std::move(slots)}});
    if (!box.record.empty()) atoms.back()["record"] = box.record;
  }
  Json equalities = Json::array();
  for (const auto& [left, right] : picture.equalities) equalities.push_back(Json::array({left, right}));
  return {{"atoms", std::move(atoms)}, {"equalities", std::move(equalities)}};
}

Json drawn_outline_json(const Task& task, const Outline& outline) {
  Json object = outline_json(task, outline);
  for (std::size_t line = 0; line < outline.lines.size(); ++line) {
    Json& pictures = object["lines"][line]["pictures"] = Json::array();
    for (const Picture& picture : outline.lines[line].pictures) pictures.push_back(picture_json(picture));
  }
  return object;
}

void add_drawing(const ProofView& view, NodeId node, Json& object) {
  object["goal"] = figure_goal(view, node);
  object["sentence"] = rule_sentence(view, node);
  const std::vector<Loop>& loops = view.task().program.loops;
  if (const std::optional<PointId> point = kernel::point_of(view.proof().at(node).goal)) {
    const auto loop = std::ranges::lower_bound(loops, *point, {}, &Loop::head);
    if (loop != loops.end() && loop->head == *point) object["loop"] = loop - loops.begin();
    const Procedure* procedure = procedure_at(view.task().program, *point);
    if (procedure != nullptr && procedure->entry == *point)
      object["procedure"] = procedure - view.task().program.procedures.data();
  }
  object.update(picture_json(
      picture_of(view.heap(node), view.task().program, view.proof().definitions, view.tags(node))));
}

// Also words the measures that its slopes start from, at its first node.
Json passage_json(const ProofView& view, const kernel::Passage& passage, Json& nodes) {
  const NodeId companion = passage.nodes.front();
  Json slopes = Json::array();
  for (const trace::Slope& slope : passage.slopes) {
    const Trace trace = trace_along(view, passage, slope);
    slopes.push_back({{"from", slope.from},
                      {"to", slope.to},
                      {"strict", slope.strict},
                      {"atoms", trace.atoms},
                      {"descents", trace.descents}});
    Json& words = nodes[view.number(companion)]["measures"][slope.from];
    if (words.is_null()) words = measure_text(view, companion, slope.from);
  }
  return {{"nodes", numbers_json(view, passage.nodes)}, {"slopes", std::move(slopes)}};
}

Json drawn_proof_json(const Task& task, const Evidence& evidence) {
  const ProofView view(task, *evidence.proof);
  Json proof = proof_json(view, evidence.obstacle);
  Json& nodes = proof["nodes"];
  for (const std::vector<NodeId>& tree : view.trees()) {
    for (const NodeId node : tree) add_drawing(view, node, nodes[view.number(node)]);
  }
  Json passages = Json::array();
  if (const kernel::Theorem* theorem = evidence.theorem_drawn()) {
    for (const kernel::Passage& passage : theorem->passages()) {
      if (view.shows(passage.nodes.front())) passages.push_back(passage_json(view, passage, nodes));
    }
  }
  proof["passages"] = std::move(passages);
  return proof;
}

// The steps that follow those of `witness`, which is the JSON of the run.
Json sequel_json(const Task& task, const interpret::Replayed& run, const Json& witness) {
  Json sequel = Json::array();
  std::optional<interpret::Replayed> longer = run.fault() ? std::nullopt : prolonged(task, run);
  if (!longer) return sequel;
  const verify::Verdict verdict{verify::Diverges{std::move(*longer)}};
  const Json report = result_json({task, verdict}, {});
  const Json last = witness.at("steps").empty() ? Json(0) : witness.at("steps").back().at("number");
  std::ranges::copy_if(report.at("witness").at("steps"), std::back_inserter(sequel),
                       [&](const Json& step) { return step.at("number") > last; });
  return sequel;
}

Json faulting_json(const interpret::Replayed& run) {
  Json addresses = Json::array();
  if (const std::optional<interpret::Fault>& fault = run.fault()) {
    if (fault->address) addresses.push_back(interpret::to_string(*fault->address));
    for (const interpret::Address leaked : fault->leaked) addresses.push_back(interpret::to_string(leaked));
  }
  return addresses;
}

Json claim_json(const Task& task) {
  const Specification& specification = task.specification;
  return {
      {"precondition", task.sources->text(specification.precondition_span)},
      {"postcondition",
       specification.postcondition ? Json(task.sources->text(specification.postcondition_span)) : Json()}};
}

Json page_report(std::span<const Result> results) {
  const Sources& sources = *results.front().task.sources;
  Json objects = Json::array();
  for (const Result& result : results) {
    Json object = result_json(result, {.explain = true});
    if (Json& finding = object["finding"]; !finding.is_null())
      finding["message"] = by_line_numbers(result.task, finding["message"].get<std::string>());
    object["precondition"] = json_location(result.task.specification.precondition_span, sources);
    object["claim"] = claim_json(result.task);
    const Evidence evidence = evidence_of(result.verdict);
    if (evidence.proof != nullptr) object["proof"] = drawn_proof_json(result.task, evidence);
    if (evidence.explained)
      object["outline"] = drawn_outline_json(result.task, outline_of(result.task, *evidence.explained));
    if (evidence.run != nullptr) {
      Json& witness = object["witness"];
      witness["sequel"] = sequel_json(result.task, *evidence.run, witness);
      witness["faulting"] = faulting_json(*evidence.run);
    }
    objects.push_back(std::move(object));
  }
  Json files = Json::array();
  for (const FileId file : files_of(results))
    files.push_back({{"name", sources.name(file)}, {"lines", source_lines(sources, file)}});
  return {{"files", std::move(files)}, {"results", std::move(objects)}};
}

}  // namespace

std::string html(std::span<const Result> results) {
  const Task& first = results.front().task;
  std::string words;
  for (const Result& result : results) words += text(result);
  const std::string report = page_report(results).dump(-1, ' ', false, Json::error_handler_t::replace);

  // No '<' is left in what goes in, so it can neither close its element nor pass for the next placeholder.
  std::string page(assets::page());
  boost::replace_first(page, "<!--title-->", xml_escaped(first.sources->name(program_file(first))));
  boost::replace_first(page, "<!--text-->", xml_escaped(words));
  boost::replace_first(page, "<!--report-->", boost::replace_all_copy(report, "<", "\\u003c"));
  return page;
}

}  // namespace wp::render
