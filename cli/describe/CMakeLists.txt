# Writes the manual page, shell completion, the JSON Schema and the recipe reference into
# descriptions/, from the same tables that the program reads its flags and recipes by.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(shatter_describe ${sources})
target_compile_options(shatter_describe PRIVATE -O0)
target_link_libraries(shatter_describe PRIVATE shatter_commands)

set(folder "${PROJECT_BINARY_DIR}/descriptions")
set(files recipe.schema.json recipe-keys.md shatter.1 shatter.bash shatter.fish _shatter)
list(TRANSFORM files PREPEND "${folder}/")
add_custom_command(OUTPUT ${files} COMMAND shatter_describe "${folder}" DEPENDS shatter_describe
                   VERBATIM)
add_custom_target(descriptions ALL DEPENDS ${files})

add_custom_target(update_docs
  COMMAND "${CMAKE_COMMAND}" -E copy "${folder}/recipe-keys.md" "${PROJECT_SOURCE_DIR}/docs/reference"
  VERBATIM)
add_dependencies(update_docs descriptions)
