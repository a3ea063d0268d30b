# A project that was written for shatter 0.1.0. include/ has that release's headers.
cmake_minimum_required(VERSION 3.20)
project(user LANGUAGES CXX)

find_package(shatter 0.1 REQUIRED)

shatter_bake(cube INPUT "${MESH}" OUTPUT_DIRECTORY baked ARGS --shards 3 --frames 4)

foreach(program with_installed_headers with_released_headers)
  add_executable(${program} user.cpp)
  target_link_libraries(${program} PRIVATE shatter::shatter)
endforeach()
target_include_directories(with_released_headers BEFORE PRIVATE include)
