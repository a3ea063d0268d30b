# These tests need Node.js and the packages that `npm ci` installs, and run other people's programs:
# Chromium, Blender, glslang and SPIRV-Cross. Leave them out with `ctest -LE engines`.
foreach(suite browser studio tools)
  add_test(NAME engines.${suite} COMMAND node "${CMAKE_CURRENT_SOURCE_DIR}/run.js" ${suite})
  set_tests_properties(engines.${suite} PROPERTIES LABELS engines TIMEOUT 600
                       ENVIRONMENT "SHATTER=$<TARGET_FILE:shatter>")
endforeach()
