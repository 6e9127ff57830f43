wp_executable(while_explore interpret certificate diagnosis linear symbolic merge testgen)
target_link_libraries(while_explore PRIVATE nlohmann_json::nlohmann_json)
