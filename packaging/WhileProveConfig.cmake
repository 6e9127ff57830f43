# find_package(WhileProve) defines the target WhileProve::WhileProve.
include(CMakeFindDependencyMacro)
find_dependency(Threads)

find_library(WhileProve_Z3_LIBRARY z3)
if(NOT WhileProve_Z3_LIBRARY)
  set(WhileProve_FOUND FALSE)
  set(WhileProve_NOT_FOUND_MESSAGE "WhileProve needs the Z3 library; on Debian, install libz3-dev.")
elseif(NOT TARGET WhileProve::WhileProve)
  include(${CMAKE_CURRENT_LIST_DIR}/WhileProveTargets.cmake)
  target_link_libraries(WhileProve::WhileProve INTERFACE ${WhileProve_Z3_LIBRARY} Threads::Threads)
endif()
