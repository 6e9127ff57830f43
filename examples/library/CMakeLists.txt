# A project of its own, which uses an installed while_prove:
#
#   cmake -S . -B /tmp/verify_each && cmake --build /tmp/verify_each
cmake_minimum_required(VERSION 3.22)
project(VerifyEach LANGUAGES CXX)

find_package(WhileProve 1 REQUIRED)
add_executable(verify_each verify_each.cpp)
target_link_libraries(verify_each PRIVATE WhileProve::WhileProve)
