cmake_minimum_required(VERSION 3.22)
project(WhileProve VERSION 1.0.0 LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")
add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wno-missing-field-initializers)

find_package(Boost 1.74 REQUIRED)
find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(spdlog REQUIRED)
pkg_check_modules(Z3 REQUIRED IMPORTED_TARGET z3)

include(cmake/Embed.cmake)
include(cmake/Layers.cmake)

# Each layer uses only layers above it. A layer's own extras live in src/<layer>/layer.cmake.
foreach(layer IN ITEMS support logic program syntax trace smt kernel interpret certificate shape entail search
                       explore verify synth render api cli)
  file(GLOB declaration CONFIGURE_DEPENDS src/${layer}/layer.cmake)
  include(src/${layer}/layer.cmake OPTIONAL)
endforeach()

include(tests/tests.cmake)
