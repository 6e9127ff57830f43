// certificate/decoder.hpp: JSON values to formulas, proofs and witnesses. Private to certificate/.
#pragma once

#include <nlohmann/json_fwd.hpp>

#include "certificate/reader.hpp"

namespace wp::certificate {

// The entry is an object with a "proof" or a "witness".
Evidence decode(const nlohmann::json& entry, const Task& task, Budget& budget);

}  // namespace wp::certificate
