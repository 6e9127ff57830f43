# One static library per folder of src/. A layer may include only itself and the layers that it lists.
function(wp_layer name)
  cmake_parse_arguments(ARG "" "" "USES;PRIVATE_LIBRARIES;PUBLIC_LIBRARIES" ${ARGN})
  set(folder ${PROJECT_SOURCE_DIR}/src/${name})
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  file(GLOB headers CONFIGURE_DEPENDS ${folder}/*.hpp)
  set(stamp ${PROJECT_BINARY_DIR}/layers/${name}.checked)
  list(JOIN ARG_USES "," allowed)
  add_custom_command(
    OUTPUT ${stamp}
    COMMAND ${CMAKE_COMMAND} -DFOLDER=${folder} -DALLOWED=${name},${allowed} -DSTAMP=${stamp}
            -P ${PROJECT_SOURCE_DIR}/cmake/CheckIncludes.cmake
    DEPENDS ${sources} ${headers} ${PROJECT_SOURCE_DIR}/cmake/CheckIncludes.cmake
    COMMENT "Checking the includes of ${name}/")
  add_library(wp_${name} STATIC ${sources} ${stamp})
  set_target_properties(wp_${name} PROPERTIES LINKER_LANGUAGE CXX)
  target_include_directories(wp_${name} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/src>)
  list(TRANSFORM ARG_USES PREPEND wp_)
  target_link_libraries(wp_${name} PUBLIC ${ARG_USES} ${ARG_PUBLIC_LIBRARIES} PRIVATE ${ARG_PRIVATE_LIBRARIES})
endfunction()
