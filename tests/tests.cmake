# One Catch2 executable, test_<folder>, for each folder of tests/ that holds *_test.cpp files.
#
# It is built from all the folder's .cpp files and links the layer of the same name, and syntax/. A folder that
# needs more says so in its own extras.cmake, which is read once the target exists:
#
#   target_link_libraries(test_kernel PRIVATE wp_search)
#   add_dependencies(test_cli while_prove)
#
# Shared helpers are included from tests/ ("common/x.hpp"). WP_SOURCE_DIR and WP_BIN_DIR are string literals that
# name the checkout and the folder of the executables. A slow test has the tag [long], and "~[long]" leaves it out.
find_package(Catch2 REQUIRED)
enable_testing()

# Catch2 3 would draw a new seed for each run.
set(test_options --rng-seed 0)

# The sanitizers slow everything tenfold, so they are spared the long runs.
if(CMAKE_BUILD_TYPE STREQUAL "Sanitize")
  list(APPEND test_options "~[long]")
  set(benchmark_options --undecided-seconds 1)
endif()

# Tests spend their time in the layers, so optimising their own code would only slow the build.
add_library(wp_test_main STATIC tests/main.cpp)
target_compile_options(wp_test_main PUBLIC -O0)
target_include_directories(wp_test_main INTERFACE tests src)
target_link_libraries(wp_test_main PUBLIC Catch2::Catch2)
target_compile_definitions(wp_test_main INTERFACE WP_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
                                                  WP_BIN_DIR="${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")

if(Catch2_VERSION VERSION_GREATER_EQUAL 3)
  configure_file(cmake/Catch2Version3.hpp.in compatibility/catch2/catch.hpp COPYONLY)
  target_include_directories(wp_test_main SYSTEM PUBLIC ${PROJECT_BINARY_DIR}/compatibility)
endif()

function(wp_test_folder folder)
  file(GLOB sources CONFIGURE_DEPENDS tests/${folder}/*.cpp)
  add_executable(test_${folder} ${sources})
  set_target_properties(test_${folder} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
  target_link_libraries(test_${folder} PRIVATE wp_test_main $<TARGET_NAME_IF_EXISTS:wp_${folder}>
                                               $<TARGET_NAME_IF_EXISTS:wp_syntax>)
  add_dependencies(tests test_${folder})
  add_test(NAME ${folder} COMMAND test_${folder} ${test_options} $<$<VERSION_LESS:${Catch2_VERSION},3>:--warn=NoTests>
           COMMAND_EXPAND_LISTS)
  file(GLOB extras CONFIGURE_DEPENDS tests/${folder}/extras.cmake)
  if(extras)
    include(${extras})
  endif()
endfunction()

add_custom_target(tests)
file(GLOB test_folders CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_LIST_DIR} tests/*/*_test.cpp)
list(TRANSFORM test_folders REPLACE "/.*" "")
list(REMOVE_DUPLICATES test_folders)
foreach(folder IN LISTS test_folders)
  wp_test_folder(${folder})
endforeach()

# The longest start first, so that the last to end does not run alone.
set_tests_properties(synth cli PROPERTIES COST 100)

if(TARGET while_prove)
  find_package(Python3 3.10 REQUIRED)
  add_test(NAME benchmarks COMMAND Python3::Interpreter scripts/whl_tests.py ${benchmark_options}
           $<TARGET_FILE:while_prove> benchmarks/whl WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  set_tests_properties(benchmarks PROPERTIES COST 100)
endif()

add_test(NAME includes COMMAND ${CMAKE_COMMAND} -DSCRATCH=${PROJECT_BINARY_DIR}/tests/includes
                               -P ${CMAKE_CURRENT_LIST_DIR}/includes_test.cmake)
