# Language level, warnings and the flags that keep output identical between runs.

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

# -O2 builds much sooner than -O3.
string(REPLACE "-O3" "-O2" CMAKE_CXX_FLAGS_RELEASE "${CMAKE_CXX_FLAGS_RELEASE}")

# The modules also go into the shared library, which exports only the public API.
if(NOT WIN32)
  add_compile_options(-fPIC -fno-semantic-interposition)
endif()

# A fused multiply-add rounds differently from the two operations that it replaces.
add_compile_options(-ffp-contract=off -fno-math-errno)
# So does the x87 unit, which 32-bit x86 would use.
if(CMAKE_SIZEOF_VOID_P EQUAL 4 AND CMAKE_SYSTEM_PROCESSOR MATCHES "86")
  add_compile_options(-msse2 -mfpmath=sse)
  # Or the program would lend its inline functions to Bullet, and the library would not.
  add_link_options("$<$<STREQUAL:$<TARGET_PROPERTY:TYPE>,EXECUTABLE>:LINKER:--exclude-libs,ALL>")
endif()
add_compile_options(-Wall -Wextra -Wshadow -Wconversion -Wno-sign-conversion
                    -Wno-missing-field-initializers)
if(SHATTER_WARNINGS_AS_ERRORS)
  add_compile_options(-Werror)
endif()

if(CMAKE_UNITY_BUILD)
  # A unity file includes its sources by full path, which must not reach the compiler cache's keys.
  add_compile_options("-fmacro-prefix-map=${PROJECT_SOURCE_DIR}/="
                      $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)
endif()

if(SHATTER_SANITIZE)
  add_compile_options(-fsanitize=${SHATTER_SANITIZE} -fno-sanitize-recover=all
                      -fno-omit-frame-pointer -g1)
  add_link_options(-fsanitize=${SHATTER_SANITIZE})
endif()

find_program(CCACHE_PROGRAM ccache)
if(CCACHE_PROGRAM AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
  set(CMAKE_CXX_COMPILER_LAUNCHER "${CCACHE_PROGRAM}")
endif()
