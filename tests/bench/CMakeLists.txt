# Each source file here is a program that a benchmark runs. `benchmarks` builds them all.
add_custom_target(benchmarks)

find_path(VORO_HEADERS voro++.hh PATH_SUFFIXES voro++ REQUIRED)
find_library(VORO_ARCHIVE voro++ REQUIRED)
find_package(Bullet REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
foreach(source IN LISTS sources)
  get_filename_component(name "${source}" NAME_WE)
  add_executable(${name} EXCLUDE_FROM_ALL "${source}")
  target_compile_options(${name} PRIVATE -O2)
  target_include_directories(${name} SYSTEM PRIVATE ${VORO_HEADERS} ${BULLET_INCLUDE_DIRS})
  target_link_libraries(${name} PRIVATE shatter_jobs shatter_test_support ${VORO_ARCHIVE}
                                        ${BULLET_LIBRARIES})
  add_dependencies(benchmarks ${name})
endforeach()
target_link_libraries(vertex_cost PRIVATE shatter_test_gpu)
