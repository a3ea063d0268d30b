shatter_tests(release LINK shatter_test_saved_bake)

add_test(NAME release.NothingThatWasOfferedHasGone
         COMMAND /usr/bin/python3 "${CMAKE_CURRENT_SOURCE_DIR}/interface_test.py"
                 $<TARGET_FILE:shatter> "${PROJECT_BINARY_DIR}/descriptions/recipe.schema.json"
                 $<TARGET_FILE:shatter_library>)

# A program built without the sanitizers cannot load a library built with them.
if(NOT SHATTER_SANITIZE)
  add_test(NAME release.ProgramsWrittenForItStillBuildAndRun
           COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/library_test.sh" "${PROJECT_BINARY_DIR}")
endif()
