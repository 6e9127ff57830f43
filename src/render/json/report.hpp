// render/json/report.hpp: one result as a JSON object. --json prints it, and the HTML page is drawn from it.
#pragma once

#include "render/json/envelope.hpp"
#include "render/outline/outline.hpp"
#include "render/proof/proof_view.hpp"
#include "render/render.hpp"

namespace wp::render {

// Everything but the proof.
Json result_json(const Result& result, const Options& options);

Json outline_json(const Task& task, const Outline& outline);
Json numbers_json(const ProofView& view, std::span<const NodeId> nodes);
// Its "nodes" are indexed by the numbers that -p prints.
Json proof_json(const ProofView& view, const Obstacle* obstacle);

}  // namespace wp::render
