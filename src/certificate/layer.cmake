wp_layer(certificate USES support logic program smt kernel interpret diagnosis PRIVATE_LIBRARIES nlohmann_json::nlohmann_json)
