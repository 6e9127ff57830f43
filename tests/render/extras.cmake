target_sources(test_render PRIVATE ${PROJECT_SOURCE_DIR}/tests/kernel/notation.cpp)
target_link_libraries(test_render PRIVATE nlohmann_json::nlohmann_json)
