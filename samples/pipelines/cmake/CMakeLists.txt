# A project that uses an installed shatter: as a build step, and as a library.
cmake_minimum_required(VERSION 3.20)
project(shatter_example LANGUAGES CXX)

find_package(shatter REQUIRED)

shatter_bake(crate INPUT crate.toml OUTPUT_DIRECTORY baked ARGS --encoding keyed)

add_executable(bake_one bake_one.cpp)
target_link_libraries(bake_one PRIVATE shatter::shatter)
