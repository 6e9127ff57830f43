wp_executable(while_prove certificate diagnosis harness verify invariant)
target_link_libraries(while_prove PRIVATE nlohmann_json::nlohmann_json)
