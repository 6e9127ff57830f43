# libFuzzer targets, which `make fuzz` builds and runs. Other builds only compile them, if asked, for the linter.
add_library(fuzz_sources OBJECT EXCLUDE_FROM_ALL tests/fuzz/program_fuzzer.cpp tests/fuzz/certificate_fuzzer.cpp)
set_target_properties(fuzz_sources PROPERTIES UNITY_BUILD OFF)
add_library(fuzz_settings INTERFACE)
target_include_directories(fuzz_settings INTERFACE tests)
target_compile_definitions(fuzz_settings INTERFACE WP_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_link_libraries(fuzz_settings INTERFACE wp_syntax wp_certificate)
target_link_libraries(fuzz_sources PRIVATE fuzz_settings)
if(NOT CMAKE_BUILD_TYPE STREQUAL "Fuzz")
  return()
endif()

# New inputs collect in corpus-<name>/ of the build folder, and an input that fails is left beside it.
add_custom_target(fuzz)
function(wp_fuzzer name seeds)
  add_executable(fuzz_${name} tests/fuzz/${name}_fuzzer.cpp)
  target_link_libraries(fuzz_${name} PRIVATE fuzz_settings -fsanitize=fuzzer)
  add_custom_target(
    run_fuzz_${name}
    COMMAND ${CMAKE_COMMAND} -E make_directory corpus-${name}
    COMMAND fuzz_${name} -max_total_time=${FUZZ_SECONDS} -timeout=20 -verbosity=0 -print_final_stats=1
            corpus-${name} ${PROJECT_SOURCE_DIR}/${seeds}
    USES_TERMINAL)
  add_dependencies(fuzz run_fuzz_${name})
endfunction()

wp_fuzzer(program benchmarks/whl)
wp_fuzzer(certificate tests/certificate/v1)
