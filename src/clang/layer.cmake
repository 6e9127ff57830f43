# The plug-in that reads C. It is optional, and links none of our code.
find_path(CLANG_19 include/clang/AST/Expr.h PATHS /usr/lib/llvm-19 NO_DEFAULT_PATH DOC "The prefix of Clang 19")
find_library(CLANG_19_LIBRARY clang-cpp PATHS ${CLANG_19}/lib NO_DEFAULT_PATH)
find_library(LLVM_19_LIBRARY LLVM PATHS ${CLANG_19}/lib NO_DEFAULT_PATH)
if(NOT CLANG_19_LIBRARY OR NOT LLVM_19_LIBRARY OR NOT EXISTS ${CLANG_19}/include/llvm/Support/thread.h)
  message(STATUS "Without Clang 19's library, C files cannot be read")
  return()
endif()

add_library(clang_plugin MODULE)
wp_checked_sources(clang_plugin clang ALLOWED clang c)
set_target_properties(clang_plugin PROPERTIES OUTPUT_NAME clang PREFIX "" CXX_VISIBILITY_PRESET hidden
                                              LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/${WP_PLUGIN_FOLDER})
target_include_directories(clang_plugin PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_include_directories(clang_plugin SYSTEM PRIVATE ${CLANG_19}/include)
target_compile_definitions(clang_plugin PRIVATE WP_CLANG_RESOURCES="${CLANG_19}/lib/clang/19")
# Clang's inline allocators must be compiled as its library was. The work is done there, so ours needs little tuning.
target_compile_options(clang_plugin PRIVATE -fno-sanitize=all -O1 -DNDEBUG)
target_link_libraries(clang_plugin PRIVATE ${CLANG_19_LIBRARY} ${LLVM_19_LIBRARY})
install(TARGETS clang_plugin DESTINATION ${WP_PLUGIN_FOLDER})
