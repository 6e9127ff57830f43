wp_layer(certificate USES support logic program smt kernel interpret PRIVATE_LIBRARIES nlohmann_json::nlohmann_json)
