# Runs the built program. Tests and benchmarks in other folders may link it too.
add_library(shatter_test_program STATIC program.cpp)
target_link_libraries(shatter_test_program PUBLIC shatter_test_support shatter_read)
target_compile_definitions(shatter_test_program PRIVATE SHATTER_PROGRAM="$<TARGET_FILE:shatter>")
add_dependencies(shatter_test_program shatter)

shatter_tests(end_to_end LINK shatter_test_program shatter_jobs)

string(COMPARE NOTEQUAL "${SHATTER_SANITIZE}" "" sanitized)
add_library(many_cores MODULE many_cores.cpp)
target_link_libraries(many_cores PRIVATE ${CMAKE_DL_LIBS})
add_dependencies(end_to_end_tests many_cores)
set_source_files_properties(
  memory_cap_test.cpp
  PROPERTIES COMPILE_DEFINITIONS
             "MANY_CORES=\"$<TARGET_FILE:many_cores>\";SANITIZED=${sanitized}")
