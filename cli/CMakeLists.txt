find_package(CLI11 REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
add_library(shatter_commands STATIC ${sources})
target_include_directories(shatter_commands PUBLIC .)
target_link_libraries(shatter_commands PUBLIC shatter_jobs shatter_studio PRIVATE CLI11::CLI11)

# For the same reasons as in src/recipe.
target_compile_options(shatter_commands PRIVATE -O1)

add_executable(shatter main.cpp)
target_link_libraries(shatter PRIVATE shatter_commands)
set_target_properties(shatter PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")

# What `shatter init` writes.
shatter_embed(shatter_commands sample_file "${PROJECT_SOURCE_DIR}/samples" presets/*.toml pane.obj
              pane.mtl wall.obj wall.mtl pillar.obj pillar.mtl statue.obj statue.mtl plank.obj
              plank.mtl building.obj building.mtl plastered_wall.obj plastered_wall.mtl bridge.obj
              bridge.mtl reinforced_pillar.obj reinforced_pillar.mtl windscreen.obj windscreen.mtl
              drum.obj drum.mtl)

if(NOT SHATTER_STANDALONE)
  add_subdirectory(describe)
endif()
