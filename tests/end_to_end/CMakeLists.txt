# Runs the built program. Tests and benchmarks in other folders may link it too.
add_library(shatter_test_program STATIC program.cpp)
target_link_libraries(shatter_test_program PUBLIC shatter_test_support shatter_read)
target_compile_definitions(shatter_test_program PRIVATE SHATTER_PROGRAM="$<TARGET_FILE:shatter>")
add_dependencies(shatter_test_program shatter)

shatter_tests(end_to_end LINK shatter_test_program shatter_jobs)
