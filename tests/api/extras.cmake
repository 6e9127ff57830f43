target_link_libraries(test_api PRIVATE Threads::Threads)
add_dependencies(test_api while_check)

# The example is built here too, so that the compiler's warnings and the linter see it.
add_executable(verify_each ${PROJECT_SOURCE_DIR}/examples/library/verify_each.cpp)
set_target_properties(verify_each PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
target_link_libraries(verify_each PRIVATE wp_api)
