# Each NAME_fuzzer.cpp is a libFuzzer target. tests/fuzz/run builds and runs them.
option(SHATTER_FUZZ "Build the fuzzers, which needs clang" OFF)
file(GLOB sources CONFIGURE_DEPENDS *_fuzzer.cpp)
set(modules shatter_base shatter_geometry shatter_read shatter_cut shatter_repair
            shatter_pattern shatter_fracture shatter_test_support)

if(NOT SHATTER_FUZZ)
  # Never built; it gives the linter their compile commands.
  add_library(fuzzer_sources OBJECT EXCLUDE_FROM_ALL ${sources})
  target_link_libraries(fuzzer_sources PRIVATE ${modules})
  return()
endif()

foreach(module IN LISTS modules)
  target_compile_options(${module} PRIVATE -fsanitize=fuzzer-no-link)
endforeach()
foreach(source IN LISTS sources)
  get_filename_component(name "${source}" NAME_WE)
  add_executable(${name} "${source}")
  target_compile_options(${name} PRIVATE -O1 -fsanitize=fuzzer)
  target_link_options(${name} PRIVATE -fsanitize=fuzzer)
  target_link_libraries(${name} PRIVATE ${modules})
endforeach()

# The rest of its module is toml++'s work, and would bring in every other module.
target_sources(recipe_text_fuzzer PRIVATE "${PROJECT_SOURCE_DIR}/src/recipe/mend_toml.cpp")
