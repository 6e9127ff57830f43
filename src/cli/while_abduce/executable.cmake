wp_executable(while_abduce abduce)
target_link_libraries(while_abduce PRIVATE nlohmann_json::nlohmann_json)
