# The program of a package: one file that needs nothing installed. scripts/dist builds it.

# Whole, so that the C library's own functions are never looked for.
find_library(SAME_MATHS_LIBRARY same_maths REQUIRED)
target_link_libraries(shatter PRIVATE "$<LINK_LIBRARY:WHOLE_ARCHIVE,${SAME_MATHS_LIBRARY}>")
target_link_options(shatter PRIVATE -static LINKER:--wrap=qsort,--gc-sections,-Map=shatter.map)

if(WIN32)
  # Threads get as much stack as on Linux.
  target_link_options(shatter PRIVATE LINKER:--stack=8388608,--no-insert-timestamp)
endif()
