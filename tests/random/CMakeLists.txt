set(run /usr/bin/python3 -B "${CMAKE_CURRENT_SOURCE_DIR}/main.py" --build "${PROJECT_BINARY_DIR}")

# The sanitizers reserve more address space than any cap allows.
if(SHATTER_SANITIZE)
  list(APPEND run --megabytes 0)
endif()
add_test(NAME random.EveryKeyIsDrawn COMMAND ${run} --coverage)
add_test(NAME random.SeededRecipesBakeSoundly COMMAND ${run} --first 0 --count 30 --jobs 1)
