find_package(tomlplusplus REQUIRED)

shatter_module(recipe USES read repair pattern stress physics encode emit preview
               LINK tomlplusplus::tomlplusplus)

# The tables of keys run once, and build much sooner unoptimized.
file(GLOB tables CONFIGURE_DEPENDS *_keys.cpp)
set_source_files_properties(${tables} PROPERTIES COMPILE_OPTIONS -O0)
