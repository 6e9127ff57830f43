target_link_libraries(test_synth PRIVATE nlohmann_json::nlohmann_json)
add_dependencies(test_synth while_synth while_prove)
# A hole before a bracket, as in "free(??)", was a trigraph until C++17.
target_compile_options(test_synth PRIVATE -Wno-trigraphs)
