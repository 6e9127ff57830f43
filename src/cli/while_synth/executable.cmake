wp_executable(while_synth synth)
target_link_libraries(while_synth PRIVATE nlohmann_json::nlohmann_json)
