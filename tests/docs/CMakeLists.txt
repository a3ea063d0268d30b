file(GLOB_RECURSE pages CONFIGURE_DEPENDS RELATIVE "${PROJECT_SOURCE_DIR}"
     "${PROJECT_SOURCE_DIR}/docs/*.md")
foreach(page README.md ${pages})
  add_test(NAME docs.${page}
           COMMAND /usr/bin/python3 "${CMAKE_CURRENT_SOURCE_DIR}/page_test.py"
                   $<TARGET_FILE:shatter> "${PROJECT_SOURCE_DIR}/${page}")
endforeach()

add_test(NAME docs.KeyReferenceIsCurrent
         COMMAND sh -c "diff \"$0\" \"$1\" || ! echo 'Run: cmake --build build --target update_docs'"
                 "${PROJECT_SOURCE_DIR}/docs/reference/recipe-keys.md"
                 "${PROJECT_BINARY_DIR}/descriptions/recipe-keys.md")
