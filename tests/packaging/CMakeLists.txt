# A program built without the sanitizers cannot load a library built with them.
if(NOT SHATTER_SANITIZE)
  add_test(NAME packaging.InstalledTreeServesAnotherProject
           COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/install_test.sh" "${PROJECT_BINARY_DIR}")
  add_test(NAME packaging.PackagesHoldAWorkingProgram
           COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/package_test.sh" "${PROJECT_BINARY_DIR}")
endif()

add_test(NAME packaging.SchemaFitsTheSamples
         COMMAND /usr/bin/python3 "${CMAKE_CURRENT_SOURCE_DIR}/schema_test.py"
                 "${PROJECT_BINARY_DIR}/descriptions/recipe.schema.json")

add_test(NAME packaging.SlurmRunsTheJobArray
         COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/slurm_test.sh" $<TARGET_FILE:shatter>)
set_tests_properties(packaging.SlurmRunsTheJobArray PROPERTIES SKIP_RETURN_CODE 77)
